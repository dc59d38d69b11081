"""Each test has its own Discord, database and pair of processes."""

import pytest

pytest.register_assert_rewrite("tests.postgres.processes.deployment", "tests.process.crowd")

from tests.postgres.processes.deployment import deploy  # noqa: E402


@pytest.fixture
async def bot(postgres, tmp_path):
    """The database is empty, and neither process has been started."""
    url = postgres.new_database()
    async with deploy(tmp_path, url) as deployment:
        yield deployment
    postgres.drop_database(url)


@pytest.fixture
def discord(bot):
    return bot.discord


@pytest.fixture
def near(discord):
    """A channel on shard 0, with the process that gets the DMs."""
    return discord.guild("Near", shard=0).channel()


@pytest.fixture
def far(discord):
    """A channel on shard 1."""
    return discord.guild("Far", shard=1).channel()


@pytest.fixture
def ann(discord):
    return discord.user("Ann")


@pytest.fixture
def bob(discord):
    return discord.user("Bob")
