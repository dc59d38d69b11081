"""Hints: how many codes still fit, and the best guess."""

from collections.abc import Sequence

from bot.chat.dispatch.actions import Action
from bot.chat.drawing.renderers import RENDERERS
from bot.chat.drawing.renderers.theme import ThemeRenderer
from bot.chat.drawing.reply import DANGER, Button, Reply
from bot.chat.drawing.text import join_with_dots, lines
from bot.chat.play.game_names import name, still_fit
from bot.locales.translation import gettext, pgettext
from bot.services.play.boards import Board
from bot.solver import Advice


def hint(board: Board, fitting: int, by_board: Sequence[int] = ()) -> Reply:
    return Reply(
        lines(
            join_with_dots(f"**{still_fit(fitting, board.rules)}**", name(board)),
            *(
                gettext("Board {number}: {detail}", number=place, detail=left)
                for place, left in enumerate(by_board, 1)
                if left
            ),
            gettext("I count only the words in my dictionary, which may not have this secret.")
            if board.rules.has_own_words
            else None,
            f"-# {_offer(board)}",
        ),
        buttons=[
            Button(
                pgettext("button", "Best guess (assisted)"), Action.BEST_GUESS.id(board.id), DANGER
            )
        ],
    )


def _offer(board: Board) -> str:
    if board.shared:
        return gettext(
            "That hint was free. You can also see the best guess, but the game then scores nothing "
            "for you. The other players keep their points."
        )
    if board.help_ends_streak:
        return gettext(
            "That hint was free. You can also see the best guess, but this daily will then be "
            "assisted: it scores nothing, and your streak ends even if you win."
        )
    return gettext(
        "That hint was free. You can also see the best guess, but the game will then be "
        "assisted: its summary says so, it scores nothing and it extends no streak."
    )


def best_guess(board: Board, advice: Advice, theme: ThemeRenderer) -> Reply:
    best = advice.suggestions[0]
    code = RENDERERS[board.rules.name].code(best.word, theme)
    if not best.candidate:
        text = gettext("The best guess is {guess}. It narrows it down.", guess=code)
    elif board.rules.boards > 1:
        text = gettext("The best guess is {guess}. It could solve a board.", guess=code)
    else:
        text = gettext("The best guess is {guess}. It could win.", guess=code)
    return Reply(lines(text, _now_assisted(board)))


def one_letter(board: Board, place: int, letter: str) -> Reply:
    advice = gettext(
        "No word in my dictionary fits, so here is a letter: letter {place} is **{letter}**.",
        place=place,
        letter=letter,
    )
    return Reply(lines(advice, _now_assisted(board)))


def _now_assisted(board: Board) -> str:
    return "-# " + (
        gettext("This game is now assisted for you.")
        if board.shared
        else gettext("This game is now assisted.")
    )
