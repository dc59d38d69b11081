"""The buttons under a board."""

from collections.abc import Sequence

from bot.services.play.boards import Board
from bot.storage.queries.games import Mode
from bot.ui.dispatch.actions import UNDO_KEY, Action
from bot.ui.renderers import RENDERERS
from bot.ui.renderers.theme import ThemeRenderer
from bot.ui.reply import PRIMARY, Button
from bot.ui.translation import pgettext

KEYS_A_ROW = 3


def for_board(board: Board, theme: ThemeRenderer, draft: str | None) -> Sequence[Button]:
    """`draft` is None on a public board, where each player's taps make a row of their own."""
    return _moves(board, theme, draft) if board.open else _next_steps(board)


def _moves(board: Board, theme: ThemeRenderer, draft: str | None) -> Sequence[Button]:
    rules = board.rules
    keys = RENDERERS[rules.name].keys(rules, theme)
    # A form must open at once, so its button carries all that the form's example needs.
    symbols = ["".join(sorted(key.symbol for key in keys))] if keys else []
    moves = [
        Button(
            pgettext("button", "Guess"),
            Action.GUESS.id(board.id, rules.length, rules.name, *symbols),
            PRIMARY,
        ),
        _button(pgettext("button", "Hint"), Action.HINT, board),
        _button(pgettext("button", "Give up"), Action.GIVE_UP, board),
    ]
    if not keys:
        return moves
    private, draft = draft is not None, draft or ""
    full = len(draft) == rules.length
    return [
        *(
            Button(
                key.label,
                Action.KEY.id(board.id, draft + key.symbol, key.symbol),
                emoji=key.emoji,
                disabled=full,
                row=1 + place // KEYS_A_ROW,
            )
            for place, key in enumerate(keys)
        ),
        Button(
            pgettext("keypad button", "Undo"),
            Action.KEY.id(board.id, draft[:-1], UNDO_KEY),
            disabled=private and not draft,
            row=4,
        ),
        Button(
            pgettext("button", "Enter"),
            Action.ENTER.id(board.id, draft),
            PRIMARY,
            disabled=private and not full,
            row=4,
        ),
        *moves,
    ]


def _next_steps(board: Board) -> Sequence[Button]:
    if board.challenge is None:
        code = board.rules.language.code
        again = Action.PAST_DAILY.id(code) if board.daily else Action.AGAIN.id(board.id)
        more = [] if board.in_game_channel else [Button(pgettext("button", "Play again"), again)]
    else:
        label, action = (pgettext("button", "Challenge back"), Action.REMATCH)
        if board.mode is Mode.RACE:
            label, action = (pgettext("button", "Play again"), Action.RACE_AGAIN)
        more = [Button(label, action.id(board.challenge.id))]
    share = Button(pgettext("button", "Share"), Action.SHARE.id(board.id), PRIMARY)
    return [share, *more, _button(pgettext("button", "Review"), Action.REVIEW, board)]


def my_view(board: Board) -> Button:
    return _button(pgettext("button", "My view"), Action.COPY, board)


def _button(label: str, action: Action, board: Board) -> Button:
    return Button(label, action.id(board.id))
