"""`/server check`, and the warnings on the panel."""

import ast
import importlib
import itertools
from pathlib import Path
from unittest.mock import AsyncMock

import discord
import pytest

from bot.chat.accounts import failed_deliveries
from bot.chat.delivery.once import NONCE_LASTS
from bot.chat.drawing.mentions import without_mentions
from bot.chat.drawing.reply import MAX_DESCRIPTION
from bot.chat.drawing.text import MAX_NODES, markdown_nodes, size
from bot.model.messages import DeliveryFailure
from bot.services import deliveries

pytestmark = pytest.mark.bot(read_messages=True)


async def deny(world, channel, *names):
    overwrite = discord.PermissionOverwrite(**dict.fromkeys(names, False))
    model, backend = (
        world.new_channel(overwrites={world.guilds[0].me: overwrite}),
        world.env.backend,
    )
    backend.set_overwrite(channel.id, backend.get_channel(model.id).overwrites[0])
    await world.delete_channel(model)


async def store_failure(world, action, cause, channel_id=None):
    at = world.now().timestamp()
    failure = DeliveryFailure(world.guilds[0].id, channel_id, action, cause, at)
    await world.bot.services.write(deliveries.record_failure, failure)


async def test_a_sound_server_has_no_warning(world, admin):
    await admin.slash("server channel", game=True)
    panel = await admin.slash("server settings", results_channel=world.channel)
    report, here = await admin.slash("server check"), f"<#{world.channel.id}>"
    assert report.private and "⚠️" not in report and "⚠️" not in panel
    assert f"Typing a word works in {here}" in report
    assert f"card and the recap in {here}" in report and f"so I picked {here}" in report
    assert f"Wordle results in {here}" in report and "No delivery has failed" in report
    assert "not a game channel" in await admin.at(world.new_channel()).slash("server check")


@pytest.mark.bot(read_messages=False)
async def test_it_says_why_typing_does_nothing(admin):
    await admin.slash("server channel", game=True)
    for command in ("server check", "server settings"):
        shown = await admin.slash(command)
        assert "⚠️ Typing a word does nothing" in shown and "word works" not in shown


async def test_a_lost_permission_is_named_until_it_is_mended(world, ann, admin):
    await admin.slash("server channel", game=True)
    await deny(world, world.channel, "embed_links")
    await ann.post("crane")
    report, problem = await admin.slash("server check"), f"<#{world.channel.id}> I lack: Embed"
    assert problem in report and problem in await admin.slash("server settings")
    assert "I couldn't answer a player. I lacked: Embed Links. Allow that" in report
    assert "word works" not in report

    await deny(world, world.channel)
    assert "Embed Links. That has been mended" in await admin.slash("server check")
    assert "⚠️" not in await admin.slash("server settings")


async def test_the_channel_that_the_card_falls_back_to_is_checked(world, ann, admin):
    await ann.slash("daily")
    await deny(world, world.channel, "attach_files")
    assert f"<#{world.channel.id}> I lack: Attach Files" in await admin.slash("server check")
    await deny(world, world.channel, "send_messages")
    assert "no public channel to post the daily's card" in await admin.slash("server check")


async def test_a_deleted_champion_role_is_reported(world, admin):
    await admin.slash("server settings", clues=False)
    await world.bot.services.write(
        lambda tx: tx.db.execute("UPDATE servers SET champion_role_id = 5").rowcount
    )
    assert "⚠️ The champion role has been deleted" in await admin.slash("server check")


@pytest.mark.parametrize(
    ("cause", "mend"),
    [
        ("Discord answered 403 (code 50013)", "Check my role"),
        ("Discord answered 403 (code 0)", "Check my role"),
        ("Discord answered 400 (code 200000)", "Exempt my role"),
        ("Discord answered 400 (code 12345)", "code 12345. If that goes on"),
        ("no public channel that the bot may post in", "Choose a recap channel"),
    ],
)
async def test_a_failure_is_worded_for_a_manager_and_leaves_the_panel_in_a_day(
    world, admin, cause, mend
):
    await admin.slash("server settings", clues=False)
    await store_failure(world, "Posting a recap", cause)
    await store_failure(world, "Updating a card", "Discord answered 403 (code 50007)")
    await store_failure(world, "Looking for a channel", "Discord answered 404 (code 10003)")
    report = await admin.slash("server check")
    assert "I couldn't post a recap." in report and mend in report and cause not in report
    assert "1 delivery failed" in await admin.slash("server settings")
    await world.wait(hours=25)
    assert "⚠️" not in await admin.slash("server settings")


async def test_a_race_whose_progress_cannot_be_shown_is_named_as_a_race(world, admin, ann):
    world.draw("rain")
    await ann.press(await ann.slash("race"), "Join")
    world.refuse("PATCH", "/channels/*", 403, 50013)
    await ann.guess("area")
    assert "I couldn't show the card of a challenge or a race." in await admin.slash("server check")


def test_the_wording_follows_the_names_that_the_bot_stores():
    wording = Path(failed_deliveries.__file__)
    root = wording.parents[3]
    files = {*root.glob("bot/**/*.py"), *root.glob("cogs/**/*.py")} - {wording}
    source = "".join(each.read_text(encoding="utf-8") for each in files)
    stored = (*failed_deliveries.ACTIONS, *failed_deliveries.CAUSES)
    assert [each for each in stored if f'"{each}"' not in source] == []


def texts_passed_to(function, position, *, least_arguments):
    """Yield each text that the source passes at this position, as a literal or as a constant."""
    root = Path(failed_deliveries.__file__).parents[3]
    for path in (*root.glob("bot/chat/**/*.py"), *root.glob("cogs/**/*.py")):
        source = path.read_text(encoding="utf-8")
        for call in ast.walk(ast.parse(source)) if f"{function}(" in source else ():
            if not isinstance(call, ast.Call) or len(call.args) < least_arguments:
                continue
            if ast.unparse(call.func).rpartition(".")[2] != function:
                continue
            match call.args[position]:
                case ast.Constant(text):
                    yield text
                case ast.Name(name) if name.isupper():
                    module = ".".join(path.relative_to(root).with_suffix("").parts)
                    yield getattr(importlib.import_module(module), name)


def test_every_kind_of_failure_that_can_be_recorded_has_a_sentence():
    """A failure is recorded only by the sender, and only if its purpose names a server."""
    never_use_the_sender = {
        "Checking a membership",
        "Checking a message",
        "Checking a server's channels",
        "Handling an event",
        "Resuming cards",
        "Sending a match's boards",
    }
    purposes = {
        *texts_passed_to("Purpose", 0, least_arguments=3),
        *texts_passed_to("_purpose", 0, least_arguments=2),
    }
    worded = {*failed_deliveries.ACTIONS, *failed_deliveries.LEFT_OUT}
    assert purposes == worded | never_use_the_sender
    causes = set(texts_passed_to("record_failure", 1, least_arguments=2))
    assert causes == set(failed_deliveries.CAUSES)


async def test_a_match_card_that_cannot_be_edited_is_named(world, admin, ann, bob):
    card = await ann.slash("match")
    world.refuse("PATCH", "/channels/*", 403, 50013)
    await bob.press(card, "Join")
    await world.wait(seconds=3)
    assert "I couldn't show the card of a match." in await admin.slash("server check")


async def test_a_homework_card_that_cannot_be_posted_is_named(world, admin):
    await admin.add_list("Biology", "osmosis")
    world.refuse("POST", "/channels/*", 403, 50013)
    await admin.slash("list assign", name="Biology")
    assert "I couldn't show a homework card." in await admin.slash("server check")


@pytest.mark.bot(read_messages=False)
async def test_it_notes_what_is_turned_off(admin):
    await admin.slash("server settings", stop_recap=True)
    report = await admin.slash("server check")
    assert "recap are off" in report and "Typing a word does nothing" in report
    assert "⚠️" not in report


async def test_it_says_which_game_channel_it_cannot_see(world, admin):
    thread = await world.new_thread()
    await admin.at(thread).slash("server channel", game=True)
    world.env.backend.edit_channel(thread.id, {}, thread_metadata={"archived": True})
    await world.wait(seconds=1)
    assert f"I can't check <#{thread.id}> now" in await admin.slash("server check")


async def test_fifty_broken_channels_fit_in_one_message(world, admin):
    names = ("read_message_history", "add_reactions", "embed_links", "attach_files")
    sets = [each for n in (1, 2, 3, 4) for each in itertools.combinations(names, n)]
    channels = [world.new_channel() for _ in range(50)]
    for channel in channels[:25]:
        await admin.slash("server channel", game=True, channel=channel)
    for channel in channels[25:]:
        await admin.slash("server settings", results_channel=channel)
    for channel, denied in zip(channels, itertools.cycle(sets)):
        await deny(world, channel, *denied)
        await store_failure(world, "Checking a board", "missing Read Message History", channel.id)
    for locale in ("en-US", "de", "ru"):
        with world.locale(locale):
            report, panel = await admin.slash("server check"), await admin.slash("server settings")
        assert all(f"<#{each.id}>" in report for each in channels)
        for text in (each.message.embeds[0].description for each in (report, panel)):
            assert size(text) <= MAX_DESCRIPTION and markdown_nodes(text) <= MAX_NODES


async def test_a_card_that_may_be_buried_in_chat_is_not_sent_again(world, ann, admin, monkeypatch):
    monkeypatch.setattr("bot.chat.delivery.once.MESSAGES_SEARCHED", 1)
    await admin.add_list("Biology", "osmosis")
    with monkeypatch.context() as outage:
        outage.setattr("discord.PartialMessageable.send", AsyncMock(side_effect=TimeoutError))
        await admin.slash("list assign", name="Biology")
        chat = await ann.post("good morning")
    world.set_clock(seconds=NONCE_LASTS)
    await world.wait(seconds=30)
    assert world.public()[-1].id == chat.id
    assert "I may have sent it already" in await admin.slash("server check")


async def test_the_oldest_failures_are_left_out_of_a_full_report(world, admin, monkeypatch):
    await admin.slash("server settings", clues=False)
    for action in ("Posting a recap", "Posting a podium"):
        await store_failure(world, action, "missing Embed Links")
        await world.wait(seconds=1)
    whole = (await admin.slash("server check")).message.embeds[0].description
    monkeypatch.setattr(
        "bot.chat.accounts.server_check.MAX_DESCRIPTION", size(without_mentions(whole)) - 1
    )
    report = await admin.slash("server check")
    assert "post a podium" in report and "post a recap" not in report
