"""The ways in which a request can be wrong."""


class Refusal(Exception):
    """A request that changes nothing. Its message says why, and is safe to show the asker."""


class NotACode(Refusal):
    """The text is not one word, or one row of pegs."""


class WrongLength(Refusal):
    pass


class Unlisted(Refusal):
    pass


class AlreadyGuessed(Refusal):
    pass


class BreaksHardMode(Refusal):
    pass


class GameOver(Refusal):
    pass


class BadOption(Refusal):
    """An option that these rules do not have, or a value that they do not allow."""
