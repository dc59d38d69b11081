"""Recording the Wordle results that players report. They are kept apart from the bot's games."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from bot.game import days, pasted
from bot.game.errors import NextStep
from bot.game.pasted import NotAResult, Result
from bot.game.play import points
from bot.model.players import UNKNOWN_NAME, Person
from bot.model.scores import LeaderboardKind, Score
from bot.services import access
from bot.services.context import Actor, Transaction
from bot.services.errors import NotAllowed
from bot.services.scores import recap_numbers
from bot.storage.queries import credits, players, results, servers, tombstones
from bot.storage.queries.results import Pasted

WORDLE_APP = 1211781489931452447
DAYS_TO_POST = 7
"""A result earns no points if it is posted more than this many days after its puzzle."""
_EARLIEST_ZONE = "Pacific/Kiritimati"


@dataclass(frozen=True)
class Post:
    """A message that may hold results."""

    author: Person
    by_app: bool
    text: str
    at: float
    mentioned: Mapping[int, Person]
    channel_id: int
    message_id: int
    forwarded: bool = False
    asked_by: Person | None = None
    """The player whose command or button press an app answered with this message."""


class Unranked(Enum):
    """Why a recorded result earns no points in the server."""

    LATE = auto()
    RESET = auto()


@dataclass(frozen=True)
class Recorded:
    name: str
    result: Result
    """The result that is stored for this puzzle, which is the first that the player reported."""
    new: bool
    agrees: bool
    """Whether the reported score is the same as the stored one."""
    unranked: Unranked | None = None


@dataclass(frozen=True)
class Report:
    recorded: tuple[Recorded, ...]
    unlinked: tuple[str, ...] = ()


def is_results_channel(tx: Transaction, server_id: int, channel_ids: set[int]) -> bool:
    """Return whether results are read in any of these: a channel, or a thread and its parent."""
    return not channel_ids.isdisjoint(servers.result_channels(tx.db, server_id))


def record(tx: Transaction, actor: Actor, post: Post) -> Report:
    """Record the results in a message at a player's request."""
    if (post.asked_by or post.author).id == actor.id:
        tombstones.remove_tombstone(tx.db, actor.id, tombstones.RESULTS)
    return record_unprompted(tx, actor.place.server_id, post)


def record_unprompted(tx: Transaction, server_id: int | None, post: Post) -> Report:
    """Record the results in a message. Doing so twice changes nothing."""
    if post.by_app and post.author.id != WORDLE_APP:
        raise NotAResult("I record people's own results, and the official Wordle app's recap.")
    if post.forwarded:
        raise NotAllowed(
            "That is a forwarded message, so I can't tell whose result it is.",
            next_step=NextStep.RECORD_ORIGINAL,
        )
    if post.author.id != WORDLE_APP:
        return _record_result(tx, server_id, post.author, post)
    if post.asked_by is not None and pasted.resembles_result(post.text):
        return _record_result(tx, server_id, post.asked_by, post)
    return _record_recap(tx, server_id, post)


def _record_result(tx: Transaction, server_id: int | None, player: Person, post: Post) -> Report:
    latest = pasted.wordle_on(days.local_date(tx.now, _EARLIEST_ZONE))
    result = pasted.read_result(post.text, latest)
    if tombstones.has_tombstone(tx.db, player.id, tombstones.RESULTS):
        raise NotAllowed("That player had their data deleted, so only they can record a result.")
    if access.is_banned(tx, server_id, player.id):
        raise NotAllowed("That player is banned from this server's games.")
    return Report((_store(tx, server_id, player, result, post.at),))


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
    number = recap_numbers.assign(
        tx, server_id, post.channel_id, post.message_id, post.at, recap.streak
    )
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
        tx.db, person.id, Pasted(result.number, result.won_in, result.hard), posted_at
    )
    unranked = None if server_id is None else _credit(tx, server_id, person.id, stored, posted_at)
    agrees = stored.won_in == result.won_in
    return Recorded(person.nickname, Result(*stored), new, agrees, unranked)


def _credit(
    tx: Transaction, server_id: int, player_id: int, result: Pasted, posted_at: float
) -> Unranked | None:
    """Put a result on the server's leaderboard, or return why it stays off."""
    day = pasted.date_of_wordle(result.number)
    at = days.moment_of(day)
    if results.is_credited(tx.db, server_id, player_id, at):
        return None
    first_posted_at = min(posted_at, results.first_posted_at(tx.db, player_id, result.number))
    reset_at = credits.cleared_at(tx.db, server_id, player_id, tx.now)
    zone = servers.load(tx.db, server_id).zone
    if first_posted_at < reset_at or (reset_at and day < days.local_date(reset_at, zone)):
        return Unranked.RESET
    if (days.local_date(posted_at, zone) - day).days > DAYS_TO_POST:
        return Unranked.LATE
    score = Score(result.won_in, points(result.won_in))
    credits.add(tx.db, server_id, LeaderboardKind.WORDLE, player_id, at, 0, score)
    return None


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
