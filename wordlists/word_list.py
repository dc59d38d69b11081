"""The word lists of one language. Each file is read when it is first needed."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from bot.game.language import ENGLISH, Language

# Words that come only from simplemma have other terms, so they are in files with this suffix.
SIMPLEMMA = ".simplemma"


class SortedWords(Set[str]):
    """Words of one length, kept as their file's text. A set would take far more memory."""

    def __init__(self, text: str, length: int) -> None:
        self._text, self._length = text, length
        self._starts = range(0, len(text), length + 1)

    def __len__(self) -> int:
        return len(self._starts)

    def __iter__(self) -> Iterator[str]:
        return map(self._word_at, self._starts)

    def __contains__(self, word: object) -> bool:
        if not isinstance(word, str):
            return False
        index = bisect_left(self._starts, word, key=self._word_at)
        return index < len(self) and self._word_at(self._starts[index]) == word

    def __hash__(self) -> int:
        return hash(self._text)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SortedWords) and self._text == other._text

    def __sub__(self, other: Iterable[object]) -> frozenset[str]:
        return frozenset(self).difference(other)

    def _word_at(self, start: int) -> str:
        return self._text[start : start + self._length]


@dataclass(frozen=True)
class WordList:
    """The shipped words of a language. `bot.game.rules.Lexicon` describes each method."""

    code: str

    def guesses(self, length: int) -> Set[str]:
        return _guesses(self.code, length)

    def secrets(self, length: int) -> tuple[str, ...]:
        return _secrets(self.code, length)

    def slurs(self) -> frozenset[str]:
        return _words(self.code, "slurs")

    def everyday(self) -> frozenset[str]:
        return _words(self.code, "everyday")

    def sensitive(self) -> frozenset[str]:
        return _words(self.code, "sensitive")

    def profanity(self) -> frozenset[str]:
        return _words(self.code, "profanity")

    def rude(self) -> frozenset[str]:
        return _words(self.code, "rude")

    def mature(self) -> frozenset[str]:
        return _words(self.code, "mature")

    def spelling(self, word: str) -> str:
        found = look_up(self.code, "spellings", word)
        return found or look_up(self.code, f"spellings{SIMPLEMMA}", word) or word

    def meaning(self, word: str) -> str | None:
        return look_up(self.code, "meanings", word)


ENGLISH_WORDS = WordList(ENGLISH.code)


def shipped_words(language: Language) -> WordList:
    return WordList(language.code)


def read(code: str, name: str) -> str:
    """A language need not have every list, so a missing file is an empty list."""
    file = files("wordlists") / code / f"{name}.txt"
    return file.read_text(encoding="utf-8") if file.is_file() else ""


def look_up(code: str, name: str, word: str) -> str | None:
    """Return the rest of the line that starts with this word, in a file whose lines are sorted."""
    text, start = _text(code, name), f"{word} "

    def line_at(offset: int) -> str:
        return text[text.rfind("\n", 0, offset) + 1 : text.index("\n", offset)]

    found = bisect_left(range(len(text)), start, key=line_at)
    if found < len(text) and (line := line_at(found)).startswith(start):
        return line.removeprefix(start)
    return None


@cache
def _text(code: str, name: str) -> str:
    return read(code, name)


@cache
def _guesses(code: str, length: int) -> SortedWords:
    text = read(code, f"guesses-{length}")
    if more := read(code, f"guesses-{length}{SIMPLEMMA}"):
        text = "\n".join(sorted((text + more).split())) + "\n"
    return SortedWords(text, length)


@cache
def _secrets(code: str, length: int) -> tuple[str, ...]:
    return tuple(read(code, f"secrets-{length}").split())


@cache
def _words(code: str, name: str) -> frozenset[str]:
    return frozenset(read(code, name).split())
