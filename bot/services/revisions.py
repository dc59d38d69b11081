"""Marking a view as out of date, in the database for the sweep and as an event."""

from bot.model.challenges import Stage
from bot.model.events import (
    AssignmentChanged,
    ChallengeChanged,
    DailyChanged,
    GameChanged,
    MatchChanged,
    RaceGuessed,
    SharedGameChanged,
)
from bot.model.games import Game, Mode
from bot.services.context import Transaction
from bot.storage.queries import assignments, challenges, daily_cards, matches


def revise_game(tx: Transaction, game: Game) -> None:
    """The database needs no mark for this, because a board's stage says whether it is behind."""
    tx.record(GameChanged(game.id))
    if game.mode is Mode.SHARED:
        tx.record(SharedGameChanged(game.id, game.stage))


def revise_challenge(tx: Transaction, challenge_id: int, stage: Stage | None = None) -> None:
    """Also move the challenge to a new stage, if one is given."""
    challenges.revise(tx.db, challenge_id, stage)
    tx.record(ChallengeChanged(challenge_id))


def revise_race_progress(tx: Transaction, puzzle_id: int) -> None:
    """Guesses come often, so they have an event of their own, which a card may be slow to show."""
    if (race := challenges.by_puzzle(tx.db, puzzle_id)) is not None:
        challenges.revise(tx.db, race.id)
        tx.record(RaceGuessed(race.id))


def revise_daily_cards(tx: Transaction, server_id: int, number: int | None = None) -> None:
    """Mark the cards from daily `number` on, or with no number, all of the server's cards."""
    daily_cards.revise(tx.db, server_id, number)
    tx.record(DailyChanged(server_id))


def revise_assignment(tx: Transaction, assignment_id: int) -> None:
    assignments.revise(tx.db, assignment_id)
    tx.record(AssignmentChanged(assignment_id))


def revise_match(tx: Transaction, match_id: int) -> None:
    matches.revise(tx.db, match_id)
    tx.record(MatchChanged(match_id))
