"""The refusals that use cases share. The rules of play have their own in `bot.game.errors`."""

from bot.game.errors import Refusal


class Busy(Refusal):
    pass


class NoGame(Refusal):
    pass


class NotAllowed(Refusal):
    pass


class TooMany(Refusal):
    pass
