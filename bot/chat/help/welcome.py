"""The one message that the bot posts when it joins a server."""

from bot.chat.accounts import languages, zone_menu
from bot.chat.dispatch.actions import Action
from bot.chat.drawing.reply import PRIMARY, Button, Reply
from bot.chat.drawing.text import lines
from bot.chat.help.ways_to_guess import WayToGuess, describe
from bot.locales.translation import gettext, pgettext


def welcome(locale: str, *, reads_chat: bool) -> Reply:
    """This is plain text, so that it needs no permission but Send Messages."""
    return Reply(
        lines(
            gettext("Hello! I'm **Word Code**, a game of finding the secret word."),
            "- "
            + gettext("**Play** starts a game here that anyone can join.")
            + " "
            + describe(WayToGuess.MENTION),
            "- " + gettext("**Daily** is today's word, with one try for each player."),
            "- " + gettext("**Challenge** lets you set a word for your friends."),
            "- " + _about_game_channels(reads_chat=reads_chat),
            gettext(
                "The menus set this server's language and time zone. If you don't manage the "
                "server, they set your own."
            ),
            gettext("`/help` explains the rest."),
        ),
        menus=[
            languages.menu(locale),
            zone_menu.without_clocks(Action.SET_ZONE, pgettext("menu", "Choose the time zone")),
        ],
        buttons=[
            Button(pgettext("button", "Play"), Action.PLAY.id(), PRIMARY),
            Button(pgettext("button", "Daily"), Action.DAILY.id()),
            Button(pgettext("button", "Challenge"), Action.CHALLENGE.id()),
            Button(pgettext("button", "Set up"), Action.SET_UP.id()),
            *languages.offer(locale, None, Action.SET_LANGUAGE),
        ],
    )


def _about_game_channels(*, reads_chat: bool) -> str:
    if reads_chat:
        return gettext(
            "**Set up** lets a manager make a game channel, where people just type their words."
        )
    return gettext(
        "**Set up** lets a manager make a game channel, where people reply to the board to guess."
    )
