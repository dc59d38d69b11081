"""A minimal discord.py bot, used to test the loopback server itself."""

import io
import os

import discord
from discord import app_commands, ui

client = discord.AutoShardedClient(intents=discord.Intents.default())
tree = app_commands.CommandTree(client)
server = app_commands.Group(
    name="server", description="-", default_permissions=discord.Permissions(manage_guild=True)
)
tree.add_command(server)


def board(text):
    view = ui.LayoutView()
    button = ui.Button(label="Guess", custom_id="guess")
    view.add_item(ui.Container(ui.TextDisplay(text), ui.ActionRow(button)))
    view.stop()
    return view


async def outcome(call):
    try:
        await call
    except discord.HTTPException as error:
        return str(error.code)
    return "done"


@client.event
async def setup_hook():
    await tree.sync()


@client.event
async def on_message(message):
    if message.content and not message.author.bot:
        await message.add_reaction("👍")
        await message.reply(message.content.upper())


@client.event
async def on_interaction(interaction):
    if interaction.type is discord.InteractionType.component:
        form = ui.Modal(title="Guess", custom_id="form")
        form.add_item(ui.Label(text="Word", component=ui.TextInput(custom_id="word")))
        form.stop()
        await interaction.response.send_modal(form)
    elif interaction.type is discord.InteractionType.modal_submit:
        word = interaction.data["components"][0]["component"]["value"]
        await interaction.response.edit_message(view=board(word.upper()))


@tree.command()
@app_commands.allowed_installs(guilds=True, users=True)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
async def play(interaction, text: str = "A new game"):
    await interaction.response.send_message(view=board(text))


@play.autocomplete("text")
async def complete_text(interaction, typed):
    return [app_commands.Choice(name=f"{typed}in", value=f"{typed}in")]


@tree.command()
@app_commands.allowed_installs(guilds=True, users=True)
async def post(interaction, text: str, to: discord.User | None = None):
    await interaction.response.send_message(await outcome((to or interaction.channel).send(text)))


@server.command()
async def export(interaction):
    await interaction.response.defer(ephemeral=True)
    await client.create_application_emoji(name="tile", image=b"\x89PNG\r\n\x1a\n")
    names = [emoji.name for emoji in await client.fetch_application_emojis()]
    await interaction.followup.send(names[0], file=discord.File(io.BytesIO(b"{}"), "data.json"))


@tree.context_menu(name="Tidy")
async def tidy(interaction, message: discord.Message):
    await interaction.response.defer()
    seen = [older.id async for older in interaction.channel.history()]
    outcomes = [await outcome(message.delete()), await outcome(message.delete())]
    await interaction.edit_original_response(content=f"{message.id in seen} {outcomes}")


def main():
    client.run(os.environ["DISCORD_TOKEN"])
