"""Hints: how many codes still fit, and the best guess."""

from collections.abc import Sequence

from bot.chat.dispatch.actions import Action
from bot.chat.drawing.renderers import RENDERERS
from bot.chat.drawing.renderers.theme import ThemeRenderer
from bot.chat.drawing.reply import DANGER, Button, Reply
from bot.chat.drawing.text import join_with_dots, lines
from bot.chat.play.game_names import name
from bot.locales.translation import gettext, pgettext
from bot.services.play.boards import Board
from bot.solver import Advice
from bot.wording import hints as wording


def hint(board: Board, fitting: int, by_board: Sequence[int] = ()) -> Reply:
    best = Button(
        pgettext("button", "Best guess (assisted)"), Action.BEST_GUESS.id(board.id), DANGER
    )
    return Reply(
        lines(
            join_with_dots(f"**{wording.still_fit(fitting, board.rules)}**", name(board)),
            *wording.left_on_each_board(by_board),
            wording.dictionary_caveat(board),
            f"-# {wording.best_guess_offer(board)}",
        ),
        buttons=[] if board.match else [best],
    )


def best_guess(board: Board, advice: Advice, theme: ThemeRenderer) -> Reply:
    best = advice.suggestions[0]
    code = RENDERERS[board.rules.name].code(best.word, theme)
    return Reply(lines(wording.best_guess(board, best, code), f"-# {wording.now_assisted(board)}"))


def one_letter(board: Board, place: int, letter: str) -> Reply:
    advice = gettext(
        "No word in my dictionary fits, so here is a letter: letter {place} is **{letter}**.",
        place=place,
        letter=letter,
    )
    return Reply(lines(advice, f"-# {wording.now_assisted(board)}"))
