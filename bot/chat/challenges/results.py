"""The games that were played in a challenge or a race, as its private results show them."""

from dataclasses import replace

from bot.chat.challenges.card import title
from bot.chat.challenges.challenge_prompt import accept_command
from bot.chat.dispatch.actions import Action
from bot.chat.drawing.paging import page_buttons, page_label
from bot.chat.drawing.renderers.theme import ThemeRenderer
from bot.chat.drawing.reply import Reply, panel
from bot.chat.drawing.text import (
    escape,
    join_with_dots,
    lines,
    paragraphs,
    player_name,
)
from bot.chat.play.board_outcome import par_line
from bot.chat.play.board_rows import marks_line, played_rows
from bot.locales.translation import gettext, pgettext
from bot.model.challenges import Stage
from bot.model.games import Status
from bot.services.challenges.respond import GamePart, Results
from bot.services.play.boards import Board
from bot.wording import summary as summaries


def results(found: Results, *, for_setter: bool) -> Reply:
    challenge = found.card.challenge
    theme = ThemeRenderer(found.theme, {}, challenge.rules.language)
    games = [_game(part, theme) for part in found.games]
    shareable = for_setter and challenge.stage is Stage.OPEN and not challenge.race
    embed = panel(
        join_with_dots(title(challenge), pgettext("title", "Results")),
        paragraphs(
            *games or [gettext("Nobody has played it yet.")],
            marks_line(_rows_shown(found.games[-1]), theme) if games else None,
            par_line(challenge.par),
            gettext("Its code: {command}", command=accept_command(challenge))
            if shareable
            else None,
        ),
        page_label(found.page, found.pages),
    )
    pages = page_buttons(found.page, found.pages, lambda to: Action.RESULTS.id(challenge.id, to))
    return Reply(embed=embed, buttons=pages)


def _rows_shown(part: GamePart) -> Board:
    return replace(part.board, rows=part.board.rows[: part.turns.stop])


def _game(part: GamePart, theme: ThemeRenderer) -> str:
    def rows_before(turn: int) -> str:
        return played_rows(replace(part.board, rows=part.board.rows[:turn]), theme)

    # The text theme numbers the rows, so they are drawn from the first and then cut.
    rows = rows_before(part.turns.stop).removeprefix(rows_before(part.turns.start)).lstrip("\n")
    continued = pgettext("after a name", "continued") if part.turns.start else None
    return lines(
        join_with_dots(f"**{player_name(part.name)}**", _progress(part.board), continued), rows
    )


def _progress(board: Board) -> str:
    if board.status in (Status.OPEN, Status.VOID):
        return gettext("still playing") if board.open else gettext("did not finish")
    return join_with_dots(
        escape(summaries.score(board)), gettext("assisted") if board.assisted else None
    )
