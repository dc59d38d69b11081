"""Ordinary messages in a server. They go to that channel's shared game, and to no other."""

from bot.game.errors import NextStep
from bot.services import access
from bot.services.context import Actor, Transaction
from bot.services.errors import NoGame
from bot.services.lists import lexicons
from bot.services.play import guessing
from bot.services.play.boards import Board
from bot.storage.queries import game_channels, games


def is_guess(tx: Transaction, actor: Actor, text: str, *, to_bot: bool) -> bool:
    """Whether a message is a guess. This only reads, so chat costs no write.

    A message that is addressed to the bot is a guess in any channel. Between two rounds of a game
    channel nothing is, and neither is anything from a banned player.
    """
    channel_id = access.channel_of(actor)
    if access.is_banned(tx, actor.place.server_id, actor.id):
        return False
    game = games.open_in(tx.db, channel_id)
    if game is None:
        return to_bot and game_channels.rules_of(tx.db, channel_id) is None
    rules = game.play.rules
    return to_bot or (
        game.in_game_channel and rules.is_bare_guess(text, lexicons.of_rules(tx, rules))
    )


def guess(tx: Transaction, actor: Actor, text: str) -> Board | None:
    """Returns None if the round ended while the word was on its way."""
    channel_id = access.channel_of(actor)
    if game := games.open_in(tx.db, channel_id):
        return guessing.play_move(tx, actor, game, text)
    if game_channels.rules_of(tx.db, channel_id) is None:
        raise NoGame("No shared game is open in this channel.", next_step=NextStep.START_GAME)
    return None
