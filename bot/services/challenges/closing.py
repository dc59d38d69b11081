"""Closing a challenge or race, and updating one when a game on it ends."""

from bot.model.challenges import Challenge, Stage
from bot.model.games import Game, Status
from bot.services.challenges.limits import IDLE_RACE_LASTS, RACE_LASTS
from bot.services.context import Transaction
from bot.services.play import finishing
from bot.services.revisions import revise_challenge
from bot.services.scores import races
from bot.storage.queries import challenges, games

MAX_FINISH_PINGS = 3
"""The setter of a code hears of this many finishers, however many people play it."""


def close(tx: Transaction, challenge: Challenge) -> None:
    """Close a challenge or race. Unfinished games count as losses, except in a race."""
    assert challenge.puzzle_id is not None
    for game in games.unfinished_on(tx.db, challenge.puzzle_id):
        finishing.finish(tx, game, Status.VOID if challenge.race else Status.EXPIRED)
    revise_challenge(tx, challenge.id, Stage.CLOSED)
    if challenge.race and challenges.count_finishers(tx.db, challenge):
        challenges.set_ping_due(tx.db, challenge.id, due=True)


def latest_close(challenge: Challenge) -> float:
    """When games on this challenge expire. An idle race's `closes_at` is earlier than this."""
    return challenge.created_at + RACE_LASTS if challenge.race else challenge.closes_at


def reschedule(tx: Transaction, race: Challenge) -> None:
    """Set a race's deadline. Call this whenever a game on it begins or ends."""
    assert race.puzzle_id is not None
    closes_at = latest_close(race)
    if races.counts(tx, race.puzzle_id) and not challenges.is_being_played(tx.db, race.puzzle_id):
        closes_at = min(closes_at, tx.now + IDLE_RACE_LASTS)
    challenges.set_deadline(tx.db, race.id, closes_at)


def note_ending(tx: Transaction, game: Game) -> None:
    """Update the challenge that this game was on, if any. A duel closes with its one game."""
    challenge = challenges.by_puzzle(tx.db, game.puzzle_id)
    if challenge is None:
        return
    if challenge.race:
        reschedule(tx, challenge)
    is_duel = challenge.opponent_id is not None
    revise_challenge(tx, challenge.id, Stage.CLOSED if is_duel else None)
    if game.status is not Status.EXPIRED and _setter_should_hear(tx, challenge):
        challenges.set_ping_due(tx.db, challenge.id, due=True)


def _setter_should_hear(tx: Transaction, challenge: Challenge) -> bool:
    if challenge.race or challenge.setter_id is None or challenge.set_by_guest:
        return False
    if challenge.opponent_id is not None:
        return True
    if challenge.has_live_card:
        return False
    return challenges.count_finishers(tx.db, challenge) <= MAX_FINISH_PINGS
