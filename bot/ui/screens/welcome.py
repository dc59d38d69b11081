"""The one message that the bot posts when it joins a server."""

from bot.ui.dispatch.actions import Action
from bot.ui.reply import PRIMARY, Button, Reply
from bot.ui.screens import languages
from bot.ui.text import lines


def welcome(locale: str) -> Reply:
    """This is plain text, so that it needs no permission but Send Messages."""
    return Reply(
        lines(
            "Hello! I'm **Word Code**, a game of finding the secret word.",
            "- **Play** starts a game here that anyone can join.",
            "- **Daily** is today's word, with one try for each player.",
            "- **Challenge** lets you set a word for your friends.",
            "- **Set up** lets a manager make a game channel, where people just type their words.",
            "`/help` explains the rest.",
        ),
        buttons=[
            Button("Play", Action.PLAY.id(), PRIMARY),
            Button("Daily", Action.DAILY.id()),
            Button("Challenge", Action.CHALLENGE.id()),
            Button("Set up", Action.SET_UP.id()),
            *languages.offer(locale, None, Action.SET_LANGUAGE),
        ],
    )
