"""Deciding what to do with the text that a player sends to the bot in a DM."""

import re
from dataclasses import dataclass

from bot.game.errors import NextStep, Refusal
from bot.game.language import Language
from bot.game.rules import Rules
from bot.game.typed import fold
from bot.model.challenges import Challenge
from bot.services.challenges import codes, create, respond
from bot.services.challenges.create import CustomOffer
from bot.services.challenges.secrets import read_secret
from bot.services.context import Actor, Transaction
from bot.services.errors import NoGame
from bot.services.lists import languages, lexicons
from bot.services.play import game_choice, guessing
from bot.services.play.boards import Board
from bot.services.play.game_choice import GameChoice
from bot.storage.queries import challenges, held_guesses

_TALK = frozenset(
    {"hi", "hey", "hello", "yo", "thanks", "ok", "okay", "yes", "no", "nope", "nvm"}
    | {"cancel", "stop", "quit", "exit", "undo", "start", "commands", "rules", "menu"}
    | {"help", "play", "daily", "race", "challenge", "guess", "board", "hint", "giveup"}
    | {"share", "stats", "review", "solve", "settings"}
)
"""Words that people send to a bot to greet it or to make it do something."""


@dataclass(frozen=True)
class ChallengeOffer:
    """An offer to make a challenge from a word that arrived when no game or prompt was open."""

    word: str
    language: Language
    custom: bool


@dataclass(frozen=True)
class SecretQuestion:
    """A word such as `cancel` arrived at a prompt, and may or may not be meant as the secret."""

    prompt: Challenge
    word: str | None
    """This is None if the text cannot be a secret."""


class WantsHelp:
    """The player greeted the bot or named a command, and has no game open."""


Outcome = Challenge | Board | GameChoice | ChallengeOffer | CustomOffer | SecretQuestion | WantsHelp


def handle_text(tx: Transaction, actor: Actor, text: str, *, is_talk: bool = False) -> Outcome:
    """Take the text as a challenge's code, a guess, a secret, or an idea for a challenge.

    The caller sets `is_talk` for a greeting or an instruction in a language other than English.
    """
    code = codes.find_code(text)
    if code and (challenge := challenges.by_code(tx.db, code)):
        return respond.accept(tx, actor, challenge.id)
    is_talk = is_talk or re.sub(r"[\W_]", "", fold(text)) in _TALK
    chosen = game_choice.choose(tx, actor, challenges.prompt_of(tx.db, actor.id))
    if isinstance(chosen, Challenge):
        if is_talk:
            return _ask_if_secret(tx, actor, chosen, text)
        return create.set_secret(tx, actor, chosen.id, text)
    if not isinstance(chosen, GameChoice):
        return guessing.play_guess(tx, actor, chosen, text)
    if is_talk and not chosen.boards and (chosen.prompt is None or chosen.prompt_ended):
        return WantsHelp()
    if chosen.boards or chosen.prompt or (chosen.ended and chosen.ended.status.cut_short):
        return guessing.hold(tx, actor, chosen, text)
    return _offer(tx, text, languages.here(tx, actor))


def _ask_if_secret(tx: Transaction, actor: Actor, prompt: Challenge, text: str) -> SecretQuestion:
    try:
        _, word = read_secret(tx, prompt.rules, text)
    except Refusal:
        return SecretQuestion(prompt, None)
    held_guesses.hold(tx.db, actor.request_id, actor.id, word)
    return SecretQuestion(prompt, word)


def _offer(tx: Transaction, text: str, language: Language) -> ChallengeOffer:
    try:
        rules, word = read_secret(tx, Rules(language=language, custom=True), text)
        return ChallengeOffer(
            word, language, word not in rules.guesses(lexicons.of_rules(tx, rules))
        )
    except Refusal as refusal:
        raise NoGame(
            "No game is open, and I couldn't make that a challenge in {language}. {problem}",
            next_step=NextStep.START_OR_READ_HELP,
            language=language,
            problem=refusal.message,
        ) from None
