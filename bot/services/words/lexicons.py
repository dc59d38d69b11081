"""Finding the word list that a game's rules name."""

from bot.game.language import Language
from bot.game.rules import Lexicon, Rules, spelling_of
from bot.services.context import Transaction
from wordlists.word_list import WordList


def of_language(tx: Transaction, language: Language) -> Lexicon:
    return tx.lexicon if language.is_english else WordList(language.code)


def of_rules(tx: Transaction, rules: Rules) -> Lexicon:
    return of_language(tx, rules.language)


def spelling(tx: Transaction, rules: Rules, secret: str) -> str:
    """Return a secret as it is revealed, with the accents that play ignores."""
    return spelling_of(secret, of_rules(tx, rules))
