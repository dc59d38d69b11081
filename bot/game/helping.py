"""What each guess of a shared game adds to what its players know, and so scores for helping."""

from collections import Counter

from bot.game.marks import ABSENT, RIGHT
from bot.game.play import Play


def helping_points(play: Play, board: int = 0) -> list[int]:
    """Score each row: a point for each letter it is first to reveal, and one for each it places.

    A new letter in its right place therefore scores two. A repeated letter is revealed again only
    by a row that shows more copies of it than any row before. Letters that the rules give away
    score nothing, and neither does feedback that is only a count, because it names no letter.
    """
    rows = play.rules.rows_by_board(play.rows)[board]
    if not play.rules.positional:
        return [0] * len(rows)
    given = play.rules.given(play.secret)
    revealed, placed = Counter(given), set(range(len(given)))
    scores = []
    for guess, marks in rows:
        letters = Counter(
            letter for letter, mark in zip(guess, marks, strict=True) if mark != ABSENT
        )
        places = {place for place, mark in enumerate(marks) if mark == RIGHT}
        scores.append((letters - revealed).total() + len(places - placed))
        revealed |= letters
        placed |= places
    return scores
