"""A player's latest marks, as one short line on a card. It shows no letter."""

from collections.abc import Sequence

from bot.chat.drawing.renderers import RENDERERS
from bot.chat.drawing.renderers.counts import PegCountRenderer
from bot.chat.drawing.renderers.theme import ThemeRenderer
from bot.game.marks import BETWEEN_BOARDS, ELSEWHERE, RIGHT, SOLVED
from bot.game.rules import Rules

_MOST_EMOJI = 6
"""More would not fit a phone beside a name. In a code span they are smaller, and count as one."""
_MOST_IN_A_SPAN = 10
_EMPTY = "🔳"


def progress(rules: Rules, marks: Sequence[str], *, has_failed: bool = False) -> str:
    """`marks` holds those of each guess so far. The line ends with the guesses used, as in 2/6."""
    used = "X" if has_failed else len(marks)
    return f"{_latest(rules, marks[-1] if marks else None)} {used}/{rules.limit}"


def _latest(rules: Rules, marks: str | None) -> str:
    renderer, theme = RENDERERS[rules.name], ThemeRenderer()
    if isinstance(renderer, PegCountRenderer):
        return _EMPTY if marks is None else renderer.counts(marks, theme)
    squares = rules.length * rules.boards
    boards = (marks or "").replace(SOLVED, RIGHT * rules.length).split(BETWEEN_BOARDS)
    if squares > _MOST_IN_A_SPAN:
        found = "".join(boards)
        return " ".join(f"{theme.squares(each)}{found.count(each)}" for each in (RIGHT, ELSEWHERE))
    drawn = " ".join(
        map(theme.squares, boards) if marks else [_EMPTY * rules.length] * rules.boards
    )
    return drawn if squares <= _MOST_EMOJI else f"`{drawn}`"
