"""Marks: what a guess reveals about a secret, as a string of G, Y and B."""

from typing import NamedTuple

RIGHT = "G"
ELSEWHERE = "Y"
ABSENT = "B"


class Row(NamedTuple):
    guess: str
    marks: str

    @property
    def wins(self) -> bool:
        return set(self.marks) == {RIGHT}


def mark(secret: str, guess: str) -> str:
    """Settle the right places, then hand out the unmatched letters from left to right."""
    pairs = list(zip(secret, guess, strict=True))
    unmatched = [hidden for hidden, tried in pairs if hidden != tried]
    marks = []
    for hidden, tried in pairs:
        if hidden == tried:
            marks.append(RIGHT)
        elif tried in unmatched:
            unmatched.remove(tried)
            marks.append(ELSEWHERE)
        else:
            marks.append(ABSENT)
    return "".join(marks)


def unplaced(marks: str) -> str:
    """The same marks in a fixed order, so that only their counts can be read."""
    return "".join(kind * marks.count(kind) for kind in (RIGHT, ELSEWHERE, ABSENT))
