"""A challenge whose setter writes to one process, while its card is in the other's server."""

import asyncio
import time

from tests.postgres.processes.deployment import posts_to
from tests.process.probes import rows_on


async def test_a_secret_sent_by_dm_posts_its_card_without_upkeep(bot, discord, far, ann, bob):
    bot.use_entry_point("without_upkeep")
    await bot.start()
    await ann.slash(far, "challenge", opponent=bob)
    sent_at = time.monotonic()
    ann.say(ann.dms, "snow")
    card = await far.message("you have a challenge")
    print(f"The card came {time.monotonic() - sent_at:.3f} s after the secret.")
    assert card.pings == {bob.id}
    assert [call.pid for call in posts_to(far)] == [bot.first.pid]

    await bob.press(card, "Accept")
    await discord.until(lambda: "1 player guessing now" in card.text)
    assert rows_on(await bob.slash(far, "guess", word="slow")) == ["slow"]
    assert "You got it in 2!" in (await bob.dm("snow")).text
    await discord.until(lambda: "2/10\n\n🟩⬛🟩🟩\n🟩🟩🟩🟩" in card.text)
    assert (await far.message("has finished your challenge")).pings == {ann.id}
    assert len(posts_to(far)) == 2 and discord.refused == []


async def test_the_card_is_in_the_language_of_the_other_processs_server(bot, far, ann, bob):
    far.guild.locale = "fr"
    await bot.start()
    await ann.slash(far, "challenge", opponent=bob)
    await ann.dm("snow")
    assert "Accepter" in (await far.message()).buttons


async def test_a_slow_edit_by_one_process_never_hides_the_others(bot, discord, far, ann, bob):
    bot.use_entry_point("without_upkeep")
    await bot.start()
    await ann.slash(far, "challenge", opponent=bob)
    await ann.dm("snow")
    card = await far.message("you have a challenge")
    editing = discord.faults.hold(f"PATCH /channels/{far.id}/messages/{card.id}")
    await bob.press(card, "Accept")
    await discord.until(lambda: not editing.times)

    assert "You got it in 1!" in (await bob.dm("snow")).text
    # This gives the process that has the newer state every chance to edit the card first.
    await asyncio.sleep(1)
    editing.release()
    await bot.until_found("SELECT 1 FROM challenges WHERE shown = revision AND NOT ping_due")
    await discord.until(lambda: all(call.status for call in discord.calls))
    assert "1/10\n\n🟩🟩🟩🟩" in card.text and "guessing now" not in card.text
    assert len(posts_to(far, "has finished")) == 1
