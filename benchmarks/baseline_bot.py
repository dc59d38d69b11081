"""The yardstick: a discord.py bot that makes Word Code's calls with fixed text, and no more."""

import os

import discord
from discord import app_commands

client = discord.AutoShardedClient(
    intents=discord.Intents(guilds=True, messages=True), max_messages=None
)
tree = app_commands.CommandTree(client)
boards: dict[int, int] = {}


async def replace_board(interaction: discord.Interaction) -> None:
    sent = await interaction.response.send_message("A board")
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
