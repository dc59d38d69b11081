"""Recording Wordle results. On the simulator's first day, 2026-01-01, Wordle is at 1,657."""

import pytest

from bot.services.scores.wordle_results import WORDLE_APP

TWO = "Wordle 1,657 2/6*\n\n⬛🟨⬛⬛⬛\n🟩🟩🟩🟩🟩"
ONE = "Wordle 1,657 1/6\n\n🟩🟩🟩🟩🟩"
MENU = "Record result"


async def wordle_board(player):
    return await player.slash("leaderboard", board="wordle")


async def test_the_menu_credits_the_author_and_the_first_result_stands(ann, bob):
    assert "Recorded Wordle 1,657 for **Ann**: 2/6" in await bob.menu(MENU, await ann.post(TWO))
    assert "2/6\\*. The first result stands" in await ann.menu(MENU, await ann.post(ONE))
    assert "**Ann** · 11 points · won 1/1" in await wordle_board(bob)
    assert "Nobody is on this board" in await ann.slash("leaderboard", board="games")
    stats = await ann.slash("stats")
    assert "No games finished" in stats
    assert "(self-reported)\nPlayed **1**" in stats


async def test_a_refusal_gives_the_reason(ann):
    assert "isn't out yet" in await ann.menu(MENU, await ann.post(ONE.replace("657", "659")))
    assert "no Wordle result" in await ann.menu(MENU, await ann.post("good morning"))


async def test_a_dm_or_a_mention_records_and_costs_no_turn(world, ann, bob):
    await ann.dm.play("rain")
    assert "Recorded Wordle 1,657" in await ann.dm.say(TWO)
    assert "10 guesses left" in await ann.dm.slash("board")
    assert await bob.say(ONE) is None
    assert "for **Bob**: 1/6" in await bob.say(f"<@{world.bot.user.id}> {ONE}")
    assert "Ann" not in await wordle_board(bob)


async def test_the_apps_recap_counts_for_the_day_before_and_only_from_the_app(
    world, ann, bob, cat, admin
):
    text = (
        "**Your group is on a 3 day streak!** 🔥 Here are yesterday's results:\n"
        f"👑 4/6: <@{ann.id}> @Some Body\nX/6: <@{bob.id}>"
    )
    assert "no Wordle result" in await cat.menu(MENU, await cat.post(text))
    assert "official" in await cat.menu(MENU, await world.player("Wordle", bot=True).post(text))

    await admin.slash("server settings", timezone="Chicago")
    app = world.player("Wordle", bot=True, id=WORDLE_APP)
    reply = await cat.menu(MENU, await app.post(text))
    assert "2 results for Wordle 1,655" in reply
    assert "not mentions: Some Body" in reply
    assert "**Ann** · 9 points" in await wordle_board(cat)


@pytest.mark.bot(read_messages=True)
async def test_results_in_chosen_channels_are_recorded_with_a_reaction(world, ann, bob, admin):
    await admin.slash("server settings", results_channel=world.channel)
    assert (await ann.post(TWO)).reactions == ["✅"]
    assert (await ann.post(ONE)).reactions == ["⚠️"]
    assert (await ann.post("I love wordle")).reactions == []
    assert (await bob.at(world.new_channel()).post(ONE)).reactions == []
    await admin.slash("server settings", stop_results=world.channel)
    assert (await bob.post(ONE)).reactions == []
    assert "ranked **1** of 1" in await wordle_board(ann)


@pytest.mark.bot(read_messages=True)
async def test_import_reads_history_and_the_oldest_result_stands(world, ann, bob, admin):
    for text in (TWO, "nice", ONE):
        await ann.post(text)
    await bob.post(ONE.replace("1/6", "7/6"))
    assert "First choose that channel" in await admin.slash("server import")
    await admin.slash("server settings", results_channel=world.channel)
    for _ in range(2):
        done = await admin.slash("server import")
        assert "Found 1 result" in done
        assert "refused 2 results" in done
        assert "**Ann** · 11 points · won 1/1" in await wordle_board(ann)


async def test_import_names_the_setting_that_it_needs(admin):
    assert "turns on Message Content" in await admin.slash("server import")
