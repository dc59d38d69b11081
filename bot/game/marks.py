"""Marks say what a guess reveals about the secret, with one character for each letter.

G means the right place, Y means elsewhere in the secret, and B means absent. In a game of several
boards, a row has the marks of each board with commas between, and `-` for a board that is solved.
"""

from collections.abc import Sequence
from typing import NamedTuple

RIGHT = "G"
ELSEWHERE = "Y"
ABSENT = "B"
SOLVED = "-"
BETWEEN_BOARDS = ","


class Row(NamedTuple):
    guess: str
    marks: str

    @property
    def wins(self) -> bool:
        return RIGHT in self.marks and ELSEWHERE not in self.marks and ABSENT not in self.marks


def mark(secret: str, guess: str) -> str:
    """Mark a guess against the secret.

    Letters in the right place are marked G first. Each remaining letter of the secret can then make
    one letter of the guess a Y, from left to right. So SPEED against the secret ABIDE is BBYBY:
    only its first E is a Y.
    """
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
    """Sort the marks into the order G, Y, B, so that they reveal counts but not places."""
    return "".join(kind * marks.count(kind) for kind in (RIGHT, ELSEWHERE, ABSENT))


def distance(marks: Sequence[str], length: int) -> tuple[int, int]:
    """Return a key that sorts first the game whose latest guess came nearest to the secret."""
    latest = marks[-1] if marks else ""
    return -(latest.count(RIGHT) + latest.count(SOLVED) * length), -latest.count(ELSEWHERE)
