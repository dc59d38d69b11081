"""A minimal discord.py bot to compare against.

It makes the same Discord calls as Word Code, but with fixed replies and no game or database.
"""

import os
import sys
from functools import cache
from typing import Any

import discord
from discord import app_commands

from bot.chat.drawing.pictures.tiles import tiles_of
from bot.chat.play.board import public
from bot.game.language import ENGLISH
from bot.game.marks import Row
from bot.game.rules import Rules
from bot.model.games import Mode, Status
from bot.services.play.boards import Board

client = discord.AutoShardedClient(
    intents=discord.Intents(guilds=True, messages=True), max_messages=None
)
tree = app_commands.CommandTree(client)
boards: dict[int, int] = {}


@cache
def fixed_reply() -> dict[str, Any]:
    """Return one line of text, or a half-played board if the bot was started with `board`."""
    if "board" not in sys.argv:
        return {"content": "A board"}
    rows, names = (Row("area", "YYBB"),) * 5, ("Player 10",) * 5
    half = Board(
        1,
        Mode.SHARED,
        Status.OPEN,
        Rules(),
        rows,
        names,
        "",
        None,
        assisted=False,
        theme="standard",
    )
    tiles = {tile: f"<:{name}:{10**18}>" for name, tile in tiles_of(ENGLISH).items()}
    return public(half, tiles).to_send()


async def replace_board(interaction: discord.Interaction) -> None:
    sent = await interaction.response.send_message(**fixed_reply())
    assert interaction.channel_id and sent.message_id
    old, boards[interaction.channel_id] = boards.get(interaction.channel_id), sent.message_id
    if old is not None:
        channel = client.get_partial_messageable(interaction.channel_id)
        await channel.get_partial_message(old).delete()


@tree.command()
async def play(interaction: discord.Interaction) -> None:
    boards.pop(interaction.channel_id or 0, None)
    await replace_board(interaction)


@tree.command()
async def guess(interaction: discord.Interaction, word: str) -> None:
    await replace_board(interaction)


@client.event
async def setup_hook() -> None:
    await tree.sync()


def main() -> None:
    client.run(os.environ["DISCORD_TOKEN"])
