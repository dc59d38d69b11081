"""Lending a server's time zone to a player who has chosen none."""

from dataclasses import replace

from bot.services.context import Actor, Transaction
from bot.services.daily import reminders
from bot.storage.queries import players


def borrow(tx: Transaction, actor: Actor) -> None:
    """The first zone stays, so that going from server to server does not move the player's day."""
    chosen = players.preferences(tx.db, actor.id)
    if chosen.zone or chosen.borrowed_zone:
        return
    if zone := players.zone_to_borrow(tx.db, actor.id, actor.place.server_id):
        players.save_preferences(tx.db, actor.id, replace(chosen, borrowed_zone=zone))
        reminders.follow_zone(tx, actor.id)
