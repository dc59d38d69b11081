"""`wordcode check`, as a real process."""

import asyncio
import json
import math
import os
import signal
import sqlite3
import time
from contextlib import closing
from email.utils import formatdate

import pytest

from bot.chat.drawing.pictures.tiles import tiles_of
from bot.game.language import ENGLISH
from tests.loopback import BotProcess, Discord
from tests.process.probes import TIMEOUT
from tests.release.releases import read

POSTS = "POST /channels/*/messages"


@pytest.fixture
async def discord():
    async with Discord() as discord:
        discord.patience = TIMEOUT
        yield discord


@pytest.fixture
def wordcode(discord, tmp_path):
    def command(*arguments, **env):
        return BotProcess(discord, tmp_path, env=env, command=("bot.cli:app", *arguments))

    return command


@pytest.fixture
def check(discord, wordcode):
    async def run(*arguments, **env):
        code, said = await wordcode("check", "--json", *map(str, arguments), **env).run()
        assert discord.token not in said
        report = Report(json.loads(said))
        assert code == (0 if report["ok"] else 1)
        return report

    return run


class Report(dict):
    def named(self, status):
        return [each["name"] for each in self["checks"] if each["status"] == status]

    def line(self, name):
        (found,) = (each for each in self["checks"] if each["name"] == name)
        return f"{found['status']} {found['message']} {found['fix']}"


def add_tiles(discord):
    for name in tiles_of(ENGLISH):
        discord.emojis[name] = {"id": str(discord.snowflake()), "name": name}


async def test_all_is_well_beside_a_running_bot(discord, wordcode, check, channel, ann, store):
    database = {"WORDCODE_DATABASE": getattr(store, "url", None) or store.path}
    add_tiles(discord)
    await wordcode("setup", "--yes").run()
    async with wordcode("run", **database) as bot:
        await ann.slash(channel, "play", length=5)
        await ann.slash(channel, "guess", word="crane")
        report = await check("--channel", channel.id, **database)
        assert report.named("ok") == [each["name"] for each in report["checks"]]
        played = {"players": 1, "games": 1}
        assert report["counts"] == {"servers": 1, "day": played, "week": played}
        assert "with tiles" in report.line("board")
        assert [each for each in channel.history() if "deletes itself" in each.text] == []
        theirs = [call for call in discord.calls if call.pid not in (None, bot.pid)]
        assert [call.route for call in theirs if "gateway" in call.path] == []
        assert [len(call.files) for call in theirs if call.method == "POST"] == [0, 1]
        assert bot.connected and " ERROR " not in bot.log


async def test_commands_of_another_release_are_named(discord, wordcode, check):
    async with wordcode("run", WORDCODE_LETTER_TILES="false"):
        pass
    server = discord.commands["server", 1]
    by_name = {each["name"]: each for each in server["options"]}
    by_name["check"]["name"] = "doctor"
    by_name["settings"]["options"].pop()
    assert (await check()).line("commands") == (
        "warn Discord lacks these commands: /server check. "
        "Discord has other options for: /server settings. "
        "Discord has commands that this release lacks: /server doctor. "
        "Start or restart the bot, which sends them."
    )


async def test_a_mistyped_name_of_a_setting_is_named_without_its_value(wordcode, check, tmp_path):
    (tmp_path / ".env").write_text("wordcode_databse=hunter2\nDATABASE_URL=x\nDISCORD_ID=1\n")
    env = {"WORDCODE_SERVER": 1, "WORDCODE_LETTER_TILES": "false"}
    line = (await check(**env)).line("settings")
    async with wordcode("run", **env) as bot:
        pass
    for said in (line, bot.log):
        assert "Did you mean WORDCODE_DATABASE?" in said and "mean WORDCODE_SERVERS?" in said
        assert said.count("is not a setting") == 2 and "hunter2" not in said


async def test_a_mistyped_server_is_named_and_nothing_is_posted_there(discord, check, channel):
    real, mistyped = channel.guild.id, channel.guild.id + 1
    report = await check("--channel", channel.id, WORDCODE_SERVERS=mistyped)
    assert f"refuses {real}" in report.line("servers")
    assert f"names {mistyped}" in report.line("servers")
    assert report.named("fail") == ["channel"] and f"Add {real}" in report.line("channel")
    assert {call.method for call in discord.calls} == {"GET"}

    link = f"https://discord.com/channels/{real}/{channel.id}"
    report = await check("--channel", link, WORDCODE_SERVERS=real)
    assert {"servers", "board"} <= set(report.named("ok"))


async def test_a_channel_s_name_is_refused_with_the_way_to_get_its_link(discord, wordcode):
    code, said = await wordcode("check", "--channel", "general").run()
    assert code == 2 and "Copy Link" in said and not discord.calls


async def test_a_new_installation_gets_a_line_and_a_mend_for_each_gap(discord, wordcode, tmp_path):
    discord.date = formatdate(time.time() - 3 * 60, usegmt=True)
    code, said = await wordcode("check").run()
    lines = {line.split()[1]: line for line in said.splitlines()[:-1]}
    assert code == 0 and "The bot can serve" in said
    assert "3 minutes ahead of Discord's" in lines["clock"]
    assert "typing a word does nothing. Run `wordcode setup`" in lines["intent"]
    assert "the bot scope" in lines["install"] and "User installs are off" in lines["install"]
    assert "none of the commands" in lines["commands"] and "0 of 157" in lines["tiles"]
    assert "no data yet" in lines["database"] and "oauth2/authorize" in lines["servers"]
    assert list(tmp_path.iterdir()) == []
    assert {call.method for call in discord.calls} == {"GET"}


async def test_an_older_database_is_counted_and_left_as_it_is(discord, check, tmp_path):
    file, day = tmp_path / "wordcode.db", 86400
    with closing(sqlite3.connect(file, isolation_level=None)) as db:
        db.executescript(read("f65984f", "database.sql"))
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("UPDATE application SET id = ?", (discord.bot.id,))
        db.execute("UPDATE guesses SET at = ?", (time.time() - 8 * day,))
        db.execute(
            """UPDATE guesses SET at = ? WHERE (game_id, turn) =
               (SELECT game_id, turn FROM guesses WHERE player_id IS NOT NULL)""",
            (time.time() - 2 * day,),
        )
    before = file.read_bytes()
    report = await check()
    assert report["ok"] and "older format 7" in report.line("database")
    assert report["counts"]["day"] == {"players": 0, "games": 0}
    assert report["counts"]["week"] == {"players": 1, "games": 1}
    assert file.read_bytes() == before and list(tmp_path.iterdir()) == [file]


async def test_it_notices_what_a_mix_up_leaves_behind(discord, check, store, tmp_path):
    async with store.open():
        store.change("INSERT INTO application (id) VALUES (42)")
    (tmp_path / ".env").write_text("DISCORD_TOKEN=another-token\n")
    discord.commands["play", 1] = {"id": "1", "application_id": "1", "name": "play"}
    discord.commands["play", 1]["description"] = "Play"
    discord.application["bot_require_code_grant"] = True
    discord.faults.fail("GET */emojis", 503)
    report = await check(WORDCODE_DATABASE=getattr(store, "url", None) or store.path)
    assert report["ok"] and "another application" in report.line("database")
    assert "overrides" in report.line("settings") and "code grant" in report.line("install")
    lacking, different = report.line("commands").split("Discord has other options for:")
    assert "/daily" in lacking and "/play" not in lacking and different.startswith(" /play.")
    assert "could not be tested" in report.line("tiles")


async def test_what_stops_the_bot_from_serving_fails(discord, check, tmp_path):
    (tmp_path / "wordcode.db").write_text("This is not a database. " * 100)
    discord.application["interactions_endpoint_url"] = "https://example.com/"
    report = await check(WORDCODE_READ_MESSAGES="true")
    assert report.named("fail") == ["database", "intent", "commands"]
    assert report["counts"]["day"] is None and "unreadable" in report.line("play")


async def test_a_clock_that_would_stop_the_bot_fails(discord, check):
    discord.date = formatdate(time.time() - 3 * 3600, usegmt=True)
    report = await check()
    assert report.named("fail") == ["clock"] and "3 hours ahead" in report.line("clock")


async def test_a_bad_setting_or_token_skips_only_what_needs_it(check, tmp_path):
    report = await check(WORDCODE_LETTER_TILES="perhaps")
    assert report.named("fail") == ["settings"] and report.named("ok") == []
    (tmp_path / "a file").touch()
    database = tmp_path / "a file" / "wordcode.db"
    report = await check("--channel", 5, DISCORD_TOKEN="x" * 32, WORDCODE_DATABASE=database)
    assert report.named("fail") == ["token", "database"] and "clock" in report.named("skip")
    assert "Client Secret" in report.line("token") and "board" in report.named("skip")


async def test_a_channel_with_few_permissions_is_told_which_it_lacks(check, channel):
    channel.bot_permissions.update(attach_files=False, read_message_history=False)
    report = await check("--channel", channel.id)
    assert report["ok"] and "Attach Files" in report.line("picture")
    assert "worked, but reading it back failed" in report.line("board")
    assert "Add Reactions" in report.line("reaction") and channel.history() == []


async def test_a_channel_where_the_bot_cannot_play_fails(check, channel):
    assert "Copy Link" in (await check("--channel", 5)).line("channel")
    channel.bot_permissions.send_messages = False
    report = await check("--channel", channel.id)
    assert report.named("fail") == ["board"] and "Send Messages" in report.line("board")


async def test_a_post_whose_answer_was_lost_is_found_and_deleted(discord, check, channel):
    discord.faults.fail(POSTS, 503, applied=True)
    report = await check("--channel", channel.id)
    assert report.named("fail") == ["board"] and "tidying" in report.named("ok")
    assert channel.history() == []


async def test_a_message_that_cannot_be_deleted_is_linked(discord, check, channel):
    discord.faults.fail("PATCH /channels/*", 503, times=math.inf)
    discord.faults.fail("DELETE /channels/*", 503)
    report = await check("--channel", channel.id)
    (left,) = channel.history()
    assert report.named("fail") == ["edit"] and str(left.id) in report.line("tidying")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
async def test_it_tidies_up_when_it_is_interrupted(discord, wordcode, channel, number):
    discord.faults.hold("PUT */reactions/*")
    process = wordcode("check", "--channel", str(channel.id))
    running = asyncio.create_task(process.run())
    await discord.until(lambda: any(call.method == "PUT" for call in discord.calls))
    assert len(channel.history()) == 2
    os.kill(process.pid, number)
    code, said = await running
    assert code != 0 and "Traceback" not in said and channel.history() == []
