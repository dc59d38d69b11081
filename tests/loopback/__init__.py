"""A small Discord on 127.0.0.1, for running the real bot process over the wire.

    async with Discord() as discord:
        channel = discord.guild("Club").channel("general")
        ann = discord.user("Ann")
        async with BotProcess(discord, tmp_path) as bot:
            board = await ann.slash(channel, "play", length=4)
            form = await ann.press(board, "Guess")
            await bot.restart()  # kill -9, then start again
            discord.faults.fail("POST */callback", 429)
            reply = await ann.submit(form, "rain")
            assert "RAIN" in reply.text
            await discord.until(lambda: not board.message.buttons)

It follows Discord's documentation, and has not been compared with Discord itself.
"""

from tests.loopback.interactions import Interaction
from tests.loopback.messages import Message
from tests.loopback.places import Channel, Guild
from tests.loopback.players import NotOffered, Player
from tests.loopback.process import BotExited, BotProcess
from tests.loopback.server import Discord

__all__ = [
    "BotExited",
    "BotProcess",
    "Channel",
    "Discord",
    "Guild",
    "Interaction",
    "Message",
    "NotOffered",
    "Player",
]
