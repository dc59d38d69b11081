"""A bot is slow to start, so the tests of a module share one. Each test gets a new server."""

import signal

import pytest
import pytest_asyncio

from tests.loopback import BotProcess, Discord
from tests.process.probes import TIMEOUT, free_port, wait_until_idle
from tests.storage.audit import faults_in


@pytest.fixture(scope="session", autouse=True)
def ctrl_c_reaches_the_bot():
    """A shell's background job ignores Ctrl-C, and so would each process that the tests start."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_bot(tmp_path_factory):
    env = {"WORDCODE_LETTER_TILES": "false", "WORDCODE_METRICS_PORT": free_port()}
    async with Discord(shards=3, user_installs=True) as discord:
        discord.patience = TIMEOUT
        async with BotProcess(discord, tmp_path_factory.mktemp("bot"), env=env) as bot:
            yield bot


@pytest_asyncio.fixture(loop_scope="module")
async def bot(shared_bot):
    """After each test, check that the bot still runs, logged no error and has a valid database."""
    shared_bot.discord.calls.clear()
    start = len(shared_bot.log)
    yield shared_bot
    shared_bot.discord.faults.clear()
    try:
        await wait_until_idle(shared_bot)
    finally:
        print(log := shared_bot.log[start:])
    assert " ERROR " not in log and "Traceback" not in log
    assert faults_in(shared_bot.database) == {}


@pytest.fixture
def discord(bot):
    return bot.discord


@pytest.fixture
def channel(discord):
    return discord.guild().channel()


@pytest.fixture
def ann(discord):
    return discord.user("Ann")


@pytest.fixture
def bob(discord):
    return discord.user("Bob")
