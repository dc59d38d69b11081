"""The review of a finished game, which rates the skill and luck of each guess."""

from collections.abc import Sequence

from bot.chat.dispatch.actions import Action
from bot.chat.drawing.paging import fill_pages, page_buttons, page_label
from bot.chat.drawing.renderers import RENDERERS
from bot.chat.drawing.renderers.theme import ThemeRenderer
from bot.chat.drawing.reply import Reply, panel
from bot.chat.drawing.text import join_with_dots, lines, player_name
from bot.game.marks import Row
from bot.locales.translation import gettext, pgettext
from bot.services.play.boards import Board
from bot.solver import Verdict
from bot.solver.reviews import overall_ratings
from bot.wording import hints as wording


def review(board: Board, verdicts: Sequence[Verdict], theme: ThemeRenderer, page: int = 0) -> Reply:
    """Draw one page of the review. Every page ends with the whole game's ratings."""
    turns = [
        _turn(board, verdict, author, theme)
        for verdict, author in zip(verdicts, board.authors, strict=True)
    ]
    ending = lines(
        _overall(verdicts, has_luck=board.rules.has_luck),
        RENDERERS[board.rules.name].explain_marks(board.rows[0].marks, theme),
    )
    pages = fill_pages(turns, ending)
    page = max(0, min(page, len(pages) - 1))
    footer = lines(wording.rating_scales(), page_label(page, len(pages)))
    return Reply(
        embed=panel(
            join_with_dots(gettext(board.rules.title), pgettext("title", "Review")),
            pages[page],
            footer,
        ),
        buttons=page_buttons(page, len(pages), lambda to: Action.REVIEW.id(board.id, to)),
    )


def _turn(board: Board, verdict: Verdict, author: str, theme: ThemeRenderer) -> str:
    renderer = RENDERERS[board.rules.name]
    return lines(
        renderer.row(Row(verdict.guess, verdict.marks), theme),
        join_with_dots(
            gettext("Skill **{skill}**", skill=verdict.skill),
            gettext("Luck **{luck}**", luck=verdict.luck) if board.rules.has_luck else None,
            player_name(author) if board.shared else None,
        ),
        # Translators: These count the possible secrets before and after a guess.
        gettext("{before} to {after} left", before=verdict.before, after=verdict.after)
        if theme.text_only
        else gettext("{before} → {after} left", before=verdict.before, after=verdict.after),
        gettext("Solver's pick: {guess}", guess=renderer.code(verdict.pick, theme)),
    )


def _overall(verdicts: Sequence[Verdict], *, has_luck: bool) -> str:
    skill, luck = overall_ratings(verdicts)
    if not has_luck:
        return gettext("Overall: skill **{skill}**.", skill=skill)
    return gettext("Overall: skill **{skill}**, luck **{luck}**.", skill=skill, luck=luck)
