"""Keeping a player out of one server's games and off its boards. Their points are kept."""

from bot.game.messages import Plural
from bot.model.events import BansChanged
from bot.services.access import managed_server_id
from bot.services.challenges import moderation
from bot.services.context import Actor, Transaction
from bot.services.errors import NotAllowed, TooMany
from bot.services.matches.players import remove_banned
from bot.services.revisions import revise_daily_cards
from bot.storage.queries import bans, champions, servers

MAX_BANS = 1000


def ban(tx: Transaction, actor: Actor, player_id: int) -> None:
    server_id = managed_server_id(actor)
    servers.lock(tx.db, server_id)
    if not bans.add(tx.db, server_id, player_id):
        raise NotAllowed("That player is already banned from this server's games.")
    if bans.count(tx.db, server_id) > MAX_BANS:
        raise TooMany(
            Plural(
                "A server can ban {count} player. Unban someone first.",
                "A server can ban {count} players. Unban someone first.",
                MAX_BANS,
            )
        )
    revise_daily_cards(tx, server_id)
    tx.record(BansChanged(server_id))
    champions.take_from(tx.db, player_id, server_id)
    moderation.remove_player(tx, server_id, player_id)
    remove_banned(tx, server_id, player_id)


def unban(tx: Transaction, actor: Actor, player_id: int) -> None:
    if not bans.remove(tx.db, managed_server_id(actor), player_id):
        raise NotAllowed("That player is not banned from this server's games.")
    revise_daily_cards(tx, managed_server_id(actor))
    tx.record(BansChanged(managed_server_id(actor)))
