"""The body of a board: its introduction, its rows, and what is known so far."""

from bot.chat.drawing.renderers import RENDERERS, renderer_for
from bot.chat.drawing.renderers.phrases import shape_line
from bot.chat.drawing.renderers.theme import ThemeRenderer
from bot.chat.drawing.text import (
    escape,
    join_with_dots,
    lines,
    paragraphs,
    player_name,
    relative_time,
)
from bot.chat.play.board_outcome import outcome
from bot.chat.play.board_rows import marks_line, played_rows, unsigned_rows
from bot.chat.play.game_names import guesses_left, word_or_code
from bot.game.messages import N_
from bot.game.rules import Rules
from bot.locales.translation import gettext
from bot.model.games import Mode
from bot.model.homework import FIRST_ATTEMPT, HomeworkStep
from bot.services.play.boards import Board
from bot.wording.hints import still_fit

_PRIVATE = N_("Only you see this board.")
_WELCOMES = {
    Mode.SHARED: N_("Anyone here can guess."),
    Mode.PRACTICE: N_("Only you see this board, and it counts on no leaderboard."),
    Mode.ARCHIVE: N_("A past daily gives no points and no streak."),
}


def in_text(board: Board, theme: ThemeRenderer, draft: str) -> str:
    renderer, rules = renderer_for(board.rules), board.rules
    grid, marks = played_rows(board, theme), marks_line(board, theme)
    if not board.open:
        return paragraphs(_introduction(board), lines(grid, marks), outcome(board, theme))
    return paragraphs(
        lines(_introduction(board), shape_line(rules, theme)),
        lines(grid, renderer.next_row(rules, draft, theme), marks),
        lines(_status(board), renderer.known_letters(rules, board.rows, theme)),
    )


def in_form(board: Board, theme: ThemeRenderer) -> str:
    """All that the next guess depends on. The form hides the board, and on a phone all of it."""
    challenge, origin = board.challenge, board.origin
    clues = (each.clue for each in (challenge, origin) if each and each.clue)
    known = RENDERERS[board.rules.name].known_letters(board.rules, board.rows, theme)
    return paragraphs(
        lines(*map(clue_line, clues), _given_line(board), shape_line(board.rules, theme)),
        lines(*unsigned_rows(board, theme), marks_line(board, theme)),
        lines(_status(board), known),
    )


def beside_picture(board: Board, theme: ThemeRenderer) -> str:
    if not board.open:
        return paragraphs(_introduction(board), outcome(board, theme))
    last = None
    if board.shared and board.rows:
        last = gettext(
            "{player} guessed {word}.",
            player=player_name(board.authors[-1]),
            word=theme.upper(board.rows[-1].guess),
        )
    known = RENDERERS[board.rules.name].caption(board.rules, board.rows, theme)
    return paragraphs(_introduction(board), lines(last, _status(board), known))


def _status(board: Board) -> str:
    fitting = None if board.fitting is None else still_fit(board.fitting, board.rules)
    status = join_with_dots(f"**{guesses_left(board)}**", fitting)
    if board.challenge is None or board.match is None:
        return status
    when = relative_time(board.challenge.closes_at)
    return lines(status, gettext("The round ends {when}.", when=when))


def _introduction(board: Board) -> str:
    challenge, origin = board.challenge, board.origin
    return lines(
        _homework_line(board.homework) if board.homework else None,
        gettext("Set by **{player}**.", player=player_name(challenge.setter))
        if challenge and board.mode is Mode.CHALLENGE
        else None,
        clue_line(challenge.clue) if challenge and challenge.clue else None,
        own_words_line(board.rules, origin and origin.name),
        clue_line(origin.clue) if origin and origin.clue else None,
        f"{_task(board.rules)} {gettext(_WELCOMES.get(board.mode, _PRIVATE))}"
        if board.open and not board.rows
        else None,
        _given_line(board),
    )


def _homework_line(step: HomeworkStep) -> str:
    if step.attempt == FIRST_ATTEMPT:
        return gettext(
            "This is **word {number} of {total}**.", number=step.number, total=step.total
        )
    return gettext(
        "This is **word {number} of {total}** that you are trying again. "
        "Results keep your first try.",
        number=step.number,
        total=step.total,
    )


def _given_line(board: Board) -> str | None:
    if not (board.given and board.open):
        return None
    return gettext("It starts with **{letters}**.", letters=board.rules.upper(board.given))


def clue_line(clue: str) -> str:
    return gettext("Clue: {clue}", clue=escape(clue))


def _task(rules: Rules) -> str:
    if task := RENDERERS[rules.name].task:
        return gettext(task)
    return word_or_code(rules, N_("Find the secret word."), N_("Find the secret code."))


def own_words_line(rules: Rules, list_name: str | None) -> str | None:
    if list_name is not None:
        return gettext(
            "From the list **{name}**. This server's managers can see your results.",
            name=escape(list_name),
        )
    if rules.custom:
        return gettext("This is a custom secret, so it may not be in the dictionary.")
    return None
