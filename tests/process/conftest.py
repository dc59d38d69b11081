"""Starting a bot takes a second or two, so the stories of a module share one, in fresh servers."""

import pytest
import pytest_asyncio

from tests.loopback import BotProcess, Discord
from tests.process.watching import PATIENCE, free_port, idle
from tests.storage.audit import faults_in


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_bot(tmp_path_factory):
    env = {"WORDCODE_LETTER_TILES": "false", "WORDCODE_METRICS_PORT": free_port()}
    async with Discord(shards=3, user_installs=True) as discord:
        discord.patience = PATIENCE
        async with BotProcess(discord, tmp_path_factory.mktemp("bot"), env=env) as bot:
            yield bot


@pytest_asyncio.fixture(loop_scope="module")
async def bot(shared_bot):
    """After every story the bot is alive, has logged no bug, and has a sound database."""
    shared_bot.discord.calls.clear()
    start = len(shared_bot.log)
    yield shared_bot
    shared_bot.discord.faults.clear()
    try:
        await idle(shared_bot)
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
