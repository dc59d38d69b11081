"""A server's filter on words: the family-friendly setting, and the words that it has blocked."""

import re
from collections.abc import Set
from dataclasses import dataclass, field, replace

from bot.game.errors import BadOption, Refusal
from bot.game.language import ENGLISH, Language
from bot.game.messages import Plural
from bot.game.rules import Lexicon, Rules
from bot.game.typed import fold

_LETTER = r"[^\W\d_]"
_ONE_WORD = re.compile(rf"[\W_]*+({_LETTER}++|{_LETTER}(?:[\s.-]++{_LETTER})++)[\W_]*+")
BLOCKED_LENGTHS = range(2, 31)
"""A blocked word may be too long for any game, because it is refused in clues too."""


class Filtered(Refusal):
    """The server does not allow the word. The message never repeats it."""


def rude_words(lexicon: Lexicon) -> frozenset[str]:
    """Return the words that family-friendly play refuses."""
    return lexicon.profanity() | lexicon.rude()


@dataclass(frozen=True)
class WordFilter:
    family_friendly: bool = False
    blocked: frozenset[str] = field(default=frozenset(), repr=False)

    def for_rules(self, rules: Rules) -> "WordFilter":
        """A row of pegs is not a word, even if its letters spell one, so it is never filtered."""
        return self.in_language(rules.language) if rules.uses_words else NO_FILTER

    def in_language(self, language: Language) -> "WordFilter":
        """Read the blocked words as this language reads a guess."""
        # A word that was typed as KIRIK and stored as kirik may have meant the Turkish kırık.
        typed = {language.fold(each) for word in self.blocked for each in (word, word.upper())}
        words = (each for word in typed for each in language.readings(word))
        return replace(self, blocked=frozenset(words))

    def refused(self, lexicon: Lexicon) -> frozenset[str]:
        """Return the words that may be neither guessed nor set as a secret."""
        return self.blocked | rude_words(lexicon) if self.family_friendly else self.blocked

    def unfit_secrets(self, lexicon: Lexicon) -> frozenset[str]:
        """Return the words that the bot must not draw as a secret."""
        mature = lexicon.mature() if self.family_friendly else frozenset()
        return self.refused(lexicon) | mature

    def check(self, word: str, lexicon: Lexicon) -> None:
        if word in self.blocked or (self.family_friendly and word in rude_words(lexicon)):
            raise Filtered("That word isn't allowed in this server's games. Try another.")

    def applied_to(self, lexicon: Lexicon) -> Lexicon:
        """Return the words that are left to guess, and the secrets that are left to draw."""
        return lexicon if self == NO_FILTER else FilteredLexicon(lexicon, self)


NO_FILTER = WordFilter()


@dataclass(frozen=True)
class FilteredLexicon:
    whole: Lexicon
    word_filter: WordFilter

    def guesses(self, length: int) -> Set[str]:
        return self.whole.guesses(length) - self.word_filter.refused(self.whole)

    def secrets(self, length: int) -> tuple[str, ...]:
        left_out = self.word_filter.unfit_secrets(self.whole)
        return tuple(word for word in self.whole.secrets(length) if word not in left_out)

    def slurs(self) -> frozenset[str]:
        return self.whole.slurs()

    def everyday(self) -> frozenset[str]:
        return self.whole.everyday()

    def sensitive(self) -> frozenset[str]:
        return self.whole.sensitive()

    def profanity(self) -> frozenset[str]:
        return self.whole.profanity()

    def rude(self) -> frozenset[str]:
        return self.whole.rude()

    def mature(self) -> frozenset[str]:
        return self.whole.mature()

    def spelling(self, word: str) -> str:
        return self.whole.spelling(word)

    def meaning(self, word: str) -> str | None:
        return self.whole.meaning(word)


def read_words(text: str, language: Language = ENGLISH) -> frozenset[str]:
    """Read the words to block or unblock from text such as `Crane, "moist" ||slate||`.

    They keep their accents, because each language's games read those in their own way.
    """
    visible = "".join(each for each in language.lower(text) if fold(each))
    words: set[str] = set()
    for part in re.split(r"[,;/\n]", visible):
        # A whole part may be one word that is s p e l l e d out.
        pieces = [part] if _ONE_WORD.fullmatch(part) else part.split()
        words.update(_read_listed(each) for each in pieces if re.search(r"\w", each))
    if not words:
        raise BadOption("Give one or more words, with spaces or commas between them.")
    if any(len(word) not in BLOCKED_LENGTHS for word in words):
        raise BadOption(
            Plural(
                "Each word must have {low} to {count} letter. Nothing was changed.",
                "Each word must have {low} to {count} letters. Nothing was changed.",
                BLOCKED_LENGTHS[-1],
                low=BLOCKED_LENGTHS[0],
            )
        )
    return frozenset(words)


def _read_listed(text: str) -> str:
    if match := _ONE_WORD.fullmatch(text):
        return "".join(re.findall(_LETTER, match[1]))
    raise BadOption(
        "Use only letters in each word, with spaces or commas between the words. "
        "Nothing was changed."
    )
