"""Read the word lists that the user names with --secrets and --guesses."""

from dataclasses import dataclass, field
from pathlib import Path

import wordlists
from bot.game.errors import Refusal
from bot.game.rules import Lexicon, Rules


class BadWordFile(Refusal):
    """The file cannot be read, or is not a list of words of one playable length."""


@dataclass(frozen=True)
class FileLexicon(Lexicon):
    """Word lists of one length, which replace the shipped lists.

    It has no `sensitive` words, because the optimal play for a user's lists may need one.
    """

    length: int
    listed: tuple[str, ...]
    accepted: frozenset[str]
    refused: frozenset[str] = field(default_factory=wordlists.slurs)

    @classmethod
    def read(
        cls, secrets: Path | None, guesses: Path | None, rules: Rules, slurs: frozenset[str]
    ) -> "FileLexicon":
        """Read the files. Every secret is also a guess, and a single file serves as both lists."""
        first, *rest = (path for path in (secrets, guesses) if path is not None)
        listed = _read_words(first, None, rules)
        length = len(listed[0])
        accepted = frozenset(listed).union(*(_read_words(path, length, rules) for path in rest))
        return cls(length, listed, accepted, slurs)

    def guesses(self, length: int) -> frozenset[str]:
        return self.accepted

    def secrets(self, length: int) -> tuple[str, ...]:
        return self.listed

    def slurs(self) -> frozenset[str]:
        return self.refused


def _read_words(path: Path, length: int | None, rules: Rules) -> tuple[str, ...]:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise BadWordFile(f"Can't read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise BadWordFile(f"{path} isn't UTF-8 text. Save it as UTF-8, one word a line.") from None
    words = set()
    for number, line in enumerate(text.split("\n"), start=1):
        word = rules.language.fold(line).strip()
        if not word:
            continue
        where = f"{path}, line {number}: {line.strip()[:40]!r}"
        if not set(word) <= set(rules.alphabet):
            letters = "A to Z" if rules.language.is_english else f"of {rules.language.name}"
            raise BadWordFile(f"{where} isn't one word in the letters {letters}.")
        length = length or len(word)
        if len(word) != length:
            raise BadWordFile(
                f"{where} has {len(word)} letters, but the earlier words have {length}."
            )
        if length not in rules.lengths:
            raise BadWordFile(f"{where} has {length} letters. Words have {rules.sizes()}.")
        words.add(word)
    if not words:
        raise BadWordFile(f"{path} has no words. Write one word on each line.")
    return tuple(sorted(words))
