"""The question of which game a word or a command is for."""

from collections import Counter
from collections.abc import Callable

from bot.services.play.boards import Board
from bot.services.play.game_choice import GameChoice
from bot.storage.queries.games import Mode, Status
from bot.ui.dispatch.actions import Action
from bot.ui.reply import PRIMARY, Button, Reply
from bot.ui.screens import board as board_screens
from bot.ui.text import escape, lines

_BUTTONS_A_ROW = 3


def ask_about_word(choice: GameChoice, event_id: int) -> Reply:
    """`event_id` names the word that is held until the player answers."""
    buttons = _game_buttons(choice, lambda game_id: Action.GUESS_HELD.id(game_id, event_id))
    if (prompt := choice.prompt) is not None:
        buttons += [
            Button("Use as the secret", Action.SECRET_HELD.id(prompt.id, event_id), PRIMARY, row=4),
            Button("Cancel the challenge", Action.CANCEL.id(prompt.id), row=4),
        ]
    return _ask(choice, "I haven't used your word yet. What is it for?", buttons)


def ask_about_command(choice: GameChoice, action: Action) -> Reply:
    giving_up = action is Action.GIVE_UP
    question = "Which game do you want to give up?" if giving_up else "Which game do you mean?"
    return _ask(choice, question, _game_buttons(choice, action.id))


def _ask(choice: GameChoice, question: str, buttons: list[Button]) -> Reply:
    news = lines(
        _ending(choice.ended) if choice.ended else None,
        "That prompt has ended." if choice.prompt_ended else None,
    )
    if not buttons and choice.in_game_channel:
        return Reply(lines(news, "The next round starts by itself in a few seconds."))
    if not buttons:
        advice = "No game is open here. Start one with `/play`, or try today's `/daily`."
        return Reply(lines(news, advice))
    options = [f"- {board_screens.progress(board)}" for board in choice.boards]
    if (prompt := choice.prompt) is not None:
        options.append(
            f"- the secret of your challenge to **{escape(prompt.opponent)}**"
            if prompt.opponent
            else "- the secret of your open challenge"
        )
    return Reply(lines(news, question, *options), buttons=buttons)


def _ending(board: Board) -> str:
    if board.status is Status.VOID and board.mode is Mode.CHALLENGE:
        return "That challenge was ended by a moderator, so your game is not scored."
    if board.status is Status.VOID:
        return "That race has closed for you, so your game has ended without a score."
    if board.status is Status.EXPIRED and board.mode is Mode.CHALLENGE:
        return "That challenge has closed, because its time ran out."
    if board.status is Status.EXPIRED:
        return f"That game is over: the time for daily {board.daily} ran out."
    if board.shared and board.status is Status.WON:
        return f"That game is over: the {board.rules.noun} was already found."
    return f"That game is over: {board_screens.name(board)} has ended."


def _game_buttons(choice: GameChoice, custom_id: Callable[[int], str]) -> list[Button]:
    """Games with the same title are numbered in the order in which they are listed."""
    seen: Counter[str] = Counter()
    buttons = []
    for place, board in enumerate(choice.boards):
        title = board_screens.title(board)
        seen[title] += 1
        label = title if seen[title] == 1 else f"{title} ({seen[title]})"
        buttons.append(Button(label, custom_id(board.id), PRIMARY, row=place // _BUTTONS_A_ROW))
    return buttons
