"""A player's own settings."""

from dataclasses import dataclass, replace

from bot.services.accounts import zones
from bot.services.context import Actor, Transaction
from bot.services.daily import calendar
from bot.storage.queries import players


@dataclass(frozen=True)
class Settings:
    theme: str
    challengeable: bool
    zone: str
    pending_zone: tuple[str, float] | None
    """The zone that the player has changed to, and when it takes effect, until it does."""
    now: float
    can_correct_zone: bool


def current(tx: Transaction, actor: Actor) -> Settings:
    chosen = players.preferences(tx.db, actor.id)
    zone = calendar.zone_in_force(chosen, tx.now)
    pending_zone = (chosen.zone, chosen.zone_from) if chosen.zone and chosen.zone != zone else None
    can_correct = calendar.can_correct_zone(tx, actor.id, chosen)
    return Settings(
        chosen.theme, bool(chosen.challengeable), zone, pending_zone, tx.now, can_correct
    )


def change(
    tx: Transaction, actor: Actor, theme: str | None, zone: str | None, challengeable: bool | None
) -> Settings:
    chosen = players.preferences(tx.db, actor.id)
    if theme is not None:
        chosen = replace(chosen, theme=theme)
    if challengeable is not None:
        chosen = replace(chosen, challengeable=challengeable)
    if zone is not None and calendar.can_correct_zone(tx, actor.id, chosen):
        chosen = replace(chosen, zone=zones.read_zone(zone))
    elif zone is not None:
        chosen = calendar.with_zone(chosen, zones.read_zone(zone), tx.now)
    players.save_preferences(tx.db, actor.id, chosen)
    return current(tx, actor)
