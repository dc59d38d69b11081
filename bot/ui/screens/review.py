"""The review of a finished game, which rates the skill and luck of each guess."""

from collections.abc import Sequence

from bot.game.marks import Row
from bot.services.play.boards import Board
from bot.solver import Verdict
from bot.ui.dispatch.actions import Action
from bot.ui.renderers import RENDERERS
from bot.ui.renderers.theme import ThemeRenderer
from bot.ui.reply import Reply, panel
from bot.ui.screens.paging import fill_pages, page_buttons
from bot.ui.text import escape, join_with_dots, lines

_SCALES = (
    "Skill is how close you came to the best guess. Luck is how much the marks helped. "
    "Both run from 0 to 99."
)


def review(board: Board, verdicts: Sequence[Verdict], theme: ThemeRenderer, page: int = 0) -> Reply:
    """Draw one page of the review. Every page ends with the whole game's ratings."""
    turns = [
        _turn(board, verdict, author, theme)
        for verdict, author in zip(verdicts, board.authors, strict=True)
    ]
    ending = lines(
        _overall(verdicts), RENDERERS[board.rules.name].explain_marks(board.rows[0].marks, theme)
    )
    pages = fill_pages(turns, ending)
    page = max(0, min(page, len(pages) - 1))
    footer = lines(_SCALES, f"Page {page + 1} of {len(pages)}" if len(pages) > 1 else None)
    return Reply(
        embed=panel(join_with_dots(board.rules.title, "Review"), pages[page], footer),
        buttons=page_buttons(page, len(pages), lambda to: Action.REVIEW.id(board.id, to)),
    )


def _turn(board: Board, verdict: Verdict, author: str, theme: ThemeRenderer) -> str:
    renderer = RENDERERS[board.rules.name]
    return lines(
        renderer.row(Row(verdict.guess, verdict.marks), theme),
        join_with_dots(
            f"Skill **{verdict.skill}**",
            f"Luck **{verdict.luck}**",
            escape(author) if board.shared else None,
        ),
        f"{verdict.before:,} {'to' if theme.text_only else '→'} {verdict.after:,} left",
        f"Solver's pick: {renderer.code(verdict.pick, theme)}",
    )


def _overall(verdicts: Sequence[Verdict]) -> str:
    skill = round(sum(each.skill for each in verdicts) / len(verdicts))
    luck = round(sum(each.luck for each in verdicts) / len(verdicts))
    return f"Overall: skill **{skill}**, luck **{luck}**."
