"""Hints: how many codes still fit, and the best guess."""

from collections.abc import Sequence

from bot.services.play.boards import Board
from bot.solver import Advice
from bot.ui.dispatch.actions import Action
from bot.ui.renderers import RENDERERS
from bot.ui.renderers.theme import ThemeRenderer
from bot.ui.reply import DANGER, Button, Reply
from bot.ui.screens import board as boards
from bot.ui.text import lines


def hint(board: Board, fitting: int, by_board: Sequence[int] = ()) -> Reply:
    offer = (
        "-# That hint was free. You can also see the best guess, but the game then scores nothing "
        "for you. The other players keep their points."
        if board.shared
        else "-# That hint was free. You can also see the best guess, but the game will then be "
        "assisted: its summary says so, it scores nothing and it extends no streak."
    )
    return Reply(
        lines(
            f"**{boards.still_fit(fitting, board.rules.noun)}** in {boards.name(board)}.",
            *(f"Board {number}: {left:,}" for number, left in enumerate(by_board, 1) if left),
            "I count only the words in my dictionary, which may not have this secret."
            if board.rules.has_own_words
            else None,
            offer,
        ),
        buttons=[Button("Best guess (assisted)", Action.BEST_GUESS.id(board.id), DANGER)],
    )


def best_guess(board: Board, advice: Advice, theme: ThemeRenderer) -> Reply:
    best = advice.suggestions[0]
    code = RENDERERS[board.rules.name].code(best.word, theme)
    return Reply(
        lines(
            f"The best guess is {code}. It {'could win' if best.candidate else 'narrows it down'}.",
            _now_assisted(board),
        )
    )


def one_letter(board: Board, place: int, letter: str) -> Reply:
    advice = f"No word in my dictionary fits, so here is a letter: letter {place} is **{letter}**."
    return Reply(lines(advice, _now_assisted(board)))


def _now_assisted(board: Board) -> str:
    return (
        "-# This game is now assisted for you." if board.shared else "-# This game is now assisted."
    )
