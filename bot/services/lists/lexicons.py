"""Finding the word list that a game's rules name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.game.language import Language
from bot.game.list_entry import ListEntry
from bot.game.rules import Lexicon, Rules
from bot.services.context import Transaction
from bot.storage.queries import list_puzzles, word_lists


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


def own_entries(tx: Transaction, rules: Rules) -> Sequence[ListEntry]:
    return word_lists.entries_of(tx.db, rules.word_list.version) if rules.word_list else ()


def answer(tx: Transaction, rules: Rules, secret: str, puzzle_id: int) -> Answer:
    if not rules.uses_words:
        return Answer(secret)
    lexicon = of_rules(tx, rules)
    written = list_puzzles.spelling(tx.db, puzzle_id) if rules.word_list else None
    # With other accents it may be another word, so the dictionary's meaning does not apply.
    if written and rules.language.lower(written) != rules.language.lower(lexicon.spelling(secret)):
        return Answer(written, in_dictionary=False)
    in_dictionary = not rules.has_own_words or secret in rules.guesses(lexicon)
    return Answer(lexicon.spelling(secret), in_dictionary, lexicon.meaning(secret))
