"""The errors that refuse a player's request."""

from bot.game.messages import Message


class Refusal(Exception):
    """The request was refused and changed nothing. The message says why, and is safe to show.

    It takes a `Message`, or the arguments for one. `str()` gives the sentence in English.
    """

    def __init__(self, message: str | Message = "", /, **values: object) -> None:
        self.message = Message(message, **values) if isinstance(message, str) else message
        super().__init__(str(self.message))


class NotACode(Refusal):
    """The text cannot be read as one word or one row of pegs."""


class WrongLength(Refusal):
    """The code has too many or too few letters or pegs."""


class Unlisted(Refusal):
    """The code is not one that this game accepts."""


class AlreadyGuessed(Refusal):
    """The code was already played in this game."""


class BreaksHardMode(Refusal):
    """The guess does not reuse the revealed letters as hard mode requires."""


class GameOver(Refusal):
    """The game has ended, so it takes no more guesses."""


class BadOption(Refusal):
    """These rules do not have that option, or do not allow that value for it."""
