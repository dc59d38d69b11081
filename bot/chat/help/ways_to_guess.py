"""Which way of guessing works in a place, and the sentence that says so."""

from enum import Enum, auto

from bot.locales.translation import gettext
from bot.services.context import Place


class WayToGuess(Enum):
    """The easiest way that works. The `Guess` button and `/guess` work everywhere."""

    TYPE_IN_DM = auto()
    TYPE_IN_CHANNEL = auto()
    REPLY = auto()
    MENTION = auto()
    COMMAND = auto()


def in_channel(*, is_game_channel: bool, reads_chat: bool) -> WayToGuess:
    """This is for a server's channel in which the bot can post."""
    if not is_game_channel:
        return WayToGuess.MENTION
    return WayToGuess.TYPE_IN_CHANNEL if reads_chat else WayToGuess.REPLY


def in_place(place: Place, *, is_game_channel: bool, reads_chat: bool) -> WayToGuess:
    if place.dm:
        return WayToGuess.TYPE_IN_DM
    if not place.reachable:
        return WayToGuess.COMMAND
    return in_channel(is_game_channel=is_game_channel, reads_chat=reads_chat)


def describe(way: WayToGuess) -> str:
    match way:
        case WayToGuess.TYPE_IN_DM:
            return gettext("Just type your guesses here.")
        case WayToGuess.TYPE_IN_CHANNEL:
            return gettext("Type your guess in this channel, with nothing else in the message.")
        case WayToGuess.REPLY:
            return gettext("To guess, reply to this board, or mention me with your guess.")
        case WayToGuess.MENTION:
            # Translators: `Guess` is the label of a button, so translate it as you did there.
            return gettext("To guess, press `Guess`, use `/guess`, or mention me with your guess.")
        case WayToGuess.COMMAND:
            # Translators: `Guess` is the label of a button, so translate it as you did there.
            return gettext("To guess, press `Guess` or use `/guess`.")
