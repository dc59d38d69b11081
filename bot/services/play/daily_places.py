"""Which servers a daily counts in."""

from bot.game import days
from bot.model.games import Game, Mode
from bot.services import access
from bot.services.context import Actor, Transaction
from bot.services.lists import languages
from bot.services.revisions import revise_game
from bot.storage.queries import daily_servers

DAYS_REMEMBERED = 30


def note(tx: Transaction, actor: Actor, game: Game) -> None:
    """Make a daily count in this server, or from a DM, in the servers where its player plays.

    A server counts only the daily in its own language.
    """
    if game.mode is not Mode.DAILY or game.daily is None:
        return
    here, language = actor.place.server_id, game.play.rules.language
    if here is not None:
        daily_servers.set_departed(tx.db, here, actor.id, departed=False)
        counts_here = language == languages.of_server(tx, here)
        if counts_here and daily_servers.add(tx.db, game.id, here, actor.place.channel_id, tx.now):
            revise_game(tx, game)
        return
    since = days.moment_of(days.date_of(game.daily - DAYS_REMEMBERED))
    for server_id in daily_servers.counted_since(tx.db, actor.id, since):
        is_banned = access.is_banned(tx, server_id, actor.id)
        if language == languages.of_server(tx, server_id) and not is_banned:
            daily_servers.add_unconfirmed(tx.db, game.id, server_id, tx.now)
