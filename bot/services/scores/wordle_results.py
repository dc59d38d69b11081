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
    is_new: bool = False
    """Whether the message was sent just now, rather than edited or read from history."""


class PlayerWasDeleted(NotAllowed):
    """Recording the result would bring back data that its player had deleted."""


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
    """Record the results in a message that a player picked. Their own may be of any age."""
    is_own = (post.asked_by or post.author).id == actor.id
    if is_own:
        _resume_recording(tx, actor.id)
    return _record(tx, actor.place.server_id, post, restore_for=actor.id if is_own else None)


def record_sent(tx: Transaction, actor: Actor, post: Post) -> Report:
    """Record the results in a message that a player sent to the bot, or edited."""
    return record_unprompted(tx, actor.place.server_id, post)


def record_unprompted(tx: Transaction, server_id: int | None, post: Post) -> Report:
    """Record the results in a message as it is posted or edited. Doing so twice changes nothing."""
    player = _player_of(post)
    if player is None:
        return _record(tx, server_id, post)
    deleted_at = tombstones.deletion_time(tx.db, player.id)
    if post.is_new or (deleted_at is not None and post.at > deleted_at):
        _resume_recording(tx, player.id)
        return _record(tx, server_id, post, restore_for=player.id)
    return _record(tx, server_id, post)


def is_late(number: int, posted_at: float, zone: str) -> bool:
    return (days.local_date(posted_at, zone) - pasted.date_of_wordle(number)).days > DAYS_TO_POST


def zone_of(tx: Transaction, server_id: int | None) -> str:
    """Return the time zone that decides whether a result is late."""
    return "UTC" if server_id is None else servers.load(tx.db, server_id).zone


def _resume_recording(tx: Transaction, player_id: int) -> None:
    """Let others record a deleted player's results again, but only those posted since."""
    if tombstones.has_tombstone(tx.db, player_id, tombstones.RESULTS):
        tombstones.remove_tombstone(tx.db, player_id, tombstones.RESULTS)
        if tombstones.deletion_time(tx.db, player_id) is None:
            tombstones.save_deletion_time(tx.db, player_id, tx.now)


def _was_deleted(tx: Transaction, player_id: int, post: Post) -> bool:
    deleted_at = tombstones.deletion_time(tx.db, player_id)
    posted_before = deleted_at is not None and post.at <= deleted_at
    return posted_before or tombstones.has_tombstone(tx.db, player_id, tombstones.RESULTS)


def _player_of(post: Post) -> Person | None:
    """Return whose result a message is, or None if it can only be the Wordle app's recap."""
    if post.author.id != WORDLE_APP:
        return post.author
    return post.asked_by if pasted.resembles_result(post.text) else None


def _record(
    tx: Transaction, server_id: int | None, post: Post, *, restore_for: int | None = None
) -> Report:
    """`restore_for` is a player who wants this result recorded, even after a deletion."""
    if post.by_app and post.author.id != WORDLE_APP:
        raise NotAResult("I record people's own results, and the official Wordle app's recap.")
    if post.forwarded:
        raise NotAllowed(
            "That is a forwarded message, so I can't tell whose result it is.",
            next_step=NextStep.RECORD_ORIGINAL,
        )
    player = _player_of(post)
    if player is None:
        return _record_recap(tx, server_id, post)
    if player.id != restore_for and _was_deleted(tx, player.id, post):
        raise PlayerWasDeleted(
            "That player had their data deleted, so only they can record a result."
        )
    return _record_result(tx, server_id, player, post)


def _record_result(tx: Transaction, server_id: int | None, player: Person, post: Post) -> Report:
    latest = pasted.wordle_on(days.local_date(tx.now, days.EASTMOST_ZONE))
    result = pasted.read_result(post.text, latest)
    if access.is_banned(tx, server_id, player.id):
        raise NotAllowed("That player is banned from this server's games.")
    player = _save_player(tx, server_id, player)
    first = results.claim_message(tx.db, player.id, post.message_id, result.number)
    if first != result.number:
        raise pasted.BadResult(
            "That message has already recorded Wordle {number}, and that result stands. "
            "Send another result in a new message.",
            number=first,
        )
    return Report((_store(tx, server_id, player, result, post.at),))


def record_history(tx: Transaction, server_id: int, posts: Iterable[Post]) -> tuple[int, int]:
    """Record old posts, and return how many results were recorded and how many were refused."""
    found = refused = 0
    for post in posts:
        try:
            recorded = _record(tx, server_id, post).recorded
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
        if not _was_deleted(tx, player_id, post):
            seen = post.mentioned.get(player_id) or Person(player_id, UNKNOWN_NAME, UNKNOWN_NAME)
            person = _save_player(tx, server_id, seen)
            recorded.append(_store(tx, server_id, person, Result(number, won_in), post.at))
    return Report(tuple(recorded), recap.unlinked)


def _save_player(tx: Transaction, server_id: int | None, seen: Person) -> Person:
    person = _best_named(seen, players.find(tx.db, seen.id, server_id))
    players.save_person(tx.db, person, server_id)
    return person


def _store(
    tx: Transaction, server_id: int | None, person: Person, result: Result, posted_at: float
) -> Recorded:
    stored, new = results.add_pasted(
        tx.db, person.id, Pasted(result.number, result.won_in, result.hard), posted_at
    )
    if server_id is not None:
        unranked = _credit(tx, server_id, person.id, stored, posted_at)
    else:
        first_posted_at = results.first_posted_at(tx.db, person.id, stored.number)
        late = is_late(stored.number, first_posted_at, zone_of(tx, None))
        unranked = Unranked.LATE if late else None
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
    reset_at = credits.cleared_at(tx.db, server_id, player_id)
    zone = servers.load(tx.db, server_id).zone
    if first_posted_at < reset_at or (reset_at and day < days.local_date(reset_at, zone)):
        return Unranked.RESET
    if is_late(result.number, posted_at, zone):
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
