"""Recording the Wordle results that players report. They are kept apart from the bot's games."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import timedelta

from bot.game import days, pasted
from bot.game.pasted import NotAResult, Result
from bot.game.play import points
from bot.services.context import Actor, Transaction
from bot.services.errors import NotAllowed
from bot.services.play.boards import UNKNOWN_NAME
from bot.storage.queries import credits, players, results, servers, tombstones
from bot.storage.queries.credits import LeaderboardKind
from bot.storage.queries.players import Person
from bot.storage.queries.results import Pasted, Score

WORDLE_APP = 1211781489931452447
_EARLIEST_ZONE = "Pacific/Kiritimati"


@dataclass(frozen=True)
class Post:
    """A message that may hold results."""

    author: Person
    by_app: bool
    text: str
    at: float
    mentioned: Mapping[int, Person]


@dataclass(frozen=True)
class Recorded:
    name: str
    result: Result
    """The result that is stored for this puzzle, which is the first that the player reported."""
    new: bool
    agrees: bool
    """Whether the reported score is the same as the stored one."""


@dataclass(frozen=True)
class Report:
    recorded: tuple[Recorded, ...]
    unlinked: tuple[str, ...] = ()


def is_results_channel(tx: Transaction, server_id: int, channel_id: int) -> bool:
    return channel_id in servers.result_channels(tx.db, server_id)


def record(tx: Transaction, actor: Actor, post: Post) -> Report:
    """Record the results in a message at a player's request."""
    if post.author.id == actor.id:
        tombstones.remove_tombstone(tx.db, actor.id, tombstones.RESULTS)
    return record_unprompted(tx, actor.place.server_id, post)


def record_unprompted(tx: Transaction, server_id: int | None, post: Post) -> Report:
    """Record the results in a message. Doing so twice changes nothing."""
    if post.author.id == WORDLE_APP:
        return _record_recap(tx, server_id, post)
    if post.by_app:
        raise NotAResult("I record people's own results, and the official Wordle app's recap.")
    latest = pasted.wordle_on(days.local_date(tx.now, _EARLIEST_ZONE))
    result = pasted.read_result(post.text, latest)
    if tombstones.has_tombstone(tx.db, post.author.id, tombstones.RESULTS):
        raise NotAllowed("That player had their data deleted, so only they can record a result.")
    return Report((_store(tx, server_id, post.author, result, post.at),))


def record_history(tx: Transaction, server_id: int, posts: Iterable[Post]) -> tuple[int, int]:
    """Record old posts, and return how many results were recorded and how many were refused."""
    found = refused = 0
    for post in posts:
        try:
            recorded = record_unprompted(tx, server_id, post).recorded
        except NotAResult:
            continue
        except (pasted.BadResult, NotAllowed):
            refused += 1
        else:
            found += sum(each.agrees for each in recorded)
            refused += sum(not each.agrees for each in recorded)
    return found, refused


def _record_recap(tx: Transaction, server_id: int | None, post: Post) -> Report:
    recap = pasted.read_recap(post.text)
    zone = "UTC" if server_id is None else servers.load(tx.db, server_id).zone
    number = pasted.wordle_on(days.local_date(post.at, zone) - timedelta(days=1))
    recorded = []
    for player_id, won_in in recap.won_in.items():
        if not tombstones.has_tombstone(tx.db, player_id, tombstones.RESULTS):
            person = post.mentioned.get(player_id) or Person(player_id, UNKNOWN_NAME, UNKNOWN_NAME)
            recorded.append(_store(tx, server_id, person, Result(number, won_in), post.at))
    return Report(tuple(recorded), recap.unlinked)


def _store(
    tx: Transaction, server_id: int | None, person: Person, result: Result, posted_at: float
) -> Recorded:
    person = _best_named(person, players.find(tx.db, person.id, server_id))
    players.save_person(tx.db, person, server_id)
    stored, new = results.add_pasted(
        tx.db, person.id, Pasted(result.number, result.won_in, result.hard)
    )
    if server_id is not None and posted_at >= credits.cleared_at(
        tx.db, server_id, person.id, tx.now
    ):
        at = days.moment_of(pasted.date_of_wordle(stored.number))
        score = Score(stored.won_in, points(stored.won_in))
        credits.add(tx.db, server_id, LeaderboardKind.WORDLE, person.id, at, 0, score)
    return Recorded(person.nickname, Result(*stored), new, stored.won_in == result.won_in)


def _best_named(seen: Person, known: Person | None) -> Person:
    """Keep the stored names where a message lacks them.

    A message fetched from history has no nickname, and the Wordle app's recap may have no name.
    """
    if known is None:
        return seen
    if seen.name == UNKNOWN_NAME:
        return known
    lost_nickname = seen.nickname == seen.name and known.nickname != known.name
    return seen._replace(nickname=known.nickname) if lost_nickname else seen
