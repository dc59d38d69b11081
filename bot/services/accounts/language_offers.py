"""Offering a player their own language, when they guess one of its words in another."""

from dataclasses import replace

from bot.game.errors import NotACode, RefusedGuess
from bot.game.rules import ALL_LENGTHS
from bot.model.events import PlayerChanged
from bot.services.context import Actor, Transaction
from bot.services.lists import lexicons
from bot.storage.queries import players
from wordlists.languages import language, language_codes


def is_due(tx: Transaction, actor: Actor, guess: RefusedGuess, code: str) -> bool:
    """`code` is the language of the player's Discord."""
    if code == guess.language or code not in language_codes():
        return False
    chosen = players.preferences(tx.db, actor.id)
    # A player who chose the game's language for themselves is not surprised by it.
    if chosen.language_offered_at is not None or chosen.language == guess.language:
        return False
    own = language(code)
    try:
        word = own.read_word(guess.text)
    except NotACode:
        return False
    lexicon = lexicons.of_language(tx, own)
    readings = (each for each in own.readings(word) if len(each) in ALL_LENGTHS)
    return any(each in lexicon.guesses(len(each)) for each in readings)


def claim(tx: Transaction, actor: Actor) -> bool:
    """Return True only the first time."""
    players.save_person(tx.db, actor.person, None)
    chosen = players.preferences(tx.db, actor.id)
    if chosen.language_offered_at is not None:
        return False
    players.save_preferences(tx.db, actor.id, replace(chosen, language_offered_at=tx.now))
    return True


def accept(tx: Transaction, actor: Actor, code: str) -> None:
    chosen = replace(players.preferences(tx.db, actor.id), language=code)
    players.save_preferences(tx.db, actor.id, replace(chosen, language_accepted_at=tx.now))
    tx.record(PlayerChanged(actor.id))
