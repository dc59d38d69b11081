"""Play that simcord cannot simulate: simultaneous moves, shards and user installs."""

import asyncio

import pytest
import pytest_asyncio

from tests.loopback import NotOffered
from tests.process.probes import (
    MISSES,
    game_of,
    rows_on,
    secret_of,
    until_only_board,
    wait_until_idle,
)
from tests.storage.audit import query

pytestmark = pytest.mark.asyncio(loop_scope="module")

FIRST, SECOND, *_ = MISSES


async def test_two_players_send_the_winning_word_at_once(bot, channel, ann, bob):
    secret = secret_of(bot, await ann.slash(channel, "play"))
    answers = await asyncio.gather(*(p.slash(channel, "guess", word=secret) for p in (ann, bob)))

    won, pipped = sorted(answers, key=lambda each: each.ephemeral)
    assert not won.ephemeral and f"{won.player.name} got it in 1!" in won.text
    assert pipped.ephemeral and "already found" in pipped.text
    table = await ann.slash(channel, "leaderboard")
    assert won.player.name in table.text and pipped.player.name not in table.text
    scores = "SELECT player_id, points FROM results WHERE game_id = ?"
    assert query(bot.database, scores, game_of(won)) == [(won.player.id, 12)]


async def test_two_quick_guesses_never_leave_the_older_board(bot, discord, channel, ann, bob):
    await ann.slash(channel, "play")
    slow_reply = discord.faults.hold("POST */callback")
    earlier = asyncio.create_task(ann.slash(channel, "guess", word=FIRST))
    await discord.until(lambda: not slow_reply.times)
    later = await bob.slash(channel, "guess", word=SECOND)
    slow_reply.release()
    await earlier
    await wait_until_idle(bot)

    await until_only_board(later.message)
    assert rows_on(later) == [FIRST, SECOND]


async def test_the_old_board_is_tidied_with_one_call_after_the_reply(bot, discord, channel, ann):
    board = await ann.slash(channel, "play")
    await wait_until_idle(bot)
    for word in MISSES:
        discord.calls.clear()
        older, board = board, await ann.slash(channel, "guess", word=word)
        await until_only_board(board.message)
        assert [call.route for call in discord.calls] == [
            f"POST /interactions/{board.id}/{board.token}/callback",
            f"DELETE /channels/{channel.id}/messages/{older.message.id}",
        ]
    assert channel.history() == [board.message]


async def test_servers_on_every_shard_play_at_once(discord, ann):
    assert sorted(each["shard"] for each in discord.gateway.identifies) == [[0, 3], [1, 3], [2, 3]]
    guilds = [discord.guild() for _ in range(3)]
    assert {(guild.id >> 22) % 3 for guild in guilds} == {0, 1, 2}

    async def play(place, word):
        player = discord.user(word) if place.guild else ann
        await player.slash(place, "play")
        return rows_on(await player.slash(place, "guess", word=word))

    places = [*(guild.channel() for guild in guilds), ann.dms]
    assert await asyncio.gather(*map(play, places, MISSES)) == [[word] for word in MISSES]


@pytest_asyncio.fixture(params=["a group DM", "a server without the bot"], loop_scope="module")
async def foreign_channel(request, bot, discord, ann, bob):
    """A channel that the bot reaches only by user install, so it must make no channel calls."""
    if request.param == "a group DM":
        place = discord.group_dm(ann, bob)
    else:
        place = discord.guild(has_bot=False).channel()
    yield place
    await wait_until_idle(bot)
    assert [call.route for call in discord.calls if f"/channels/{place.id}" in call.path] == []
    assert discord.refused == []


async def fill(player, shown, label, text):
    return await player.submit(await player.press(shown, label), text)


async def private_answer(interaction):
    """Return the private answer to a press. It is a follow-up if the press redrew a card."""

    def answer():
        found = [interaction.message, *interaction.followups]
        return next((message for message in found if message.ephemeral), None)

    return await interaction.discord.until(answer, "a private answer")


async def test_a_card_in_a_group_dm_stays_in_its_starters_language(bot, discord, ann, bob):
    ann.locale = "fr"
    card = (await ann.slash(discord.group_dm(ann, bob), "race")).message
    in_french = list(card.buttons)
    await wait_until_idle(bot)
    await private_answer(await bob.press(card, in_french[0]))
    assert "Join" not in in_french and list(card.buttons) == in_french


async def test_commands_that_need_the_bot_are_not_offered_by_user_install(foreign_channel, ann):
    if foreign_channel.guild:
        foreign_channel.guild.permit(ann, manage_guild=True)
    for command in ("play", "variant", "leaderboard", "server settings"):
        with pytest.raises(NotOffered, match="is not offered in"):
            await ann.slash(foreign_channel, command)


async def test_the_daily_by_user_install(bot, foreign_channel, ann):
    board = await ann.slash(foreign_channel, "daily")
    won = await ann.slash(foreign_channel, "guess", word=secret_of(bot, board))
    assert board.ephemeral and won.ephemeral and "You got it in 1!" in won.text
    assert foreign_channel.history() == []

    await ann.press(won, "Share")
    assert "1/6\n\n🟩🟩🟩🟩🟩" in (await foreign_channel.message("Word Code")).text


async def test_the_solver_by_user_install(foreign_channel, ann):
    solution = await ann.slash(foreign_channel, "solve", clues="house GYYBB, ready YBBBB")
    assert solution.ephemeral and "HUMOR" in solution.text


async def test_a_challenge_by_form_by_user_install(bot, foreign_channel, ann, bob):
    prompt = await ann.slash(foreign_channel, "challenge", opponent=bob)
    assert "RAIN" in (await fill(ann, prompt, "Type the word", "rain")).text
    card = await foreign_channel.message("you have a challenge")
    assert card.pings == {bob.id}
    await wait_until_idle(bot)

    board = await private_answer(await bob.press(card, "Accept"))
    await wait_until_idle(bot)
    assert "You got it in 1!" in (await fill(bob, board, "Guess", "rain")).text
    assert (await foreign_channel.message("has finished your challenge")).pings == {ann.id}

    assert "🟩🟩🟩🟩" not in card.text
    await bob.press(card, "Refresh")
    assert "1/10\n\n🟩🟩🟩🟩" in card.text
    assert not any("RAIN" in message.text.upper() for message in foreign_channel.history())


async def test_a_challenge_by_dm_by_user_install(bot, foreign_channel, ann, bob):
    prompt = await ann.slash(foreign_channel, "challenge", opponent=bob)
    assert "Post card" in (await ann.dm("rain")).text
    await wait_until_idle(bot)
    assert foreign_channel.history() == []

    card = await ann.press(prompt, "Post card")
    await wait_until_idle(bot)
    assert not card.ephemeral and card.message.pings == {bob.id}
    await private_answer(await bob.press(card, "Accept"))
    assert "1 player guessing now" in card.text
    assert rows_on(await bob.slash(foreign_channel, "guess", word="area")) == ["area"]


async def test_a_race_by_user_install(bot, foreign_channel, ann, bob):
    card = await ann.slash(foreign_channel, "race")
    await wait_until_idle(bot)
    board = await private_answer(await bob.press(card, "Join"))
    secret = secret_of(bot, board)
    await fill(bob, board, "Guess", secret)
    assert "0/10 **Bob**" in card.text

    await private_answer(await ann.press(card, "Join"))
    assert "**Bob** · 1/10" in card.text
    await ann.slash(foreign_channel, "guess", word=FIRST)
    await ann.slash(foreign_channel, "guess", word=secret)
    await ann.press(card, "Close")
    assert "**Ann** · 2/10" in card.text and secret.upper() in card.text
