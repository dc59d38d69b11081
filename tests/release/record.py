"""Record a release: what it offers, a database that it wrote, and the messages that it sent.

Run `python -m tests.release.record FOLDER` on the released commit. Never record a folder again
with later code, because its worth is that the release itself wrote it.
"""

import asyncio
import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import discord

from tests.harness import open_world
from tests.release import surface

NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy", "Joe", "Kim")


def muted_channel(world, guild):
    """A channel where the bot may only reply, so that cards need Post card and Refresh."""
    denied = discord.PermissionOverwrite(send_messages=False)
    return world.new_channel(guild, overwrites={guild.me: denied})


async def play_story(world):
    """Leave a button of every kind on some message, and return what Discord would remember."""
    await world.wait(seconds=30)  # Ids made from now on differ from those of any new world.
    channel = await world.new_server()
    muted = muted_channel(world, world.guilds[-1])
    players = [world.player(name, channel, manage_guild=name == "Ann") for name in NAMES]
    ann, bob, cat, dan, eve, fay, gus, hal, ivy, joe, kim = players
    forms = []

    await ann.slash("server settings", recap_channel=channel)
    world.draw("crane")
    await ann.daily("slate", "crane")
    await world.wait(hours=34)

    world.draw("mist")
    race = await ann.slash("race")
    for player in players:
        await player.press(race, "Join")
        await player.guess(*(["mist"] if player is ann else ["most", "mist"]))
    await ann.press(race, "Results")
    await ann.slash("leaderboard", board="challenges")
    world.draw("frog")
    await joe.press(await bob.slash("race"), "Join")
    await joe.guess("from")
    await kim.press(await cat.challenge("lamp", opponent=kim), "Accept")
    await kim.guess("limp", "lamp")
    await ann.challenge("snow", opponent=bob, clue="Cold weather")

    await ann.play("wind", "wand", "wind")
    forms.append(await ann.open_form(await ann.play("rain", "area"), "Guess"))
    await ann.slash("hint")
    await ann.slash("giveup")
    await cat.dm.play("planet", "plants")
    world.draw("moist")
    await dan.dm.daily("crane")
    await dan.guess("bolt")
    await dan.slash("board")
    world.draw("rgby")
    await eve.dm.slash("variant", rules="colours")
    board = await eve.dm.guess("rrgg")
    for _ in range(4):
        board = await eve.dm.press(board, board.buttons[0])

    forms.append(await fay.open_form(await fay.slash("challenge"), "Type the word"))
    await gus.dm.say("tree")
    await hal.at(muted).slash("challenge")
    await hal.dm.say("fish")
    prompt = await ivy.at(muted).slash("challenge")
    await ivy.dm.say("bird")
    await ivy.at(muted).press(prompt, "Post card")

    forms.append(await ivy.open_form(await ivy.slash("solve", clues="crane BBBBB"), "Add a row"))
    await ivy.slash("help")
    await ann.slash("server reset", player=bob)
    await kim.slash("privacy delete")
    return {
        "now": world.now().isoformat(),
        "server": world.guilds[-1].id,
        "channel": channel.id,
        "muted_channel": muted.id,
        "players": {
            name: {"id": player.id, "dm": player.dm.channel.id}
            for name, player in zip(NAMES, players, strict=True)
        },
        "forms": {form.modal["custom_id"]: form.modal for form in forms},
        "messages": world.save_messages(),
    }


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        pragmas = [
            f"PRAGMA {name} = {db.execute(f'PRAGMA {name}').fetchone()[0]};"
            for name in ("application_id", "user_version")
        ]
        return "\n".join([*db.iterdump(), *pragmas, ""])


def write_json(path, data):
    path.write_text(json.dumps(data, indent=1, ensure_ascii=False) + "\n", "utf-8")


async def record(folder, database):
    async with open_world(database) as world:
        write_json(folder / "discord.json", await play_story(world))
        offered = {
            "discord": surface.discord_commands(world),
            "command_line": surface.command_line(),
            "settings": surface.settings(),
            "metrics": surface.metrics(world),
            "stored_rules": surface.stored_rules(),
            "python": surface.python_names(),
        }
    write_json(folder / "surface.json", offered)
    (folder / "database.sql").write_text(dump(database), "utf-8")


if __name__ == "__main__":
    destination = Path(sys.argv[1])
    destination.mkdir()
    with TemporaryDirectory() as scratch:
        asyncio.run(record(destination, Path(scratch) / "release.db"))
