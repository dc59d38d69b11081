"""The page in the real process: beside the bot, alone, and as `wordcode check` finds it."""

import asyncio
import json
import os
import signal
import socket

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.hosting.check.page import doubt_about
from bot.hosting.page import listen
from bot.hosting.settings import CannotStart, load_settings
from tests.loopback import BotExited, BotProcess, Discord
from tests.process.probes import TIMEOUT, free_port, unstarted_bot


@pytest.fixture
def settings_with(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def load(name, value):
        monkeypatch.setenv(f"WORDCODE_WEB_{name}", value)
        return load_settings()

    return load


def browser_at(url):
    jar = aiohttp.CookieJar(unsafe=True)
    return aiohttp.ClientSession(url, headers={"Origin": url}, cookie_jar=jar)


async def page_line(bot, **env):
    command = ("bot.cli:app", "check", "--json")
    _, said = await BotProcess(bot.discord, bot.directory, env=bot.env | env, command=command).run()
    (line,) = (each for each in json.loads(said)["checks"] if each["name"] == "page")
    return f"{line['status']} {line['message']}"


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        (" HTTPS://Words.Example.org:443/ ", "https://words.example.org"),
        ("http://[::1]:8080", "http://[::1]:8080"),
        ("https://wörter.example", "https://xn--wrter-jua.example"),
        (" ", None),
    ],
)
def test_the_address_is_read_as_a_browser_writes_it(settings_with, given, origin):
    assert settings_with("URL", given).web_url == origin


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("URL", "words.example.org"),
        ("URL", "ftp://words.example.org"),
        ("URL", "https://words.example.org/game"),
        ("URL", "https://me:hunter2@words.example.org"),
        ("URL", "https://words.example.org:99999"),
        ("URL", "https://a.example,b.example"),
        ("URL", "http://0.0.0.0:8080"),
        ("URL", f"https://{'long.' * 40}example"),
        ("PORT", "0"),
        ("HOST", " "),
        ("OPEN", "perhaps"),
        ("PROXIES", "-1"),
    ],
)
def test_a_bad_setting_is_refused_by_name(settings_with, name, value):
    with pytest.raises(CannotStart, match=f"^WORDCODE_WEB_{name} ") as refusal:
        settings_with(name, value)
    assert "hunter2" not in str(refusal.value)


def test_a_busy_port_or_an_impossible_host_is_refused_by_name():
    with listen("127.0.0.1", 0) as taken, pytest.raises(CannotStart, match="WORDCODE_WEB_PORT"):
        listen(*taken.getsockname())
    with pytest.raises(CannotStart, match="WORDCODE_WEB_HOST"):
        listen("no..name", 0)


def test_check_doubts_an_address_that_is_local_or_plain_or_counts_no_proxy():
    assert "cannot open" in doubt_about("http://192.168.1.20:8080", 0).message
    assert "no HTTPS" in doubt_about("http://words.example.org", 1).message
    assert "WORDCODE_WEB_PROXIES" in doubt_about("https://words.example.org", 0).fix
    assert doubt_about("https://words.example.org", 1) is None


async def test_the_bot_takes_no_port_for_a_page_that_is_off(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        env = {"WORDCODE_WEB_PORT": taken.getsockname()[1]}
        async with unstarted_bot(tmp_path, env=env) as bot:
            await bot.start()
            assert await bot.terminate() == 0


async def test_the_bot_serves_the_page_and_stops_with_one_open(tmp_path):
    url = f"http://127.0.0.1:{(port := free_port())}"
    env = {"WORDCODE_WEB_URL": url, "WORDCODE_WEB_PORT": port, "WORDCODE_METRICS_PORT": free_port()}
    async with unstarted_bot(tmp_path, env=env) as bot, browser_at(url) as browser:
        await bot.start()
        assert (await browser.get("/metrics")).status == 404
        assert (await browser.get("/healthz")).status == 404
        assert not (await browser.post("/api/guests", json={})).ok

        ann = bot.discord.user("Ann")
        board = await ann.slash(ann.dms, "daily")
        address, _, link = board.message.buttons["Open board"]["url"].partition("/#link=")
        assert address == url
        session = await (await browser.post("/api/session", json={"link": link})).json()
        assert session["player"]["name"] == "Ann"
        assert "cannot open" in await page_line(bot)

        live = await browser.ws_connect("/api/live")
        stopping = asyncio.create_task(bot.terminate())
        while (frame := await live.receive(TIMEOUT)).type is aiohttp.WSMsgType.TEXT:
            pass
        assert (frame.data, await stopping) == (aiohttp.WSCloseCode.SERVICE_RESTART, 0)
    assert " ERROR " not in bot.log and link not in bot.log


async def test_the_page_alone_needs_no_token_and_opens_a_browser(tmp_path):
    url, opened = f"http://127.0.0.1:{(port := free_port())}", tmp_path / "opened"
    (tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    (tmp_path / "browser").chmod(0o700)
    env = {"DISCORD_TOKEN": None, "BROWSER": tmp_path / "browser"}
    command = ("bot.cli:app", "web", "--port", str(port))
    async with Discord() as discord, browser_at(url) as browser:
        page = BotProcess(discord, tmp_path, env=env, command=command)
        running = asyncio.create_task(page.run())
        try:
            while not (running.done() or opened.exists()):
                await asyncio.sleep(0.05)
            assert (await browser.post("/api/guests", json={})).ok
            game = await (await browser.post("/api/games/practice", json={"length": 6})).json()
            assert game["board"]["rules"]["length"] == 6
        finally:
            os.kill(page.pid, signal.SIGINT)
        assert await running == (0, f"Word Code: {url}\nCtrl+C stops it.\n")
        assert opened.read_text() == f"{url}\n"
        assert not discord.calls


async def test_check_fails_and_the_bot_stops_if_another_program_has_the_port(tmp_path):
    async with TestServer(web.Application()) as other:
        env = {
            "WORDCODE_WEB_URL": f"http://127.0.0.1:{other.port}",
            "WORDCODE_WEB_PORT": other.port,
        }
        async with unstarted_bot(tmp_path, env=env) as bot:
            with pytest.raises(BotExited, match="another port with WORDCODE_WEB_PORT"):
                await bot.start()
            assert (await page_line(bot)).startswith("fail The page cannot use port")
