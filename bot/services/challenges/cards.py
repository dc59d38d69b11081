"""The data on the public card of a challenge or race, and the record of what was last sent."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from bot.game.days import DAY
from bot.game.marks import distance
from bot.model.challenges import Challenge, Entry, Stage
from bot.model.games import Status
from bot.services import access
from bot.services.challenges import closing
from bot.services.challenges.loading import load_challenge
from bot.services.context import Transaction
from bot.services.lists import lexicons
from bot.services.lists.lexicons import Answer
from bot.services.play import board_tracking, boards
from bot.services.play.boards import Board, Rivalry
from bot.services.revisions import revise_challenge
from bot.services.scores import badges
from bot.storage.queries import bans, challenges, games, list_puzzles, match_players


@dataclass(frozen=True)
class Racer:
    """A player who is still guessing in a race."""

    name: str
    marks: tuple[str, ...]


@dataclass(frozen=True)
class Card:
    challenge: Challenge
    """Its `secret` is always None, and its `par` is None until someone finishes."""
    finishers: tuple[Entry, ...]
    """The players who have finished, best first."""
    playing: int
    latest: tuple[str, Board] | None = field(repr=False)
    """The name and board of whoever finished last."""
    rivalry: Rivalry | None
    may_post: bool
    """Whether the server's settings allow a new message in the card's channel."""
    answers: tuple[Answer, ...] = field(default=(), repr=False)
    """The secrets of a race that has closed, if they were the same for every player."""
    list_name: str | None = None
    closes_early: bool = False
    """Whether this is an idle race, whose deadline moves back if someone joins."""
    racers: tuple[Racer, ...] = ()
    """Whoever is nearest to the secret comes first."""


def card(tx: Transaction, challenge_id: int) -> Card:
    challenge = load_challenge(tx, challenge_id)
    entries = challenges.entries(tx.db, challenge)
    finished = [each for each in entries if each.status not in (Status.OPEN, Status.VOID)]
    banned = bans.banned_among(tx.db, challenge.server_id or 0, (e.player_id for e in finished))
    finishers = [each for each in finished if each.player_id not in banned]
    latest = rivalry = None
    if finishers and not challenge.race:
        last = max(finishers, key=lambda each: (each.ended_at or 0, each.game_id))
        game = games.load(tx.db, last.game_id)
        assert game is not None
        latest = last.name, boards.view(tx, last.player_id, game)
        rivalry = boards.rivalry(tx, challenge, last.player_id)
    is_closed_race = challenge.race and challenge.stage is Stage.CLOSED
    revealed = common_answers(tx, challenge) if is_closed_race else ()
    public = replace(
        challenge,
        secret=None,
        par=challenge.par if finishers else None,
        clue=None if challenge.stage is Stage.DECLINED else challenge.clue,
    )
    playing = sum(each.status is Status.OPEN for each in entries)
    origin = list_puzzles.origin(tx.db, challenge.puzzle_id or 0)
    ranked = tuple(in_rank_order(finishers))
    return Card(
        public,
        ranked,
        playing,
        latest,
        rivalry,
        access.may_post_in(tx, challenge.server_id, challenge.channel_id),
        revealed,
        list_name=origin and origin.name,
        closes_early=challenge.closes_at < closing.latest_close(challenge),
        racers=_racers(tx, challenge, entries) if challenge.race and playing else (),
    )


def _racers(tx: Transaction, race: Challenge, entries: list[Entry]) -> tuple[Racer, ...]:
    playing = {each.player_id: each.name for each in entries if each.status is Status.OPEN}
    banned = bans.banned_among(tx.db, race.server_id or 0, playing)
    played = match_players.games_on(tx.db, race.puzzle_id or 0)
    racers = (
        Racer(name, tuple(row.marks for row in played[player_id].rows))
        for player_id, name in playing.items()
        if player_id not in banned
    )
    return tuple(sorted(racers, key=lambda each: distance(each.marks, race.rules.length)))


def common_answers(tx: Transaction, race: Challenge) -> tuple[Answer, ...]:
    """Return a race's secrets, if they were the same for every player."""
    rules, secret = race.rules, race.secret
    if not secret or rules.count_fitting(secret, ()) is not None:
        return ()
    secrets = rules.answers(secret, ())
    return tuple(lexicons.answer(tx, rules, each, race.puzzle_id or 0) for each in secrets)


def in_rank_order(entries: Iterable[Entry]) -> list[Entry]:
    """Sort wins by guesses and then by time, with assisted wins last. Other games follow them."""

    def sort_key(entry: Entry) -> tuple[bool, bool, bool, int, float]:
        won = entry.status is Status.WON
        unfinished = entry.status in (Status.OPEN, Status.VOID)
        return unfinished, not won, entry.assisted, entry.guesses if won else 0, entry.seconds

    return sorted(entries, key=sort_key)


def mark_shown(tx: Transaction, challenge_id: int, revision: int, card_id: int | None) -> None:
    challenges.mark_shown(tx.db, challenge_id, revision, card_id)


def mark_unreachable(tx: Transaction, challenge_id: int) -> None:
    challenges.mark_unreachable(tx.db, challenge_id)


def out_of_reach(tx: Transaction, server_id: int) -> list[int]:
    return [each.id for each in challenges.out_of_reach(tx.db, server_id, tx.now - DAY)]


def mark_reachable(tx: Transaction, challenge_id: int) -> None:
    challenges.mark_reachable(tx.db, challenge_id)
    revise_challenge(tx, challenge_id)


def adopt(tx: Transaction, challenge_id: int, channel_id: int, message_id: int) -> int | None:
    """Record a card that was found in a channel. If there are two, return the older one's id."""
    challenge = challenges.load(tx.db, challenge_id)
    if challenge is None or challenge.channel_id != channel_id or challenge.card_id == message_id:
        return None
    older, newer = sorted([challenge.card_id or 0, message_id])
    if newer == message_id:
        challenges.mark_shown(tx.db, challenge_id, challenge.shown, message_id)
        revise_challenge(tx, challenge_id)
    return board_tracking.record_old(tx, channel_id, older).message_id if older else None


def record_setter_message(tx: Transaction, challenge_id: int, message_id: int) -> None:
    challenges.set_setter_message(tx.db, challenge_id, message_id)


def mark_announced(tx: Transaction, challenge_id: int, finishers: int) -> None:
    """The announcement stays due if someone else has finished while it was being sent."""
    if len(card(tx, challenge_id).finishers) <= finishers:
        challenges.set_ping_due(tx.db, challenge_id, due=False)


def set_par(tx: Transaction, challenge_id: int, par: int) -> None:
    challenges.set_par(tx.db, challenge_id, par)
    badges.award_for_par(tx, load_challenge(tx, challenge_id))
    if card(tx, challenge_id).finishers:
        revise_challenge(tx, challenge_id)
