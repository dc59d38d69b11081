"""The controls under a server's settings, which set it up in a few taps."""

from dataclasses import replace

from bot.chat.accounts import languages, zone_menu
from bot.chat.dispatch.actions import Action
from bot.chat.drawing.menus import ChannelMenu, Menu
from bot.chat.drawing.reply import PRIMARY, Button, Reply
from bot.locales.translation import pgettext
from bot.services.accounts.server_settings import ServerSettings


def with_controls(
    settings: Reply, chosen: ServerSettings, here: int, note: str | None, locale: str
) -> Reply:
    """Four menus leave one row, which holds five buttons. `locale` is the manager's own."""
    server = chosen.server
    offered = (
        (
            here not in chosen.game_channels,
            pgettext("button", "Make this a game channel"),
            Action.SET_GAME_CHANNEL.id(here),
        ),
        (
            here != server.recap_channel_id,
            pgettext("button", "Post recaps here"),
            Action.SET_RECAP_CHANNEL.id(here),
        ),
    )
    shortcuts = [
        Button(label, custom_id, PRIMARY) for wanted, label, custom_id in offered if wanted
    ]
    switches = [
        Button(
            pgettext("button", "Reply anywhere")
            if server.quiet_elsewhere
            else pgettext("button", "Be quiet elsewhere"),
            Action.SET_QUIET.id(int(not server.quiet_elsewhere)),
        ),
        Button(
            pgettext("button", "Allow rude words")
            if server.family_friendly
            else pgettext("button", "Be family friendly"),
            Action.SET_FAMILY_FRIENDLY.id(int(not server.family_friendly)),
        ),
    ]
    offer = languages.offer(locale, server.language, Action.SET_LANGUAGE)
    buttons = [each._replace(row=0) for each in (*offer, *shortcuts, *switches)]
    menus: list[Menu | ChannelMenu] = [
        languages.menu(locale, with_any=True),
        zone_menu.with_clocks(
            Action.SET_ZONE, pgettext("menu", "Choose the time zone"), chosen.now
        ),
        ChannelMenu(Action.SET_GAME_CHANNEL.id(), pgettext("menu", "Choose a game channel")),
        ChannelMenu(Action.SET_RECAP_CHANNEL.id(), pgettext("menu", "Choose the recap channel")),
    ]
    return replace(settings, text=note, menus=menus, buttons=buttons)
