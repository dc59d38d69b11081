"""Word lists from the user's own files."""

from dataclasses import dataclass
from pathlib import Path

import wordlists
from bot.game.errors import Refusal
from bot.game.rules import LENGTHS, Rules
from bot.game.typed import fold


class BadList(Refusal):
    pass


@dataclass(frozen=True)
class FileLexicon:
    """Lists of one length, in place of the shipped ones."""

    length: int
    listed: tuple[str, ...]
    accepted: frozenset[str]

    @classmethod
    def read(cls, secrets: Path | None, guesses: Path | None) -> "FileLexicon":
        """Secrets always count as guesses, and one file alone serves as both lists."""
        first, *rest = (path for path in (secrets, guesses) if path is not None)
        listed = _read_words(first, None)
        length = len(listed[0])
        accepted = frozenset(listed).union(*(_read_words(path, length) for path in rest))
        return cls(length, listed, accepted)

    def guesses(self, length: int) -> frozenset[str]:
        return self.accepted

    def secrets(self, length: int) -> tuple[str, ...]:
        return self.listed

    def slurs(self) -> frozenset[str]:
        return wordlists.slurs()


def _read_words(path: Path, length: int | None) -> tuple[str, ...]:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise BadList(f"Can't read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise BadList(f"{path} isn't UTF-8 text. Save it as UTF-8, one word a line.") from None
    words = set()
    for number, line in enumerate(text.split("\n"), start=1):
        word = fold(line).strip()
        if not word:
            continue
        where = f"{path}, line {number}: {line.strip()[:40]!r}"
        if not (word.isascii() and word.isalpha()):
            raise BadList(f"{where} isn't one word in the letters A to Z.")
        length = length or len(word)
        if len(word) != length:
            raise BadList(f"{where} has {len(word)} letters, but the words before have {length}.")
        if length not in LENGTHS:
            raise BadList(f"{where} has {length} letters. Words have {Rules().sizes()}.")
        words.add(word)
    if not words:
        raise BadList(f"{path} has no words.")
    return tuple(sorted(words))
