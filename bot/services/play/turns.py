"""The limits that keep one player from using up the guesses of a shared game."""

from bot.game.days import MINUTE
from bot.game.messages import Moment
from bot.model.games import Game, Mode
from bot.services import access
from bot.services.context import Actor, Transaction
from bot.services.errors import NotAllowed
from bot.storage.queries import games, servers

IDLE_AFTER = 10 * MINUTE
GAME_CHANNEL_IN_A_ROW = 2
OTHERS_PRESENT_FOR = 2 * MINUTE


def check_turn(tx: Transaction, actor: Actor, game: Game) -> None:
    """Refuse a guess if this player has made too many in a row."""
    if game.mode is not Mode.SHARED or game.server_id is None or not _has_run(game, actor, 1):
        return
    most = servers.load(tx.db, game.server_id).in_a_row
    if most is None and game.in_game_channel:
        _check_others_get_a_turn(tx, actor, game)
    elif most and _has_run(game, actor, most) and tx.is_recent(game.moved_at, IDLE_AFTER):
        when = Moment(game.moved_at + IDLE_AFTER)
        raise NotAllowed(
            "Let someone else guess: this server allows {most} in a row. If nobody does, you can "
            "go again {when}.",
            most=most,
            when=when,
        )


def _check_others_get_a_turn(tx: Transaction, actor: Actor, game: Game) -> None:
    if not _has_run(game, actor, GAME_CHANNEL_IN_A_ROW):
        return
    other_at = games.last_guess_by_others(tx.db, access.channel_of(actor), actor.id)
    if other_at is not None and tx.is_recent(other_at, OTHERS_PRESENT_FOR):
        when = Moment(other_at + OTHERS_PRESENT_FOR)
        raise NotAllowed(
            "Let someone else guess: you have had {most} in a row. If nobody does, you can go "
            "again {when}.",
            most=GAME_CHANNEL_IN_A_ROW,
            when=when,
        )


def _has_run(game: Game, actor: Actor, length: int) -> bool:
    return [author.id for author in game.authors[-length:]] == [actor.id] * length
