"""Discord shows the whole of every message about the largest match."""

import pytest

from bot.chat.challenges.standings import MAX_LISTED
from bot.chat.drawing.reply import MAX_DESCRIPTION
from bot.chat.drawing.text import MAX_NODES, markdown_nodes, size
from bot.services.matches.limits import BREAK_LASTS, MOST_PLAYERS

pytestmark = pytest.mark.slow

CLUE = "🎉" * 3 + "x*" * 48


def assert_not_cut(seen):
    description = seen.message.embeds[0].description
    assert size(description) <= MAX_DESCRIPTION and markdown_nodes(description) <= MAX_NODES


async def test_fifty_players_with_the_worst_names_in_every_phase(world):
    host = world.player("🎉" * 32, manage_guild=True, manage_messages=True)
    await host.add_list("Week 1", f"planet,{CLUE}\nstream,{CLUE}")
    starter, *others = everyone = [
        world.player(("🎉*" if number % 2 else "*") * 15 + f"{number:02}")
        for number in range(MOST_PLAYERS)
    ]
    world.draw("planet", "stream")
    card = await starter.slash("match", rounds=2, list="Week 1")
    for player in others:
        await player.press(card, "Join")
    assert "which is the limit" in await host.press(card, "Join")
    await world.wait(seconds=3)
    assert "50 players" in card
    assert_not_cut(card)
    menus = (await host.press(card, "Manage")).stored.components[:2]
    assert [len(row["components"][0]["options"]) for row in menus] == [25, 25]

    await starter.press(card, "Start")
    await world.wait(seconds=8)
    assert all("Round 1 of 2" in player.sees()[-1] for player in everyone)
    for player in others:
        await player.guess("planet")
    await world.wait(seconds=3)
    assert card.text.count("🟩" * 6) == MAX_LISTED and "and 35 more players" in card
    assert_not_cut(card)
    await starter.guess("planet")
    await world.wait(seconds=3)
    assert "You are in place **50** of 50" in starter.sees()[-1]
    assert_not_cut(card)

    await world.wait(seconds=BREAK_LASTS)
    await host.press(await host.press(card, "Manage"), "End the match")
    await world.wait(seconds=3)
    assert "Rematch" in card.buttons
    for seen in world.public():
        assert_not_cut(seen)
