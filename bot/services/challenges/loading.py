"""Loading a challenge, and refusing one that is not in the expected state."""

from bot.game.errors import NextStep, Refusal
from bot.model.challenges import Challenge, Stage
from bot.services.context import Transaction
from bot.services.errors import NotAllowed
from bot.storage.queries import challenges


def load_challenge(tx: Transaction, challenge_id: int) -> Challenge:
    challenge = challenges.load(tx.db, challenge_id)
    if challenge is None:
        raise Refusal("That prompt has ended.", next_step=NextStep.RESTART_CHALLENGE)
    if challenge.stage is Stage.PROMPT:
        if challenge.rules.uses_words:
            raise Refusal("Set the secret word first.")
        raise Refusal("Set the secret code first.")
    return challenge


def check_open(tx: Transaction, challenge: Challenge) -> None:
    assert challenge.stage is not Stage.PROMPT
    overdue = challenge.stage is Stage.OPEN and tx.now >= challenge.closes_at
    if overdue or challenge.stage is Stage.CLOSED:
        if challenge.race:
            raise NotAllowed("This race has closed.")
        raise NotAllowed("This challenge has closed.")
    if challenge.stage is Stage.WITHDRAWN:
        raise NotAllowed("This challenge was withdrawn.")
    if challenge.stage is Stage.DECLINED:
        raise NotAllowed("This challenge was declined.")
