"""Asking for a time zone with a menu of the time in each."""

from dataclasses import replace

from bot.chat.dispatch.actions import Action
from bot.chat.drawing.menus import Menu
from bot.chat.drawing.reply import Button, Form, Reply
from bot.chat.drawing.text import escape, join_with_dots, lines, relative_time
from bot.game import days
from bot.locales.translation import current_locale, gettext, pgettext, weekday
from bot.services.accounts import cldr_names
from bot.services.accounts.preferences import Settings
from bot.wording.zones import zone_name

ELSEWHERE = "elsewhere"

# A menu holds 25 options, and the last is `ELSEWHERE`. These are real zones, so that summer time
# follows by itself. Where two often show the same time, only one of them has summer time.
ZONES = (
    *("Pacific/Honolulu", "America/Anchorage", "America/Los_Angeles", "America/Denver"),
    *("America/Mexico_City", "America/Chicago", "America/Bogota", "America/New_York"),
    *("America/Caracas", "America/Sao_Paulo", "Europe/London", "Europe/Paris", "Europe/Athens"),
    *("Europe/Moscow", "Asia/Dubai", "Asia/Karachi", "Asia/Kolkata", "Asia/Dhaka", "Asia/Jakarta"),
    *("Asia/Singapore", "Asia/Tokyo", "Australia/Brisbane", "Australia/Sydney", "Pacific/Auckland"),
)


def with_clocks(action: Action, placeholder: str, now: float) -> Menu:
    """Each option has its weekday, because Honolulu and Auckland show much the same time."""
    ordered = sorted(ZONES, key=lambda zone: days.local_time(now, zone).replace(tzinfo=None))
    labels = {zone: join_with_dots(_clock(zone, now), _city(zone)) for zone in ordered}
    return _menu(action, placeholder, labels)


def without_clocks(action: Action, placeholder: str) -> Menu:
    """This is for a message that stays, on which the times would soon be wrong."""
    return _menu(action, placeholder, {zone: _city(zone) for zone in ZONES})


def under_daily(board: Reply, now: float) -> Reply:
    question = gettext("What time is it for you? Tell me, and your daily changes at your midnight.")
    menu = with_clocks(Action.USE_ZONE, pgettext("menu", "Choose your time"), now)
    return replace(board, text=lines(board.text, question), menus=[*board.menus, menu])


def form(action: Action) -> Form:
    return Form(
        action.id(),
        pgettext("title", "Time zone"),
        pgettext("form", "The nearest large city, or your country"),
        placeholder="Adelaide",
    )


def chosen_by_player(chosen: Settings) -> Reply:
    zone, starts_at = chosen.pending_zone or (chosen.zone, None)
    text = lines(
        gettext(
            "Your time zone is **{name}**, where it is {time}.",
            name=escape(zone_name(zone)),
            time=_clock(zone, chosen.now),
        ),
        gettext("The change takes effect {when}.", when=relative_time(starts_at))
        if starts_at
        else None,
        gettext("A daily is waiting for you.") if chosen.daily_is_waiting else None,
    )
    daily = Button(pgettext("button", "Daily"), Action.DAILY.id())
    return Reply(text, buttons=[daily] if chosen.daily_is_waiting else [])


def _menu(action: Action, placeholder: str, labels: dict[str, str]) -> Menu:
    elsewhere = {ELSEWHERE: pgettext("menu", "Somewhere else: type a city")}
    return Menu(action.id(), placeholder, labels | elsewhere)


def _city(zone: str) -> str:
    return cldr_names.city_of(zone, current_locale.get())


def _clock(zone: str, now: float) -> str:
    local = days.local_time(now, zone)
    return gettext(
        "{time} on {weekday}", time=local.strftime("%H:%M"), weekday=weekday(local.weekday())
    )
