"""What a game channel shows, and the replies to `/server channel`."""

from bot.chat.drawing.renderers.theme import TileSet
from bot.chat.drawing.reply import Reply
from bot.chat.drawing.text import escape, join_with_dots, lines
from bot.chat.help.ways_to_guess import WayToGuess, describe
from bot.chat.play import board as board_screens
from bot.chat.play.game_names import rules_line
from bot.locales.translation import gettext, ngettext
from bot.services.channels.rounds import PAUSE
from bot.services.channels.setup import ChannelSetup
from bot.services.play.boards import Board


def board(
    shown: Board, tiles: TileSet, note: str | None, way: WayToGuess, *, as_picture: bool
) -> Reply:
    """A shared board, which also says how to play there until the first guess.

    That guess replaces the board, so the small print never piles up in the channel's history.
    """
    if shown.open and not shown.rows:
        rounds = f" {_about_rounds()}" if shown.in_game_channel else ""
        note = lines(note, f"-# {describe(way)}{rounds}")
    return board_screens.public(shown, tiles, note, as_picture=as_picture)


def acknowledgement(shown: Board) -> Reply:
    """A command must be answered, although the board itself goes out as a plain message."""
    return Reply(
        gettext("The board is in the channel.") if shown.open else gettext("The round is over.")
    )


def stopped() -> Reply:
    return Reply(
        gettext("This is no longer a game channel. No more rounds will start by themselves.")
    )


def has_own_rules() -> Reply:
    return Reply(
        gettext(
            "This game channel has its own rules, so I left out your options. "
            "For a game of your own, add `private:True` to `/play`, or use a DM."
        )
    )


def set_up(setup: ChannelSetup, *, reads_chat: bool) -> Reply:
    channel = f"<#{setup.channel_id}>"
    if setup.rules is None:
        return Reply(
            lines(
                gettext("{channel} is no longer a game channel.", channel=channel),
                gettext("Its open game can still be finished with `/guess`.")
                if setup.game_goes_on
                else "",
                gettext(
                    "This server is quiet outside its game channels and now has none, so nobody "
                    "can start a public game. `/server settings` changes that."
                )
                if setup.quiet_everywhere
                else None,
            )
        )
    return Reply(
        lines(
            gettext("{channel} is a game channel.", channel=channel),
            join_with_dots(gettext(setup.rules.title), rules_line(setup.rules, for_rounds=True)),
            gettext(
                "Its words come from the list **{name}**. "
                "To go back to my own words, choose a `language`.",
                name=escape(setup.list_name),
            )
            if setup.list_name
            else None,
            gettext("It no longer uses a list.") if setup.dropped_list else None,
            gettext("The game that is open there goes on as it began.")
            if setup.game_goes_on
            else "",
            gettext("Players guess by typing a word there.")
            if reads_chat
            else gettext(
                "Players guess by replying to the board, or by mentioning me with their word. "
                "They can just type it once this bot's operator turns on Message Content."
            ),
        )
    )


def _about_rounds() -> str:
    return ngettext(
        "In a game channel, a new round starts {count} second after each one ends.",
        "In a game channel, a new round starts {count} seconds after each one ends.",
        PAUSE,
    )
