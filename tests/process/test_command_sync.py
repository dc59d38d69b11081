"""The commands reach Discord, whatever its first answer is."""

from tests.loopback import BotProcess, Discord


async def test_the_sync_outlasts_an_outage_and_keeps_an_activitys_entry_point(tmp_path):
    async with Discord(user_installs=True) as discord:
        discord.activities.enable()
        discord.faults.fail("PUT */commands", 503)
        async with BotProcess(discord, tmp_path, env={"WORDCODE_LETTER_TILES": "false"}) as bot:
            await discord.until(lambda: ("play", 1) in discord.commands)
            assert discord.commands["launch", 4]["handler"] == 2
            assert 50240 in [call.error["code"] for call in discord.refused]
            assert 1 in discord.commands["daily", 1]["integration_types"]
            assert "User installs are off" not in bot.log
