"""Moving matches on at their deadlines, and giving back the time that the bot was down.

While any match is unfinished, a heartbeat is stored. After a stop, the time since it is the outage.
"""

from typing import NamedTuple

from bot.services.context import Transaction
from bot.services.matches import phases
from bot.storage.queries import matches


class Schedule(NamedTuple):
    deadlines: dict[int, float]
    """The deadline of each unfinished match, soonest first."""
    heartbeat_at: float


def schedule(tx: Transaction) -> Schedule:
    return Schedule(matches.deadlines(tx.db), matches.last_heartbeat(tx.db))


def advance(tx: Transaction, match_id: int) -> None:
    """Begin the match's next phase if its deadline has come. Any process may call this."""
    match = matches.load(tx.db, match_id)
    if match is not None and match.deadline is not None and tx.now >= match.deadline:
        phases.pass_deadline(tx, match)


def beat(tx: Transaction) -> None:
    matches.write_heartbeat(tx.db, tx.now)


def give_back_outage(tx: Transaction) -> None:
    """If another process has kept the heartbeat going, there is almost nothing to give back."""
    heartbeat_at = matches.last_heartbeat(tx.db)
    for match in matches.unfinished(tx.db):
        if (outage := tx.now - max(heartbeat_at, match.deadline_set_at)) > 0:
            phases.postpone(tx, match, outage)
    beat(tx)
