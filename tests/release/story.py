"""The games that a release plays while it is recorded.

The tests name games and challenges by their numbers, so add new ones only at the end of the story.
"""

from unittest.mock import patch

import discord

from tests.release import page_story

NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy", "Joe", "Kim")
MANAGERS = ("Ann", "Lea", "Pam", "Sue", "Val", "Abe")

# Each further server has these channels, and these players in the first of them.
SERVERS = (
    (("lounge", "rounds", "recaps", "results"), ("Lea", "Mia", "Ned", "Oli")),
    (("stopped",), ("Pam", "Rex")),
    (("classroom", "german"), ("Sue", "Tom", "Uma")),
    (("lobby",), ("Val", "Wes", "Xia", "Yan", "Zoe")),
)
WORDLE_RESULT = "Wordle 1,661 2/6\n\n⬛🟨⬛⬛⬛\n🟩🟩🟩🟩🟩"
BIOLOGY = b"word,clue\nosmosis,How water crosses a membrane\nzymase,An enzyme in yeast"


def muted_channel(world, guild):
    """A channel where the bot may only reply, so that cards need Post card and Refresh."""
    denied = discord.PermissionOverwrite(send_messages=False)
    return world.new_channel(guild, overwrites={guild.me: denied})


def new_player(world, name, channel, id=None):
    manages = name in MANAGERS
    moderates = {"manage_messages": True} if name == "Val" else {}
    return world.player(name, channel, id=id, manage_guild=manages, **moderates)


async def play_story(world):
    """Leave a button of every kind on some message, and return what Discord would remember."""
    # The story runs from a Sunday into a Monday, so that a week ends and its winners are posted.
    await world.wait(days=3)
    await world.wait(seconds=30)  # Ids made from now on differ from those of any new world.
    channel = await world.new_server()
    server = world.guilds[-1]
    muted = muted_channel(world, server)
    players = [new_player(world, name, channel) for name in NAMES]
    saved = {
        "server": server.id,
        "channel": channel.id,
        "muted_channel": muted.id,
        "players": _ids(NAMES, players),
        "more_servers": [],
    }
    forms = await _first_server(world, channel, muted, players)

    chapters = (_channels, _stopped_recaps, _words, _welcome_and_moderation)
    for chapter, (channel_names, names) in zip(chapters, SERVERS, strict=True):
        channels = [await world.new_server()]
        server = world.guilds[-1]
        channels += [world.new_channel(server) for _ in channel_names[1:]]
        players = [new_player(world, name, channels[0]) for name in names]
        forms += await chapter(world, *channels, *players) or []
        named = dict(zip(channel_names, channels, strict=True))
        saved["more_servers"].append(_server_ids(server, named, names, players))

    school = await world.new_server()
    server = world.guilds[-1]
    named = {
        "games": world.new_channel(server),
        "arena": world.new_channel(server),
        "quiet": muted_channel(world, server),
    }
    players = [new_player(world, name, school) for name in page_story.NAMES]
    saved["page"] = await page_story.play_with_page(world, **named, players=players)
    ids = _server_ids(server, {"school": school} | named, page_story.NAMES, players)
    saved["more_servers"].append(ids | {"muted": ["quiet"]})
    return saved | {
        "now": world.now().isoformat(),
        "forms": {form.modal["custom_id"]: form.modal for form in forms},
        "messages": world.save_messages(),
    }


def _server_ids(server, channels, names, players):
    channel_ids = {name: each.id for name, each in channels.items()}
    return {"server": server.id, "channels": channel_ids, "players": _ids(names, players)}


def _ids(names, players):
    return {
        name: {"id": player.id, "dm": player.dm.channel.id}
        for name, player in zip(names, players, strict=True)
    }


async def _first_server(world, channel, muted, players):
    """Every release has played this part, and 9ca2af0 played no other."""
    ann, bob, cat, dan, eve, fay, gus, hal, ivy, joe, kim = players
    forms = []

    await ann.slash("server settings", recap_channel=channel)
    world.draw("crane")
    await ann.daily("slate", "crane")
    await gus.slash("settings", reminder="9")
    await world.wait(hours=24)
    await world.wait(hours=10)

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
    await world.wait(minutes=11)  # After a pause, the bot asks which game is meant.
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
    await ivy.press(await ivy.slash("help"), "Other games")
    await ann.slash("server reset", player=bob)
    await kim.slash("privacy delete")
    return forms


async def _channels(world, lounge, rounds, recaps, results, lea, mia, ned, oli):
    """A server with a channel of each kind, a ban and blocked words."""
    await lea.slash("server settings", recap_channel=recaps, results_channel=results)
    await lea.slash("server block", word="bread toast")
    await lea.slash("server ban", player=oli)
    await ned.at(results).post(WORDLE_RESULT)
    await mia.daily("moist")
    await ned.press(world.public(recaps)[-1], "Hide my grid")
    world.draw("brave")
    await lea.at(rounds).slash("server channel", game=True, length=5, guesses=6)
    await mia.at(rounds).post("crane")
    await lea.slash("leaderboard", board="daily")


async def _stopped_recaps(world, stopped, pam, rex):
    """A server that chose a recap channel and then stopped its recaps."""
    await pam.slash("server settings", recap_channel=stopped)
    await rex.daily("moist")
    await pam.slash("server settings", stop_recap=True)


async def _words(world, classroom, german, sue, tom, uma):
    """A server with a word list and a game in German, and a player with several boards."""
    added = await sue.slash("list add", name="Biology", file=("words.csv", BIOLOGY))
    if "Save" in added.buttons:
        await sue.press(added, "Save")
    world.draw("osmosis")
    await tom.slash("play", list="Biology")
    await tom.guess("process")
    await sue.at(german).play("grüße", "schön", language="de")
    world.draw("ghost", "plant", "bread", "lunch")
    await uma.dm.slash("variant", rules="quad")
    await uma.dm.guess("ghost")
    return [await sue.member.slash(classroom, "list add", name="Names", language="es")]


async def _welcome_and_moderation(world, lobby, val, wes, xia, yan, zoe):
    """A Spanish server that has just added the bot, where several questions wait for an answer."""
    guild = world.bot.get_guild(world.guild_of(lobby))
    with (
        patch.object(guild, "preferred_locale", discord.Locale.spain_spanish),
        patch.object(guild, "features", ["COMMUNITY"]),
    ):
        with world.env._bot_scope():
            world.bot.dispatch("guild_join", guild)
        await world.env.settle(idle=0.0005)
    with world.locale("fr"):
        await zoe.slash("help")

    card = await wes.challenge("rain")
    await val.press(card, "Accept")
    await val.press(card, "See secret")
    await xia.press(await wes.challenge("wind", opponent=xia), "Block challenger")
    await wes.challenge("gold", opponent=zoe)
    await xia.fill(await xia.slash("challenge"), "Type the word", "zelda")
    await yan.dm.play("plant", "crane")
    await yan.slash("solve", clues="crane BBGGB")
