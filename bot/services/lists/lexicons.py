"""Finding the word list that a game's rules name."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.game.language import Language
from bot.game.rules import Lexicon, Rules
from bot.services.context import Transaction
from bot.storage.queries import word_lists


@dataclass(frozen=True)
class Answer:
    """A secret as it is revealed."""

    spelling: str
    """It has the accents that play ignores."""
    in_dictionary: bool = True
    meaning: str | None = None


def of_language(tx: Transaction, language: Language) -> Lexicon:
    return tx.lexicon_for(language)


def of_rules(tx: Transaction, rules: Rules) -> Lexicon:
    """A server's own words are left out, so that the solver cannot give them away."""
    return of_language(tx, rules.language)


def own_words(tx: Transaction, rules: Rules) -> Mapping[str, str]:
    """Return the words of the server's list that an open game uses, each with its clue."""
    return word_lists.clues_of(tx.db, rules.word_list.version) if rules.word_list else {}


def answer(tx: Transaction, rules: Rules, secret: str) -> Answer:
    if not rules.uses_words:
        return Answer(secret)
    lexicon = of_rules(tx, rules)
    in_dictionary = not rules.has_own_words or secret in rules.guesses(lexicon)
    return Answer(lexicon.spelling(secret), in_dictionary, lexicon.meaning(secret))
