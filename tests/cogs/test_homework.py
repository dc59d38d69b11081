"""A list that is set as homework."""

import asyncio
import csv
import io
import json

import discord
import pytest

from bot.model.players import Person
from bot.services.context import Actor, Place
from bot.services.homework import assigning, progress

WORDS = "word,clue\nOsmosis,Water crossing\ncell wall,A plant has one\nzyxt,A made-up term\n"


@pytest.fixture
async def card(world, admin):
    await admin.add_list("Biology", WORDS)
    return await assign(world, admin, due=3)


async def assign(world, admin, name="Biology", **options):
    assert "is set as homework" in await admin.slash("list assign", name=name, **options)
    return world.public(admin.channel)[-1]


async def results(admin):
    _, data = await (await admin.slash("list results", name="Biology")).file()
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


async def export(player):
    return json.loads((await (await player.slash("privacy export")).file())[1])


def secret(world, player):
    sql = f"""SELECT secret FROM games g JOIN puzzles p ON p.id = puzzle_id
        WHERE player_id = {player.id} AND status = 'open' AND mode = 'homework'"""
    ((found,),) = world.sql(sql)
    return found


async def test_every_word_comes_once_and_the_missed_ones_come_again(world, ann, admin, card):
    assert "**3 words**" not in card and "3 words" in card and "Begun: **0**" in card
    assert not card.reveals("osmosis")
    world.draw("zyxt", "cellwall", "osmosis", "cellwall")
    board = await ann.press(card, "Start")
    assert board.private and "word 1 of 3" in board and "A made-up term" in board
    assert "Begun: **1** · Finished: **0**" in card
    assert "word 2 of 3" in await ann.fill(board, "Guess", "zyxt")
    assert "The word was **ZYXT**" in board
    assert "word 3 of 3" in await ann.give_up()
    report = await ann.guess("example", "osmosis")
    assert "**2 of 3**" in report and "You missed: cell wall" in report and report.private
    assert "Finished: **1**" in card and [each.id for each in world.public()] == [card.id]

    assert "word 1 of 1" in await ann.press(report, "Try those again")
    report = await ann.guess("cell wall")
    assert "**2 of 3**" in report and "no missed word" in report and not report.buttons
    assert "**2 of 3**" in await ann.press(card, "Start")
    assert [(row["word"], row["outcome"], row["own_guesses"]) for row in await results(admin)] == [
        ("zyxt", "found", "1"),
        ("cell wall", "gave up", "0"),
        ("Osmosis", "found", "2"),
    ]
    assert not world.sql("SELECT 1 FROM credits")


async def test_a_player_and_their_teacher_count_an_assisted_word_alike(world, ann, admin, card):
    world.draw("cellwall", "zyxt", "osmosis")
    await ann.press(card, "Start")
    hint = await ann.slash("hint")
    assert "managers will then see" in hint and "streak" not in hint
    await ann.press(hint, "Best guess (assisted)")
    report = await ann.guess("cell wall", "zyxt", "osmosis")
    assert "**2 of 3**" in report and "1 word with assistance" in report
    assert "found 2 of 3, assisted 1" in await admin.slash("list results", name="Biology")


async def test_each_player_has_an_order_of_their_own(world, ann, bob, card):
    world.draw("zyxt", "osmosis")
    assert "A made-up term" in await ann.press(card, "Start")
    assert "Water crossing" in await bob.press(card, "Start")
    assert "A made-up term" in await ann.press(card, "Start")
    assert "Begun: **2**" in card


async def test_it_carries_on_in_a_dm_after_a_restart(world, ann, card):
    world.draw("zyxt", "cellwall", "osmosis")
    await ann.press(card, "Start")
    await ann.guess("zyxt")
    await world.restart()
    await world.wait(days=1)
    assert "word 2 of 3" in await ann.dm.slash("board")
    assert "word 3 of 3" in await ann.dm.say("Cell wall")
    report = await ann.dm.give_up()
    assert "You missed: Osmosis" in report
    assert "word 1 of 1" in await ann.dm.press(report, "Try those again")


async def test_homework_is_one_game_across_its_words(world, ann, bob, card):
    await ann.daily()
    await bob.play("rain")
    await ann.press(card, "Start")
    for number in (2, 3):
        assert f"word {number} of 3" in await ann.guess(secret(world, ann))
    await world.wait(minutes=11)
    question = await ann.guess(secret(world, ann))
    assert "your homework on Biology" in question
    assert "**3 of 3**" in await ann.press(question, "Word Code · Homework")


async def test_overlapping_starts_give_one_game(world, ann, card):
    ((assignment_id,),) = world.sql("SELECT id FROM assignments")

    def start(number):
        # Requests from one channel wait for each other, so each of these comes from another.
        place = Place(1000 + number, world.guilds[0].id)
        actor = Actor(Person(ann.id, "Ann", "Ann"), place, number)
        return world.bot.services.write_as(actor, progress.start, assignment_id)

    with world.env._bot_scope():
        boards = await asyncio.gather(*map(start, range(1, 7)))
    assert len({board.id for board in boards}) == 1
    assert world.sql("SELECT count(*) FROM games") == [(1,)]


async def test_due_closes_it(world, ann, bob, admin, card):
    world.draw("zyxt")
    board = await ann.press(card, "Start")
    stale = world.post_button(world.channel, "Start", card.button_id("Start"))
    await world.wait(days=3)
    await world.wait(minutes=1)
    assert "has closed" in card and not card.buttons
    assert "homework has closed" in await ann.guess("zyxt")
    assert "homework has closed" in await ann.fill(board, "Guess", "zyxt")
    assert "homework has closed" in await bob.press(stale, "Start")
    assert not (await ann.press(stale, "Start")).buttons
    assert [row["outcome"] for row in await results(admin)] == ["unfinished"]
    assert "found 0 of 3, unfinished 3" in await admin.slash("list results", name="Biology")


async def test_only_a_manager_closes_it_early(world, ann, admin, card):
    await ann.press(card, "Start")
    word = secret(world, ann)
    assert "Only someone with Manage Server" in await ann.press(card, "Close")
    await admin.press(await admin.press(card, "Close"), "Close")
    assert "has closed" in card
    assert "homework has closed" in await ann.guess(word)


async def test_homework_whose_card_and_list_are_gone_can_be_closed(world, ann, admin, card):
    await admin.add_list("Other", "atom")
    other = await assign(world, admin, "Other")
    await ann.press(card, "Start")
    await world.delete_message(card)
    await admin.slash("list remove", name="Biology")
    assert await admin.complete("list results", "name", "") == ["Other", "Biology"]
    assert await admin.complete("list assign", "name", "") == ["Other"]
    shown = await admin.slash("list results", name="Biology")
    assert shown.buttons == ["Close homework 1"] and f"open in <#{card.channel_id}>" in shown
    await admin.press(await admin.press(shown, "Close homework 1"), "Close")
    assert "homework has closed" in await ann.guess("zyxt") and "Start" in other.buttons
    assert not (await admin.slash("list results", name="Biology")).buttons


async def test_it_keeps_its_words_when_the_list_changes(world, ann, admin, card):
    await admin.add_list("Biology", "atom")
    await admin.slash("list remove", name="Biology")
    await world.wait(minutes=2)
    assert len(world.sql("SELECT 1 FROM list_versions")) == 1
    await ann.press(card, "Start")
    for _ in range(3):
        report = await ann.guess(secret(world, ann))
    assert "**3 of 3**" in report
    await world.wait(days=3)
    await world.wait(minutes=2)
    assert not world.sql("SELECT 1 FROM list_versions")
    assert "**3 of 3**" in await ann.press(
        world.post_button(world.channel, "Start", "wc:start-homework:1"), "Start"
    )


async def test_a_banned_player_gets_no_more_words(world, ann, bob, admin, card):
    await ann.press(card, "Start")
    for player in (ann, bob):
        await admin.slash("server ban", player=player)
        assert "You are banned" in await player.press(card, "Start")
    assert "You are banned" in await ann.dm.say(secret(world, ann))
    await ann.give_up()
    assert world.sql("SELECT count(*) FROM games") == [(1,)]
    await admin.slash("server unban", player=ann)
    assert "word 2 of 3" in await ann.press(card, "Start")


async def test_the_filter_applies_even_to_words_blocked_later(world, ann, admin, card):
    await admin.slash("server block", word="wall, example, water")
    world.draw("osmosis")
    board = await ann.press(card, "Start")
    assert "word 1 of 2" in board and "Water" not in board
    assert "isn't allowed" in await ann.guess("example")
    await admin.slash("server block", word="osmosis, zyxt")
    assert "Every word" in await admin.slash("list assign", name="Biology")


async def test_no_card_goes_to_a_quiet_channel(world, admin, card):
    await admin.at(world.new_channel()).slash("server channel", game=True)
    await admin.slash("server settings", quiet_elsewhere=True)
    assert "keeps public games" in await admin.slash("list assign", name="Biology")
    await world.delete_message(card)
    await admin.press(world.post_button(world.channel, "Start", "wc:start-homework:1"), "Start")
    assert not any("Begun" in each for each in world.public())


async def test_another_server_cannot_start_or_close_it(world, card):
    elsewhere = await world.new_server()
    stranger = world.player("Eve", elsewhere, manage_guild=True)
    for label, refusal in (("Start", "started only there"), ("Close", "Only someone")):
        forged = world.post_button(elsewhere, label, card.button_id(label))
        assert refusal in await stranger.press(forged, label)


async def test_limits(world, admin, card, monkeypatch):
    words = [f"zy{a}{b}{c}" for a in "abcde" for b in "abcde" for c in "abcde"]
    await admin.add_list("Long", "\n".join(words[:101]))
    assert "at most 100 words, and that list has 101" in await admin.slash(
        "list assign", name="Long"
    )
    await admin.add_list("Long", "\n".join(words[:100]))
    assert "100 words" in await assign(world, admin, "Long")
    monkeypatch.setattr(assigning, "MAX_OPEN", 2)
    assert "2 open assignments" in await admin.slash("list assign", name="Long")


async def test_the_sweep_mends_a_card_whose_event_was_lost(world, ann, card, monkeypatch):
    monkeypatch.setattr(type(world.bot.services.events), "publish", lambda *_: None)
    await world.delete_message(card)
    await world.run_use_case(ann, progress.start, 1, in_channel=False)
    assert not world.public()
    await world.wait(minutes=1)
    (again,) = world.public()
    assert "Begun: **1**" in again


async def test_homework_is_exported_and_deleted_with_its_player(world, ann, card):
    world.draw("cellwall")
    await ann.press(card, "Start")
    await ann.guess("cellwall")
    data = await export(ann)
    assert [(each["list"], each["finished"]) for each in data["homework"]] == [("Biology", False)]
    assert [(each["secret"], each["homework"]["word"]) for each in data["games"]] == [
        ("cell wall", 1),
        (None, 2),
    ]
    await ann.press(await ann.slash("privacy delete"), "Delete")
    assert "Begun: **0**" in card and str(ann.id) not in world.stored_text()


async def test_homework_is_purged_with_its_server(world, ann, card):
    await ann.press(card, "Start")
    await world.remove_bot(world.guilds[0].id)
    await world.wait(days=31)
    for table in ("assignments", "assignment_players", "assignment_games", "puzzles"):
        assert not world.sql(f"SELECT 1 FROM {table}")


async def test_closed_homework_can_be_neither_tried_again_nor_closed_again(world, ann, admin, card):
    first = await ann.press(card, "Start")
    form = await ann.open_form(first, "Guess")
    await ann.give_up()
    assert "finished that word" in await ann.submit(form, "zyxt")
    await ann.give_up()
    report = await ann.give_up()
    question = await admin.press(card, "Close")
    await world.wait(days=3)
    assert "homework has closed" in await ann.press(report, "Try those again")
    assert "homework has closed" in await admin.press(question, "Close")


async def test_homework_whose_every_word_was_blocked_later_says_so(ann, admin, card):
    await admin.slash("server block", word="osmosis, wall, zyxt")
    assert "Every word of that list is blocked" in await ann.press(card, "Start")


async def test_no_homework_is_set_where_its_card_cannot_go(world, admin):
    await admin.add_list("Biology", WORDS)
    closed = {world.guilds[0].me: discord.PermissionOverwrite(send_messages=False)}
    muted = admin.at(world.new_channel(overwrites=closed))
    assert "can't post the card here" in await muted.slash("list assign", name="Biology")
    assert not world.sql("SELECT 1 FROM assignments")
