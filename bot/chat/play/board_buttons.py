"""The buttons under a board."""

from bot.chat.dispatch.actions import UNDO_KEY, Action
from bot.chat.drawing.renderers import RENDERERS
from bot.chat.drawing.renderers.theme import ThemeRenderer
from bot.chat.drawing.reply import PRIMARY, Button
from bot.locales.translation import pgettext
from bot.model.games import Mode
from bot.services.play.boards import Board

KEYS_A_ROW = 3


def on_public_board(board: Board, theme: ThemeRenderer) -> list[Button]:
    """Each player's taps on the keypad make a row of their own, so no key is ever disabled."""
    my_view = Button(pgettext("button", "My view"), Action.COPY.id(board.id))
    if not board.open:
        return [*_next_steps(board), my_view]
    keypad = [key._replace(disabled=False) for key in _keypad(board, theme, draft="")]
    return [*keypad, *_moves(board, theme), my_view]


def on_private_board(board: Board, theme: ThemeRenderer, draft: str) -> list[Button]:
    """`draft` holds the keys that the player has pressed so far."""
    if not board.open:
        return _next_steps(board)
    return [*_keypad(board, theme, draft), *_moves(board, theme)]


def _moves(board: Board, theme: ThemeRenderer) -> list[Button]:
    rules = board.rules
    keys = RENDERERS[rules.name].keys(rules, theme)
    # A form must open at once, so its button carries all that the form's example needs.
    symbols = ["".join(sorted(key.symbol for key in keys))] if keys else []
    guess = Action.GUESS.id(board.id, rules.length, rules.name, *symbols)
    return [
        Button(pgettext("button", "Guess"), guess, PRIMARY),
        Button(pgettext("button", "Hint"), Action.HINT.id(board.id)),
        Button(pgettext("button", "Give up"), Action.GIVE_UP.id(board.id)),
        *([standings_button(board.match.match_id)] if board.match else []),
    ]


def standings_button(match_id: int) -> Button:
    return Button(pgettext("button", "Standings"), Action.MATCH_STANDINGS.id(match_id))


def _keypad(board: Board, theme: ThemeRenderer, draft: str) -> list[Button]:
    keys = RENDERERS[board.rules.name].keys(board.rules, theme)
    if not keys:
        return []
    full = len(draft) == board.rules.length
    symbols = [
        Button(
            key.label,
            Action.KEY.id(board.id, draft + key.symbol, key.symbol),
            emoji=key.emoji,
            disabled=full,
            row=1 + place // KEYS_A_ROW,
        )
        for place, key in enumerate(keys)
    ]
    undo, enter = Action.KEY.id(board.id, draft[:-1], UNDO_KEY), Action.ENTER.id(board.id, draft)
    return [
        *symbols,
        Button(pgettext("keypad button", "Undo"), undo, disabled=not draft, row=4),
        Button(pgettext("button", "Enter"), enter, PRIMARY, disabled=not full, row=4),
    ]


def _next_steps(board: Board) -> list[Button]:
    review = Button(pgettext("button", "Review"), Action.REVIEW.id(board.id))
    reviews = [] if board.rules.is_phrase_or_long else [review]
    if board.homework is not None:
        return reviews
    if board.match is not None:
        more = [standings_button(board.match.match_id)]
    elif board.challenge is None:
        code = board.rules.language.code
        again = Action.PAST_DAILY.id(code) if board.daily else Action.AGAIN.id(board.id)
        more = [] if board.in_game_channel else [Button(pgettext("button", "Play again"), again)]
    else:
        label, action = (pgettext("button", "Challenge back"), Action.REMATCH)
        if board.mode is Mode.RACE:
            label, action = (pgettext("button", "Play again"), Action.RACE_AGAIN)
        more = [Button(label, action.id(board.challenge.id))]
    share = Button(pgettext("button", "Share"), Action.SHARE.id(board.id), PRIMARY)
    return [share, *more, *reviews]
