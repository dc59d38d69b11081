"""The question of which game a word or a command is for."""

from collections import Counter
from collections.abc import Callable

from bot.chat.dispatch.actions import Action
from bot.chat.drawing.reply import PRIMARY, Button, Reply
from bot.chat.drawing.text import lines, player_name
from bot.chat.play import game_names
from bot.chat.play.board_buttons import standings_button
from bot.game.messages import Message
from bot.locales.translation import gettext, pgettext
from bot.model.challenges import Challenge
from bot.model.games import Mode, Status
from bot.model.matches import Presence
from bot.model.players import UNKNOWN_NAME
from bot.services.play.boards import Board
from bot.services.play.game_choice import GameChoice
from bot.services.play.start import Started

_BUTTONS_A_ROW = 3


def ask_about_word(choice: GameChoice, request_id: int) -> Reply:
    """`request_id` names the word that is held until the player answers."""
    buttons = _game_buttons(choice, lambda game_id: Action.GUESS_HELD.id(game_id, request_id))
    if (prompt := choice.prompt) is not None:
        buttons += [
            Button(
                pgettext("button", "Use as the secret"),
                Action.SECRET_HELD.id(prompt.id, request_id),
                PRIMARY,
                row=4,
            ),
            Button(pgettext("button", "Cancel the challenge"), Action.CANCEL.id(prompt.id), row=4),
        ]
    return _ask(choice, gettext("I haven't used your word yet. What is it for?"), buttons)


def ask_about_command(choice: GameChoice, action: Action) -> Reply:
    giving_up = action is Action.GIVE_UP
    question = (
        gettext("Which game do you want to give up?")
        if giving_up
        else gettext("Which game do you mean?")
    )
    return _ask(
        choice, question, _game_buttons(choice, lambda game_id: Action.PICK.id(game_id, action))
    )


def already_open(started: Started) -> Message | None:
    """The note above a board that was shown in place of a new game."""
    if started.new or started.board.in_game_channel:
        return None
    if started.may_give_up:
        return Message(
            "A game is already open here. To start a different one, finish it or use `/giveup`."
        )
    return Message(
        "A game is already open here. Guess in it, or use `/play private:True` for one of your own."
    )


def _ask(choice: GameChoice, question: str, buttons: list[Button]) -> Reply:
    news = lines(
        _ending(choice.ended) if choice.ended else None,
        gettext("That prompt has ended.") if choice.prompt_ended else None,
    )
    if not buttons and choice.match is not None and choice.presence is Presence.PLAYING:
        advice = gettext("You have no open board in your match. Each round brings a new one.")
        if (ended := choice.ended) and not (ended.match or ended.shared or ended.status.cut_short):
            # The player finished that game themselves, so it is no news, and the match is meant.
            news = ""
        return Reply(lines(news, advice), buttons=[standings_button(choice.match.id)])
    if not buttons and choice.invitation is not None:
        return _invite(choice.invitation, news)
    if not buttons and choice.presence is Presence.REMOVED:
        return Reply(gettext("You were removed from this match."))
    if not buttons and choice.match is not None:
        advice = gettext("You haven't joined the match here. Join it to play its next round.")
        join = Button(pgettext("button", "Join"), Action.JOIN_MATCH.id(choice.match.id), PRIMARY)
        return Reply(lines(news, advice), buttons=[join])
    if not buttons and choice.in_game_channel:
        return Reply(lines(news, gettext("The next round starts by itself in a few seconds.")))
    if not buttons:
        advice = gettext("No game is open here. Start one with `/play`, or try today's `/daily`.")
        return Reply(lines(news, advice))
    options = [f"- {game_names.progress(board)}" for board in choice.boards]
    if (prompt := choice.prompt) is not None:
        options.append(
            "- "
            + gettext(
                "the secret of your challenge to **{player}**", player=player_name(prompt.opponent)
            )
            if prompt.opponent
            else "- " + gettext("the secret of your open challenge")
        )
    return Reply(lines(news, question, *options), buttons=buttons)


def _invite(challenge: Challenge, news: str) -> Reply:
    if challenge.race:
        advice = gettext("You haven't joined the race here yet. Join it, and then send your guess.")
        label = pgettext("button", "Join")
    else:
        advice = gettext(
            "You haven't accepted the challenge from **{player}** yet. Accept it, and then send "
            "your guess.",
            player=player_name(challenge.setter or UNKNOWN_NAME),
        )
        label = pgettext("button", "Accept")
    button = Button(label, Action.ACCEPT.id(challenge.id), PRIMARY)
    return Reply(lines(news, advice), buttons=[button])


def _ending(board: Board) -> str:
    if board.match and board.status is Status.VOID:
        return gettext("That round of the match is over.")
    if board.match:
        return gettext("You have finished that round of the match.")
    if board.status is Status.EXPIRED and board.mode is Mode.HOMEWORK:
        return gettext("That homework has closed.")
    if board.status is Status.VOID and board.mode is Mode.CHALLENGE:
        return gettext("That challenge was ended by a moderator, so your game is not scored.")
    if board.status is Status.VOID:
        return gettext("That race has closed for you, so your game has ended without a score.")
    if board.status is Status.EXPIRED and board.mode is Mode.CHALLENGE:
        return gettext("That challenge has closed, because its time ran out.")
    if board.status is Status.EXPIRED:
        return gettext(
            "That game is over: the time for daily {number} ran out.", number=str(board.daily)
        )
    if board.shared and board.status is Status.WON:
        if board.rules.uses_words:
            return gettext("That game is over: the word was already found.")
        return gettext("That game is over: the code was already found.")
    if board.shared:
        return gettext("That game is over: the shared game that you were playing has ended.")
    if board.challenge is not None:
        return gettext("That game is over: you have finished your try.")
    return gettext("That game is over: {game}.", game=game_names.name(board))


def _game_buttons(choice: GameChoice, custom_id: Callable[[int], str]) -> list[Button]:
    """Games with the same title are numbered in the order in which they are listed."""
    seen: Counter[str] = Counter()
    buttons = []
    for place, board in enumerate(choice.boards):
        title = game_names.title(board)
        seen[title] += 1
        label = title if seen[title] == 1 else f"{title} ({seen[title]})"
        buttons.append(Button(label, custom_id(board.id), PRIMARY, row=place // _BUTTONS_A_ROW))
    return buttons
