"""The buttons under a board."""

from collections.abc import Sequence
from functools import lru_cache

from bot.chat.dispatch.actions import UNDO_KEY, Action
from bot.chat.drawing.renderers import RENDERERS
from bot.chat.drawing.renderers.theme import ThemeRenderer
from bot.chat.drawing.reply import PRIMARY, Button
from bot.game.rules import Rules
from bot.locales.translation import current_locale, pgettext
from bot.model.games import Mode
from bot.services.play.boards import Board

KEYS_A_ROW = 3


def for_board(board: Board, theme: ThemeRenderer, draft: str | None) -> Sequence[Button]:
    """`draft` is None on a public board, where each player's taps make a row of their own."""
    if board.open:
        return _while_open(board.id, board.rules, theme, draft, current_locale.get())
    return [*_next_steps(board), *_my_view(board.id, draft)]


@lru_cache(maxsize=1024)
def _while_open(
    game_id: int, rules: Rules, theme: ThemeRenderer, draft: str | None, _locale: str
) -> tuple[Button, ...]:
    return (*_moves(game_id, rules, theme, draft), *_my_view(game_id, draft))


def _moves(game_id: int, rules: Rules, theme: ThemeRenderer, draft: str | None) -> list[Button]:
    keys = RENDERERS[rules.name].keys(rules, theme)
    # A form must open at once, so its button carries all that the form's example needs.
    symbols = ["".join(sorted(key.symbol for key in keys))] if keys else []
    moves = [
        Button(
            pgettext("button", "Guess"),
            Action.GUESS.id(game_id, rules.length, rules.name, *symbols),
            PRIMARY,
        ),
        Button(pgettext("button", "Hint"), Action.HINT.id(game_id)),
        Button(pgettext("button", "Give up"), Action.GIVE_UP.id(game_id)),
    ]
    if not keys:
        return moves
    private, draft = draft is not None, draft or ""
    full = len(draft) == rules.length
    return [
        *(
            Button(
                key.label,
                Action.KEY.id(game_id, draft + key.symbol, key.symbol),
                emoji=key.emoji,
                disabled=full,
                row=1 + place // KEYS_A_ROW,
            )
            for place, key in enumerate(keys)
        ),
        Button(
            pgettext("keypad button", "Undo"),
            Action.KEY.id(game_id, draft[:-1], UNDO_KEY),
            disabled=private and not draft,
            row=4,
        ),
        Button(
            pgettext("button", "Enter"),
            Action.ENTER.id(game_id, draft),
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
    return [share, *more, Button(pgettext("button", "Review"), Action.REVIEW.id(board.id))]


def _my_view(game_id: int, draft: str | None) -> list[Button]:
    """Only a public board offers a private copy."""
    is_public = draft is None
    return [Button(pgettext("button", "My view"), Action.COPY.id(game_id))] if is_public else []
