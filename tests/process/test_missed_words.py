"""A word in a DM gets its board, even if the bot is down or is killed as it answers."""

from tests.process.probes import MISSES, rows_on, secret_of, unstarted_bot


async def test_each_unanswered_dm_gets_its_board_and_no_other_does(tmp_path):
    async with unstarted_bot(tmp_path) as bot:
        discord, word = bot.discord, MISSES[0]
        players = idle, late, guesser, winner = [
            discord.user(name) for name in ("Idle", "Late", "Guesser", "Winner")
        ]
        await bot.start()
        first = {each: await each.slash(each.dms, "play") for each in players}
        for each in players:
            await each.dm(MISSES[1])
        await discord.until(lambda: all(each.message.deleted for each in first.values()))

        held = discord.faults.hold("POST /channels/*/messages", times=2)
        guess = guesser.say(guesser.dms, word)
        win = winner.say(winner.dms, secret_of(bot, first[winner]))
        await discord.until(lambda: not held.times)
        await bot.kill()
        missed, before = late.say(late.dms, word), idle.dms.history()
        await bot.start()

        again = await late.dms.message(after=missed)
        assert "missed some words" in again.text and rows_on(again) == [MISSES[1]]
        played = await guesser.dms.message(after=guess)
        assert "missed" not in played.text and rows_on(played) == [MISSES[1], word]
        assert "got it in 2" in (await winner.dms.message(after=win)).text
        assert idle.dms.history() == before
