"""A user install in a server that denies Use External Apps, where every reply is private."""

import re

import pytest

from tests.process.probes import wait_until_idle

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.fixture
def strict_channel(discord, ann):
    guild = discord.guild(has_bot=False)
    guild.permit(ann, use_external_apps=False)
    return guild.channel()


async def notice_after(bot, interaction):
    await wait_until_idle(bot)
    notice = interaction.followups[-1].text
    assert "Use External Apps" in notice
    return notice


def code_in(text):
    return re.search(r"code:([\w-]+)", text)[1]


async def test_a_hidden_race_gives_its_starter_a_code(bot, strict_channel, ann, bob):
    notice = await notice_after(bot, await ann.slash(strict_channel, "race"))
    assert "Race" in (await bob.slash(bob.dms, "accept", code=code_in(notice))).text


async def test_a_hidden_challenge_is_played_by_code(bot, strict_channel, ann, bob):
    form = await ann.press(await ann.slash(strict_channel, "challenge"), "Type the word")
    notice = await notice_after(bot, await ann.submit(form, "rain"))
    await bob.slash(bob.dms, "accept", code=code_in(notice))
    await wait_until_idle(bot)
    await bob.dm("rain")
    # The ping and the edit are sent in the background, in that order.
    await bot.discord.until(lambda: "**Bob** · 1/10" in ann.dms.history()[0].text)
    progress, ping = ann.dms.history()
    assert "**Bob** · 1/10" in progress.text
    assert "**Bob** has finished your challenge" in ping.text


async def test_other_hidden_replies_are_explained(bot, strict_channel, ann):
    assert "/accept" not in await notice_after(bot, await ann.slash(strict_channel, "stats"))
