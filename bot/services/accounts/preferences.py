"""A player's own settings."""

from dataclasses import dataclass, replace

from bot.game.hours import read_hour
from bot.model.events import (
    PlayerChanged,
)
from bot.model.players import Preferences, Reminder
from bot.services import access, calendar
from bot.services.accounts import zones
from bot.services.context import Actor, Transaction
from bot.services.daily import borrowed_zones, reminders
from bot.storage.queries import daily_cards, players
from bot.storage.queries import reminders as stored_reminders


@dataclass(frozen=True)
class Changes:
    """The options of `/settings`. None leaves a setting as it is."""

    theme: str | None = None
    zone: str | None = None
    challengeable: bool | None = None
    reminder: str | None = None
    show_grid: bool | None = None
    language: str | None = None


@dataclass(frozen=True)
class Settings:
    theme: str
    challengeable: bool
    show_grid: bool
    language: str | None
    reminder: Reminder | None
    zone: str
    pending_zone: tuple[str, float] | None
    """The zone that the player has changed to, and when it takes effect, until it does."""
    now: float
    can_correct_zone: bool
    daily_is_waiting: bool = False
    """This is worked out only by `choose_zone`."""


def stored(tx: Transaction, actor: Actor) -> Preferences:
    return players.preferences(tx.db, actor.id)


def current(tx: Transaction, actor: Actor) -> Settings:
    chosen = players.preferences(tx.db, actor.id)
    zone = calendar.zone_in_force(chosen, tx.now)
    is_pending = chosen.zone and chosen.zone != zone
    return Settings(
        theme=chosen.theme,
        challengeable=bool(chosen.challengeable),
        show_grid=bool(chosen.show_grid),
        language=chosen.language,
        reminder=stored_reminders.load(tx.db, actor.id),
        zone=zone,
        pending_zone=(chosen.zone or zone, chosen.zone_from) if is_pending else None,
        now=tx.now,
        can_correct_zone=calendar.can_correct_zone(tx, actor.id, chosen),
    )


def change(tx: Transaction, actor: Actor, changes: Changes) -> Settings:
    borrowed_zones.borrow(tx, actor)
    old = players.preferences(tx.db, actor.id)
    given = {name: value for name, value in vars(changes).items() if value is not None}
    new = replace(old, **{name: given[name] for name in (given.keys() & vars(old)) - {"zone"}})
    if changes.language is not None:
        new = replace(new, language_accepted_at=None)
    if changes.zone is not None and calendar.can_correct_zone(tx, actor.id, old):
        new = replace(new, zone=zones.read_zone(changes.zone))
    elif changes.zone is not None:
        new = calendar.with_zone(new, zones.read_zone(changes.zone), tx.now)
    players.save_preferences(tx.db, actor.id, new)
    if changes.reminder is not None:
        access.check_not_guest(actor)
        reminders.choose_hour(tx, actor.id, read_hour(changes.reminder))
    elif changes.zone is not None:
        reminders.follow_zone(tx, actor.id)
    if new.show_grid != old.show_grid:
        daily_cards.revise_those_of(tx.db, actor.id)
    tx.record(PlayerChanged(actor.id))
    return current(tx, actor)


def choose_zone(tx: Transaction, actor: Actor, text: str) -> Settings:
    """The new zone may already be on the next day, so this also says whether a daily is waiting."""
    settings = change(tx, actor, Changes(zone=text))
    status = calendar.daily_status(tx, actor.id)
    return replace(settings, daily_is_waiting=status.today not in status.scores)
