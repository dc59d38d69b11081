"""Loading a challenge, and refusing one that is not in the expected state."""

from bot.game.errors import Refusal
from bot.services.context import Transaction
from bot.services.errors import NotAllowed
from bot.storage.queries import challenges
from bot.storage.queries.challenges import Challenge, Stage


def load_challenge(tx: Transaction, challenge_id: int) -> Challenge:
    challenge = challenges.load(tx.db, challenge_id)
    if challenge is None:
        raise Refusal("That prompt has ended. Start again with `/challenge`.")
    if challenge.stage is Stage.PROMPT:
        raise Refusal(f"Set the secret {challenge.rules.noun} first.")
    return challenge


def check_open(tx: Transaction, challenge: Challenge) -> None:
    kind = "race" if challenge.race else "challenge"
    overdue = challenge.stage is Stage.OPEN and tx.now >= challenge.closes_at
    if overdue or challenge.stage is Stage.CLOSED:
        raise NotAllowed(f"This {kind} has closed.")
    if challenge.stage is not Stage.OPEN:
        raise NotAllowed(f"This {kind} was {challenge.stage}.")
