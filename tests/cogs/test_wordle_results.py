"""Wordle results as people post them. The simulator starts on 2026-01-01, at Wordle 1,657."""

import json
from datetime import UTC, datetime

import discord
import pytest

from bot.services.scores.wordle_results import WORDLE_APP
from tests.harness import Seen

pytestmark = pytest.mark.bot(read_messages=True)

MENU = "Record result"
REACTIONS = r".*/reactions/.*"


def result(number=1657, score=1):
    return f"Wordle {number} {score}/6\n🟩🟩🟩🟩🟩"


def recap(streak, players):
    return f"**Your group is on a {streak} day streak!** Here are yesterday's results:\n{players}"


async def board(player):
    return await player.slash("leaderboard", board="wordle", period="all")


async def post_at(world, app, hour, minute, text):
    world.next_id(discord.utils.time_snowflake(datetime(2025, 12, 31, hour, minute, tzinfo=UTC)))
    return await app.post(text)


@pytest.fixture
async def app(world):
    return world.player("Wordle", bot=True, id=WORDLE_APP)


@pytest.fixture(autouse=True)
async def results_channel(world, admin):
    await admin.slash("server settings", results_channel=world.channel)


async def test_a_result_in_a_thread_of_a_results_channel_is_recorded(world, ann):
    assert (await ann.at(await world.new_thread()).post(result())).reactions == ["✅"]


async def test_a_thread_can_be_the_results_channel_until_it_is_deleted(world, ann, bob, admin):
    thread = await world.new_thread()
    await admin.slash("server settings", results_channel=thread, stop_results=world.channel)
    assert (await ann.at(thread).post(result())).reactions == ["✅"]
    assert (await bob.post(result())).reactions == []
    await world.delete_channel(thread)
    assert str(thread.id) not in await admin.slash("server settings")


async def test_the_posts_of_a_forum_are_recorded_and_imported(world, ann, bob, admin):
    forum = world.guilds[0].create_forum_channel("forum")
    await world.wait(seconds=1)
    with world.env._bot_scope():
        await world.bot.get_channel(forum.id).create_thread(name="Today", content="Results")
    await bob.at(forum.threads[-1]).post(result())
    await admin.slash("server settings", results_channel=forum)
    assert (await ann.at(forum.threads[-1]).post(result())).reactions == ["✅"]
    assert "Found 2 results" in await admin.slash("server import", channel=forum)


async def test_a_result_mended_by_an_edit_is_recorded_and_loses_its_warning(ann):
    posted = await ann.post(result(score=2))
    assert posted.reactions == ["⚠️"]
    await ann.member.edit(posted.message, result())
    assert posted.reactions == ["✅"]
    assert "12 points" in await board(ann)


async def test_a_result_mended_in_a_dm_is_recorded(ann):
    await ann.user.edit((await ann.dm.post(result(score=2))).message, result())
    assert "Recorded Wordle 1,657" in ann.dm.sees()[-1]


async def test_a_forwarded_result_is_refused_as_a_forward(world, ann, bob):
    original = await ann.at(world.new_channel()).post(result())
    sent = await bob.member.forward(original.message, world.channel)
    forward = Seen(world, world.channel.id, sent.id)
    assert forward.reactions == ["⚠️"]
    assert "forwarded" in await bob.menu(MENU, forward)
    assert "Nobody is on this board" in await board(bob)


async def test_recaps_on_one_day_are_for_puzzles_that_follow_each_other(world, ann, app):
    first = await post_at(world, app, 8, 0, recap(9, f"3/6: <@{ann.id}>"))
    second = await post_at(world, app, 23, 30, recap(10, f"4/6: <@{ann.id}>"))
    assert "Wordle 1,656 for **Ann**: 4/6" in await ann.menu(MENU, second)
    assert "Wordle 1,655 for **Ann**: 3/6" in await ann.menu(MENU, first)
    assert "won 2/2" in await board(ann)


async def test_a_recap_with_no_winner_is_a_loss_on_the_next_puzzle(world, ann, app):
    await post_at(world, app, 8, 0, recap(9, f"3/6: <@{ann.id}>"))
    await post_at(world, app, 23, 30, f"Nobody got yesterday's Wordle... <@{ann.id}> 🌞")
    assert "won 1/2" in await board(ann)


async def test_the_channel_sees_whom_a_recap_names_without_a_mention(world, ann, app):
    posted = await app.post(recap(9, f"3/6: <@{ann.id}>\n4/6: @Some Body"))
    assert posted.reactions == ["✅", "⚠️"]
    assert "not mentions: Some Body" in world.public()[-1]


async def test_the_apps_share_counts_for_the_player_who_asked_for_it(world, ann, bob, app):
    asker = {"id": str(ann.id), "username": "ann", "global_name": "Ann"}
    asker |= {"discriminator": "0", "avatar": None}
    sent = world.env.backend.create_message(
        world.channel.id,
        app.id,
        components=[{"type": 17, "components": [{"type": 10, "content": result()}]}],
        flags=discord.MessageFlags(components_v2=True).value,
        interaction_metadata={
            "id": "1",
            "type": 2,
            "user": asker,
            "authorizing_integration_owners": {},
        },
    )
    await world.wait(seconds=1)
    assert Seen(world, world.channel.id, sent.id).reactions == ["✅"]
    assert "**Ann** · 12 points" in await board(bob)


async def test_a_result_pasted_again_after_a_reset_stays_off(world, ann, bob, admin):
    await ann.post(result())
    await world.wait(seconds=5)
    await admin.press(await admin.slash("server reset"), "Reset")
    await world.wait(seconds=5)
    assert "stays off the leaderboard" in await ann.menu(MENU, await ann.post(result()))
    assert "stays off the leaderboard" in await ann.menu(MENU, await ann.post(result(1656)))
    await bob.dm.post(result())
    await bob.post(result())
    assert "Ann" not in await board(bob)
    assert "Bob" in await board(bob)


async def test_a_results_channel_is_told_that_a_reset_result_stays_off(world, ann, bob, admin):
    await ann.post(result())
    await world.wait(seconds=5)
    await admin.press(await admin.slash("server reset"), "Reset")
    await world.wait(seconds=5)
    assert "stays off the leaderboard" in (await ann.say(result()) or "")
    assert await bob.say(result()) is None


@pytest.mark.parametrize(("number", "counts"), [(100, False), (1649, False), (1650, True)])
async def test_a_result_earns_points_for_seven_days_after_its_puzzle(ann, number, counts):
    reply = await ann.menu(MENU, await ann.post(result(number)))
    assert ("earns no points" not in reply) == counts
    assert ("12 points" in await board(ann)) == counts


async def test_an_old_message_that_was_posted_in_time_earns_points(world, ann):
    posted = await ann.at(world.new_channel()).post(result())
    await world.wait(days=30)
    await ann.at(world.guilds[0].channels["channel-1"]).menu(MENU, posted)
    assert "12 points" in await board(ann)


@pytest.mark.parametrize(
    ("permission", "name"),
    [("add_reactions", "Add Reactions"), ("read_message_history", "Read Message History")],
)
async def test_settings_name_what_reacting_needs_and_no_reaction_is_tried(
    world, ann, admin, permission, name
):
    denied = discord.PermissionOverwrite(**{permission: False})
    closed = world.new_channel(overwrites={world.guilds[0].me: denied})
    assert name in await admin.slash("server settings", results_channel=closed)

    backend = world.env.backend
    backend.set_overwrite(world.channel.id, backend.get_channel(closed.id).overwrites[0])
    await world.wait(seconds=1)
    await ann.post(result())
    assert world.calls("PUT", REACTIONS) == []
    assert "Ann" in await board(ann)
    assert f"I lack: {name}" in await admin.slash("server settings")


@pytest.mark.parametrize(("code", "others_get"), [(50013, []), (90001, ["✅"])])
async def test_a_refused_reaction_pauses_the_channel_or_only_the_player_who_blocked_the_bot(
    world, ann, bob, code, others_get
):
    world.refuse("PUT", "*", 403, code)
    for _ in range(3):
        await ann.post(result())
    assert len(world.calls("PUT", REACTIONS)) == 1
    assert (await bob.post(result())).reactions == others_get


@pytest.mark.parametrize(
    "quote",
    [
        "> Wordle 1657 1/6\n> \n> 🟩🟩🟩🟩🟩\nWow",
        "> Wordle 1657 1/6\n🟩🟩🟩🟩🟩\nWow",
        "Look\n>>> Wordle 1657 1/6\n\n🟩🟩🟩🟩🟩",
    ],
)
async def test_a_quoted_result_is_not_recorded(ann, quote):
    posted = await ann.post(quote)
    assert posted.reactions == []
    assert "is quoted" in await ann.menu(MENU, posted)
    assert "Nobody is on this board" in await board(ann)


async def test_a_players_own_result_under_a_quoted_one_is_recorded(ann):
    await ann.post("> Wordle 1657 1/6\n> 🟩🟩🟩🟩🟩\nWordle 1657 2/6\n⬛⬛⬛⬛⬛\n🟩🟩🟩🟩🟩")
    assert "11 points" in await board(ann)


@pytest.mark.parametrize("first_in_a_dm", [False, True])
async def test_a_message_records_one_result_however_it_is_edited(world, ann, admin, first_in_a_dm):
    if first_in_a_dm:
        await ann.dm.post(result())
    posted = await ann.post(result())
    await ann.member.edit(posted.message, result(1656))
    assert "already recorded Wordle 1,657" in world.public()[-1]
    await admin.slash("server import")
    assert "won 1/1" in await board(ann)
    exported = json.loads((await (await ann.slash("privacy export")).file())[1])
    assert exported["wordle_messages"][str(posted.id)] == 1657


async def test_a_late_result_says_that_it_earns_nothing_and_adds_no_points_to_stats(ann):
    assert "over 7 days late" in await ann.say(result(1628))
    assert "over 7 days late" in await ann.dm.say(result(1627))
    stats = await ann.slash("stats")
    assert "Points **0**" in stats and "2 results earned no points" in stats
    await ann.post(result())
    stats = await ann.slash("stats")
    assert "Points **12**" in stats and "Some count on no leaderboard" in stats


async def test_a_faulty_result_gets_a_reason_that_is_tidied_away(world, ann):
    posted = await ann.post(result(score=2))
    assert "**Ann**: The rows disagree" in world.public()[-1]
    await world.wait(seconds=10)
    assert world.public()[-1].id == posted.id


async def test_a_second_score_for_a_puzzle_is_told_that_the_first_stands(ann):
    await ann.post(result())
    assert "first result stands" in await ann.say("Wordle 1657 2/6\n⬛⬛⬛⬛⬛\n🟩🟩🟩🟩🟩")


async def test_after_a_deletion_new_results_are_recorded_and_old_ones_stay_gone(
    world, ann, admin, app
):
    old, in_dm = await ann.post(result(1655)), await ann.dm.post(result(1654))
    await app.post(recap(9, f"3/6: <@{ann.id}>"))
    await world.wait(seconds=2)
    await ann.press(await ann.slash("privacy delete"), "Delete")
    await world.wait(seconds=2)

    async def revisit(comment):
        await ann.member.edit(old.message, f"{result(1655)}\n{comment}")
        await ann.user.edit(in_dm.message, f"{result(1654)}\n{comment}")
        await admin.slash("server import")

    await revisit("Easy")
    assert world.sql("SELECT number FROM pasted") == []
    assert not any("deleted" in each for each in world.public())
    assert (await ann.post(result())).reactions == ["✅"]
    await revisit("Very easy")
    assert world.sql("SELECT number FROM pasted") == [(1657,)]


async def test_a_result_that_is_posted_after_a_deletion_can_be_mended(world, ann):
    await ann.press(await ann.slash("privacy delete"), "Delete")
    await world.wait(seconds=2)
    posted = await ann.post(result(score=2))
    await ann.member.edit(posted.message, result())
    assert posted.reactions == ["✅"]


async def test_an_import_that_discord_refuses_says_so_and_can_be_tried_again(world, ann, admin):
    await ann.post(result())
    world.refuse("GET", f"/channels/{world.channel.id}/messages", 403, 50001)
    assert "would not let me read" in await admin.slash("server import")
    await world.wait(minutes=1)
    assert "Found 1 result" in await admin.slash("server import")


@pytest.mark.parametrize(("most", "found"), [(2, "Found 2 results"), (9, "Found 3 results")])
async def test_an_import_reads_page_after_page_up_to_its_limit(
    world, ann, bob, cat, admin, monkeypatch, most, found
):
    monkeypatch.setattr("bot.chat.scores.history_pages.A_PAGE", 2)
    monkeypatch.setattr("bot.chat.scores.history_import.MAX_HISTORY", most)
    for player in (ann, bob, cat):
        await player.post(result())
    assert found in await admin.slash("server import")


async def test_a_recap_of_several_players_gets_a_tick_and_no_notice(world, ann, bob, app):
    posted = await app.post(recap(9, f"3/6: <@{ann.id}>\n4/6: <@{bob.id}>"))
    assert posted.reactions == ["✅"] and world.public()[-1].id == posted.id


async def test_a_long_import_shows_its_progress(world, ann, admin, monkeypatch):
    monkeypatch.setattr("bot.chat.scores.history_import.PROGRESS_EVERY", -1)
    await ann.post(result())
    assert "Found 1 result" in await admin.slash("server import")
    assert len(world.calls("PATCH", "/webhooks/.*")) == 2
