"""The results of a server's list: who struggled, and with which words."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from bot.model.homework import Assignment
from bot.model.list_results import ListResult, Outcome
from bot.services.context import Actor, Transaction
from bot.services.lists import own_lists
from bot.storage.queries import assignments, list_results, servers

MAX_RESULTS = 20_000


@dataclass(frozen=True)
class ListResults:
    name: str
    zone: str
    rows: list[ListResult]
    not_reached: Mapping[int, int]
    """How many words of homework each player has yet to be given. These have no rows."""
    open_homework: Sequence[Assignment] = ()


@dataclass(frozen=True)
class Tally:
    """The results of one player, or of one word. Each result is in exactly one of the counts."""

    name: str
    found: int
    helped: int
    assisted: int
    missed: int
    unfinished: int
    guesses: float | None
    """The average number of guesses in the games that were found without assistance."""

    @property
    def total(self) -> int:
        return self.found + self.helped + self.assisted + self.missed + self.unfinished

    @property
    def difficulty(self) -> tuple[float, int, float]:
        """An assisted win is a sign of struggle, however few guesses it took."""
        struggles = self.missed + self.assisted + self.unfinished
        return struggles / self.total, self.missed, self.guesses or 0


def results(tx: Transaction, actor: Actor, name: str) -> ListResults:
    stored = own_lists.find(tx, actor, name, with_removed=True)
    homework = assignments.open_in_server(tx.db, stored.server_id, tx.now)
    return ListResults(
        stored.name,
        servers.load(tx.db, stored.server_id).zone,
        list_results.newest(tx.db, stored, actor.id, MAX_RESULTS)[::-1],
        list_results.words_not_reached(tx.db, stored.id),
        sorted((each for each in homework if each.list_id == stored.id), key=lambda each: each.id),
    )


def by_player(found: ListResults) -> list[Tally]:
    """Return those who struggled most first."""
    groups = defaultdict(list)
    for row in found.rows:
        groups[row.player_id].append(row)
    tallies = (
        _tally(rows[-1].player, rows, found.not_reached.get(player_id, 0))
        for player_id, rows in groups.items()
    )
    return sorted(tallies, key=lambda each: each.difficulty, reverse=True)


def by_word(found: ListResults) -> list[Tally]:
    """Return the hardest first. Only finished games count, and a shared game counts once."""
    groups: defaultdict[str, dict[int, ListResult]] = defaultdict(dict)
    for row in found.rows:
        if row.outcome not in (Outcome.UNFINISHED, Outcome.HELPED):
            groups[row.word][row.game_id] = row
    tallies = (_tally(word, list(games.values())) for word, games in groups.items())
    return sorted(tallies, key=lambda each: each.difficulty, reverse=True)


def _tally(name: str, rows: Sequence[ListResult], not_reached: int = 0) -> Tally:
    found = [row.guesses for row in rows if row.outcome is Outcome.FOUND and not row.assisted]
    return Tally(
        name,
        found=len(found),
        helped=sum(row.outcome is Outcome.HELPED and not row.assisted for row in rows),
        assisted=sum(row.outcome.won and row.assisted for row in rows),
        missed=sum(row.outcome in (Outcome.LOST, Outcome.GAVE_UP) for row in rows),
        unfinished=sum(row.outcome is Outcome.UNFINISHED for row in rows) + not_reached,
        guesses=fmean(found) if found else None,
    )
