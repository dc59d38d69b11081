"""The errors that refuse a player's request."""

from enum import Enum, auto
from typing import NamedTuple

from bot.game.messages import Message


class NextStep(Enum):
    """What a refused player can do instead. Each front end says how, in its own terms."""

    START_GAME = auto()
    START_ANOTHER = auto()
    PLAY_MORE_WORDS = auto()
    START_OR_READ_HELP = auto()
    GUESS_ON_SHARED_BOARD = auto()
    GIVE_UP = auto()
    SET_CHALLENGE = auto()
    RESTART_CHALLENGE = auto()
    LEAVE_OUT_CLUE = auto()
    RACE_HERE = auto()
    RACE_A_FRIEND = auto()
    SEE_STATS = auto()
    RECORD_ORIGINAL = auto()
    DELETE_OWN_DATA = auto()
    MAKE_GAME_CHANNEL = auto()
    ASK_TO_UNBLOCK = auto()
    UNBLOCK_WORDS = auto()
    MEND_LIST = auto()
    REMOVE_LIST = auto()
    CLOSE_HOMEWORK = auto()


class RefusedGuess(NamedTuple):
    text: str
    language: str
    """The code of the game's language."""


class Refusal(Exception):
    """The request was refused and changed nothing. The message says why, and is safe to show.

    It takes a `Message`, or the arguments for one. `str()` gives the sentence in English. The
    sentence names no command or button, because those differ from one front end to another.
    """

    def __init__(
        self, message: str | Message = "", /, *, next_step: NextStep | None = None, **values: object
    ) -> None:
        self.next_step = next_step
        self.guess: RefusedGuess | None = None
        """This is set if a guess was refused because it is no word of the game's language."""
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
