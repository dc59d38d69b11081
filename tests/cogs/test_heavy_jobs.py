"""Large jobs are done in batches, finish whole, and leave room for everybody else's requests."""

import asyncio
import io
import json
import sqlite3
import zipfile
from contextlib import closing

import discord
import pytest

from bot.services import upkeep
from bot.services.accounts import export, privacy
from bot.storage.errors import DatabaseUnavailable
from bot.storage.queries import batches, credits

WORDS = ["rain", "mist", "snow", "hail", "wind"]


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(batches, "SIZE", 2)
    monkeypatch.setattr(export, "GAMES_A_READ", 2)
    monkeypatch.setattr(upkeep, "EXPIRED_A_BATCH", 2)


async def win_five_games(player):
    for word in WORDS:
        await player.play(word, "area", word)


def limit_attachments(monkeypatch, size):
    limit = property(lambda _: size, lambda *_: None)
    monkeypatch.setattr(discord.Interaction, "filesize_limit", limit)


async def exported(player):
    attachment, data = await (await player.slash("privacy export")).file()
    return attachment.filename, data


async def test_an_export_is_one_json_file_while_it_fits_and_is_then_zipped(ann, monkeypatch):
    await win_five_games(ann)
    _, plain = await exported(ann)
    assert [game["secret"] for game in json.loads(plain)["games"]] == WORDS

    limit_attachments(monkeypatch, len(plain))
    assert await exported(ann) == ("word-code.json", plain)

    limit_attachments(monkeypatch, len(plain) - 1)
    name, zipped = await exported(ann)
    assert name == "word-code.zip"
    assert zipfile.ZipFile(io.BytesIO(zipped)).read("word-code.json") == plain

    limit_attachments(monkeypatch, len(zipped) - 1)
    assert "Even zipped" in await ann.slash("privacy export")


async def test_an_export_with_no_games_is_valid_json(ann):
    assert json.loads((await exported(ann))[1])["games"] == []


async def test_a_long_history_is_deleted_whole_and_gives_no_second_try(world, ann, bob):
    await win_five_games(ann)
    await win_five_games(ann.dm)
    await bob.play("bolt", "bolt")
    await ann.daily("slate")
    question = await ann.slash("privacy delete")
    assert "Your data is deleted" in await ann.press(question, "Delete")
    assert str(ann.id) not in world.stored_text()
    assert world.sql("SELECT DISTINCT mode FROM games") == [("shared",)]
    assert "**Bob** · 12 points" in await bob.slash("leaderboard")
    assert "had your try" in await ann.slash("daily")


async def test_a_deletion_that_is_interrupted_is_finished_after_a_restart(world, ann, monkeypatch):
    await win_five_games(ann)

    def fail(*_):
        raise DatabaseUnavailable("disk I/O error")

    with monkeypatch.context() as patch:
        patch.setattr(type(world.bot.services), "write_in_batches", fail)
        await ann.press(await ann.slash("privacy delete"), "Delete")
    assert str(ann.id) in world.stored_text()
    await world.restart()
    await world.wait(minutes=1)
    assert str(ann.id) not in world.stored_text()


async def test_a_late_batch_deletes_nothing_from_a_player_who_has_come_back(world, ann):
    await ann.press(await ann.slash("privacy delete"), "Delete")
    await ann.play("rain", "rain")
    await world.bot.services.write_in_batches(privacy.delete_batch, ann.id)
    assert "Points **12**" in await ann.slash("stats")


@pytest.mark.sqlite_only
async def test_a_deletion_during_a_backup_is_scrubbed_from_disk_afterwards(world):
    def on_disk():
        return b"".join(file.read_bytes() for file in world.store.path.parent.glob("*.db*")).lower()

    zed = world.player("Zebedee")
    await zed.play("rain", "rain")
    with closing(sqlite3.connect(world.store.path, isolation_level=None)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM players").fetchall()
        assert "is deleted" in await zed.press(await zed.slash("privacy delete"), "Delete")
    assert b"zebedee" in on_disk()
    await world.wait(minutes=1)
    assert b"zebedee" not in on_disk()


@pytest.mark.sqlite_only
async def test_emptying_the_log_does_not_wait_for_a_backup(world, ann):
    database = world.bot.services.database
    await ann.play("rain")
    # With this setting, a scrub that waited for the backup would hang.
    await database.write(lambda db: db.execute("PRAGMA busy_timeout = 600000").fetchall())
    with closing(sqlite3.connect(world.store.path, isolation_level=None)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM players").fetchall()
        await asyncio.wait_for(database.scrub(), 30)
    assert await database.write(lambda db: db.execute("PRAGMA busy_timeout").fetchone()) == (1500,)


@pytest.fixture
async def departed(world, ann):
    """A server in which Ann won five games, and which removed the bot 30 days ago."""
    channel = await world.new_server()
    server_id = world.guild_of(channel)
    await win_five_games(ann.at(channel))
    await ann.at(channel).challenge("bolt", clue="A private joke")
    await ann.at(channel).play("rain", "area")
    await world.remove_bot(server_id)
    world.set_clock(days=30)
    return server_id


async def test_a_server_is_purged_in_batches_until_nothing_of_it_is_left(world, ann, departed):
    assert await world.bot.services.write(upkeep.purge_batch, departed)
    assert str(departed) in world.stored_text()
    await world.wait(minutes=1)
    assert str(departed) not in world.stored_text()
    assert "private joke" not in world.stored_text()
    assert world.sql("SELECT id FROM games WHERE status = 'open'") == []
    assert "Points **55**" in await ann.slash("stats")


async def test_a_purge_stops_when_the_server_adds_the_bot_again(world, ann, departed):
    assert await world.bot.services.write(upkeep.purge_batch, departed)
    channel = await world.add_bot_again(departed)
    await world.bot.services.write_in_batches(upkeep.purge_batch, departed)
    assert "**Ann** · 55 points" in await ann.at(channel).slash("leaderboard", period="all")


async def test_a_total_agrees_with_its_credits_after_every_batch(world, ann):
    await win_five_games(ann)
    server_id = world.guild_of(world.channel)
    for left in (3, 1):
        assert await world.bot.services.write(
            lambda tx: credits.clear_batch(tx.db, server_id, None)
        )
        assert world.sql("SELECT played, won, points FROM totals") == [(left, left, left * 11)]
        assert world.sql("SELECT count(*) FROM credits") == [(left,)]


async def test_a_reset_clears_a_leaderboard_of_several_batches(world, ann, bob, cat, admin):
    for player in (ann, bob, cat):
        await player.play("rain", "rain")
        await player.play("mist", "mist")
    await admin.press(await admin.slash("server reset"), "Reset")
    assert world.sql("SELECT * FROM totals") == world.sql("SELECT * FROM credits") == []


async def test_a_request_expires_only_its_own_players_games_and_upkeep_the_rest(world, ann):
    open_dailies = "SELECT count(*) FROM games WHERE status = 'open' AND mode = 'daily'"
    for player in (ann, *(world.player(f"Player {number}") for number in range(5))):
        await player.daily()
    world.set_clock(days=3)
    await ann.play("rain")
    assert world.sql(open_dailies) == [(5,)]
    assert await world.bot.services.write(upkeep.expire_batch)
    assert world.sql(open_dailies) == [(3,)]
    await world.wait(minutes=1)
    assert world.sql(open_dailies) == [(0,)]


async def test_a_card_that_hangs_delays_no_recap_and_no_other_card(world, ann, admin, monkeypatch):
    news = world.new_channel()
    await admin.slash("server settings", recap_channel=news)
    world.draw("crane")
    await ann.daily("crane")
    await ann.slash("race")
    await ann.slash("race")
    (stuck,), (other,) = world.sql("SELECT id FROM challenges ORDER BY id")
    sync = world.bot.cards._update

    async def rate_limited(challenge_id, *rest):
        if challenge_id == stuck:
            await world.bot.services.clock.sleep(3600)
        await sync(challenge_id, *rest)

    monkeypatch.setattr(world.bot.cards, "_update", rate_limited)
    await world.wait(days=1, hours=10)
    assert "Recap of" in world.public(news)[-1]
    await world.wait(seconds=2)
    assert world.sql("SELECT id FROM challenges WHERE shown = revision") == [(other,)]
