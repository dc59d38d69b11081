"""At start, the bot follows the portal's Message Content switch unless a setting overrides it."""

import pytest

from tests.process.probes import unstarted_bot


@pytest.mark.parametrize(
    ("setting", "switch", "verified", "reads"),
    [
        (None, False, False, False),
        (None, True, False, True),
        (None, True, True, True),
        ("false", True, False, False),
        ("true", True, False, True),
    ],
)
async def test_the_intent_is_chosen_with_one_login(tmp_path, setting, switch, verified, reads):
    async with unstarted_bot(tmp_path, env={"WORDCODE_READ_MESSAGES": setting}) as bot:
        discord = bot.discord
        discord.message_content, discord.verified = switch, verified
        await bot.start()
    assert discord.gateway.intents.message_content == reads
    assert len(discord.gateway.identifies) == 1
    assert " ERROR " not in bot.log and " WARNING " not in bot.log


async def test_the_switch_is_read_once_an_outage_is_over(tmp_path):
    async with unstarted_bot(tmp_path) as bot:
        bot.discord.message_content = True
        bot.discord.faults.fail("GET */applications/@me", 503)
        await bot.start()
    assert "cannot be reached" in bot.log
    assert bot.discord.gateway.intents.message_content
    assert len(bot.discord.gateway.identifies) == 1
