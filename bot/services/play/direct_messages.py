"""Deciding what to do with the text that a player sends to the bot in a DM."""

from contextlib import suppress
from dataclasses import dataclass

from bot.game.errors import Refusal
from bot.game.rules import Rules
from bot.services.challenges import create
from bot.services.context import Actor, Transaction
from bot.services.errors import NoGame
from bot.services.play import guessing
from bot.services.play.boards import Board
from bot.services.play.game_choice import GameChoice
from bot.storage.queries import challenges
from bot.storage.queries.challenges import Challenge


@dataclass(frozen=True)
class ChallengeOffer:
    """An offer to make a challenge from a word that arrived when no game or prompt was open."""

    word: str


def handle_text(
    tx: Transaction, actor: Actor, text: str
) -> Challenge | Board | GameChoice | ChallengeOffer:
    """Take the text as the secret for a waiting prompt, or else as a guess.

    If no game is open either, offer to make the word a challenge.
    """
    if challenge := challenges.prompt_of(tx.db, actor.id):
        return create.set_secret(tx, actor, challenge.id, text)
    with suppress(NoGame):
        return guessing.guess_here(tx, actor, text)
    try:
        return ChallengeOffer(create.read_secret(tx, Rules(), text)[1])
    except Refusal as refusal:
        raise NoGame(
            f"No game is open: `/play` starts one, and `/help` explains. "
            f"Or did you mean to set a challenge? {refusal}"
        ) from None
