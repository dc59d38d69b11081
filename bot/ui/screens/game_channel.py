"""What a game channel shows, and the replies to `/server channel`."""

from bot.services.channels.rounds import PAUSE
from bot.services.channels.setup import ChannelSetup
from bot.services.play.boards import Board
from bot.ui.renderers.theme import TileSet
from bot.ui.reply import Reply
from bot.ui.screens import board as board_screens
from bot.ui.text import escape, join_with_dots, lines


def board(
    shown: Board, tiles: TileSet, reads_chat: bool, note: str | None, as_picture: bool
) -> Reply:
    """A shared board, which in a game channel also says how to guess there."""
    if shown.in_game_channel:
        note = lines(note, f"-# {_how_to_play(shown, reads_chat)}")
    return board_screens.public(shown, tiles, note, as_picture)


def acknowledgement(shown: Board) -> Reply:
    """A command must be answered, although the board itself goes out as a plain message."""
    return Reply("The board is in the channel." if shown.open else "The round is over.")


def has_own_rules() -> Reply:
    return Reply(
        "This game channel has its own rules, so I left out your options. "
        "For a game of your own, add `private:True` to `/play`, or use a DM."
    )


def set_up(setup: ChannelSetup, reads_chat: bool) -> Reply:
    channel = f"<#{setup.channel_id}>"
    if setup.rules is None:
        return Reply(
            lines(
                f"{channel} is no longer a game channel.",
                "Its open game can still be finished with `/guess`." if setup.game_goes_on else "",
                "This server is quiet outside its game channels and now has none, so nobody can "
                "start a public game. `/server settings` changes that."
                if setup.quiet_everywhere
                else None,
            )
        )
    return Reply(
        lines(
            f"{channel} is a game channel.",
            join_with_dots(
                setup.rules.title, board_screens.rules_line(setup.rules, for_rounds=True)
            ),
            f"Its words come from the list **{escape(setup.list_name)}**. "
            "To go back to my own words, choose a `language`."
            if setup.list_name
            else None,
            "It no longer uses a list." if setup.dropped_list else None,
            "The game that is open there goes on as it began." if setup.game_goes_on else "",
            "Players guess by typing a word there."
            if reads_chat
            else "Players guess by replying to the board, or by mentioning me with their word. "
            "They can just type it once this bot's operator turns on Message Content.",
        )
    )


def _how_to_play(shown: Board, reads_chat: bool) -> str:
    if not shown.open:
        return f"In a game channel, a new round starts {PAUSE} seconds after each one ends."
    if reads_chat:
        return "Type your guess in this channel, with nothing else in the message."
    return "To guess, reply to this board, or mention me with your guess."
