"""Store many codes (words, or rows of pegs) in one numpy array."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

IntArray = NDArray[np.integer[Any]]
BoolArray = NDArray[np.bool_]
Letters = NDArray[np.uint16]


def code_points(text: str) -> Letters:
    return np.frombuffer(text.encode("utf-16-le"), "<u2")


def _text(letters: Letters) -> str:
    return letters.tobytes().decode("utf-16-le")


def place_masks(code: str) -> dict[str, int]:
    """Map each letter to a bit mask of its places. In "area", "a" maps to 0b1001."""
    found = dict.fromkeys(code, 0)
    for place, letter in enumerate(code):
        found[letter] |= 1 << place
    return found


class CodeArray:
    """Codes of one length, in a fixed order. `letters[place, index]` is a code point."""

    def __init__(self, letters: Letters) -> None:
        self.letters = np.ascontiguousarray(letters)
        self.length: int = len(letters)
        self._place_masks: dict[str, IntArray] = {}
        self.contributions: dict[tuple[str, int], IntArray] = {}
        """`FeedbackEncoder` caches its most often used partial results here."""

    @classmethod
    def of(cls, codes: Iterable[str], length: int) -> "CodeArray":
        return cls(code_points("".join(codes)).reshape(-1, length).T)

    @classmethod
    def every(cls, alphabet: str, length: int) -> "CodeArray":
        """Build every possible code over this alphabet, without making a string for each."""
        choices = np.indices((len(alphabet),) * length, np.uint8).reshape(length, -1)
        letters = code_points(alphabet)
        return cls(np.stack([letters[choice] for choice in choices]))

    def __len__(self) -> int:
        return int(self.letters.shape[1])

    def __getitem__(self, index: int) -> str:
        return _text(self.letters[:, index])

    def __iter__(self) -> Iterator[str]:
        text = _text(self.letters.T)
        return (text[start : start + self.length] for start in range(0, len(text), self.length))

    def subset(self, indices: IntArray | slice) -> "CodeArray":
        return CodeArray(self.letters[:, indices])

    def place_mask(self, letter: str) -> IntArray:
        """Return, for each code, a bit mask of the places that hold this letter."""
        if letter not in self._place_masks:
            mask_type = np.min_scalar_type((1 << self.length) - 1)
            found = np.zeros(len(self), mask_type)
            for place, column in enumerate(self.letters):
                found |= (column == ord(letter)).view(np.uint8) * mask_type.type(1 << place)
            self._place_masks[letter] = found
        return self._place_masks[letter]

    def counts(self, alphabet: str) -> IntArray:
        """Count the codes that have each code point at each place."""
        size = ord(max(alphabet)) + 1
        return np.stack([np.bincount(column, minlength=size) for column in self.letters])

    def starts_with(self, prefix: str) -> BoolArray:
        starts = np.ones(len(self), np.bool_)
        for letter, column in zip(prefix, self.letters, strict=False):
            starts &= column == ord(letter)
        return starts

    @cached_property
    def spellings(self) -> list[list[tuple[str, int]]]:
        """List each code's distinct letters, each with the bit mask of its places."""
        return [list(place_masks(code).items()) for code in self]
