"""Many words, or rows of pegs, held as one array."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]


def places(code: str) -> dict[str, int]:
    """Where each letter stands, as a bit for each place."""
    found = dict.fromkeys(code, 0)
    for place, letter in enumerate(code):
        found[letter] |= 1 << place
    return found


class Codes:
    """Codes of one length, in a fixed order. `letters[place, index]` is an ASCII value."""

    def __init__(self, letters: NDArray[np.uint8]) -> None:
        self.letters = np.ascontiguousarray(letters)
        self.length: int = len(letters)
        self._places: dict[str, NDArray[np.uint8]] = {}
        self.shares: dict[tuple[str, int], Numbers] = {}
        """Room for `Feedback` to keep its commonest partial results."""

    @classmethod
    def of(cls, codes: Iterable[str], length: int) -> "Codes":
        return cls(np.frombuffer("".join(codes).encode(), np.uint8).reshape(-1, length).T)

    @classmethod
    def every(cls, alphabet: str, length: int) -> "Codes":
        """Every row of these letters, without spelling each out."""
        choices = np.indices((len(alphabet),) * length, np.uint8).reshape(length, -1)
        letters = np.frombuffer(alphabet.encode(), np.uint8)
        return cls(np.stack([letters[choice] for choice in choices]))

    def __len__(self) -> int:
        return int(self.letters.shape[1])

    def __getitem__(self, index: int) -> str:
        return self.letters[:, index].tobytes().decode()

    def __iter__(self) -> Iterator[str]:
        text = self.letters.T.tobytes().decode()
        return (text[start : start + self.length] for start in range(0, len(text), self.length))

    def only(self, indices: Numbers | slice) -> "Codes":
        return Codes(self.letters[:, indices])

    def places(self, letter: str) -> NDArray[np.uint8]:
        """Where this letter stands in each code, as a bit for each place."""
        if letter not in self._places:
            found = np.zeros(len(self), np.uint8)
            for place, column in enumerate(self.letters):
                found |= (column == ord(letter)).view(np.uint8) * np.uint8(1 << place)
            self._places[letter] = found
        return self._places[letter]

    def counts(self) -> Numbers:
        """How many codes have each ASCII value at each place."""
        return np.stack([np.bincount(column, minlength=128) for column in self.letters])

    def starting(self, prefix: str) -> Flags:
        starts = np.ones(len(self), np.bool_)
        for letter, column in zip(prefix, self.letters, strict=False):
            starts &= column == ord(letter)
        return starts

    @cached_property
    def spellings(self) -> list[list[tuple[str, int]]]:
        """Each code as its distinct letters and their places."""
        return [list(places(code).items()) for code in self]
