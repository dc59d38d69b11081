"""What a board's buttons ask: the form for a guess, and whether to give up."""

from bot.chat.dispatch.actions import Action
from bot.chat.drawing.renderers import RENDERERS
from bot.chat.drawing.reply import DANGER, Button, Form, Reply
from bot.chat.drawing.text import escape, lines
from bot.chat.play.game_names import which_game
from bot.game.messages import Message
from bot.game.rules import Rules
from bot.locales.translation import gettext, ngettext, pgettext
from bot.services.play.boards import Board


def guess_form(game_id: int, length: int, variant: str, keys: str = "") -> Form:
    hint = RENDERERS[variant].how_to_type(length, keys)
    # Translators: A form's label has at most 45 characters.
    label = pgettext("form", "Your guess")
    return Form(Action.GUESS_FORM.id(game_id), gettext(Rules.title), label, hint)


def confirm_giving_up(board: Board) -> Reply:
    question = ngettext(
        "Give up this game, with {count} guess left?",
        "Give up this game, with {count} guesses left?",
        board.rules.limit - len(board.rows),
    )
    cost = (
        gettext("It ends for everyone.")
        if board.shared
        else gettext("You can't continue it later.")
    )
    return Reply(
        lines(f"{question} {cost}", which_game(board)),
        buttons=[
            Button(pgettext("button", "Give up"), Action.GIVE_UP_NOW.id(board.id), DANGER),
            Button(pgettext("button", "Keep playing"), Action.DISMISS.id()),
        ],
    )


def gave_up(board: Board, who: str) -> Message | None:
    return Message("**{player}** ended the game.", player=escape(who)) if board.shared else None
