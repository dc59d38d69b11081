"""When Discord or the disk fails, no guess is lost or doubled, and play goes on."""

import asyncio
import json
import resource

import pytest
import pytest_asyncio

from tests.process.probes import (
    MISSES,
    boards_in,
    eventually,
    http_get,
    metric_value,
    rows_on,
    secret_of,
    until_only_board,
    wait_until_idle,
)
from tests.storage.audit import locked

pytestmark = pytest.mark.asyncio(loop_scope="module")

FIRST, SECOND, THIRD, _ = MISSES


@pytest_asyncio.fixture(loop_scope="module")
async def board(bot, channel, ann):
    board = await ann.slash(channel, "play")
    await wait_until_idle(bot)
    return board


@pytest.fixture
def guess(bot, channel, ann, board):
    async def guess(word):
        answer = await ann.slash(channel, "guess", word=word)
        await wait_until_idle(bot)
        return answer

    return guess


async def health(bot):
    status, text = await http_get(bot, "/healthz")
    failing = [name for name, well in json.loads(text).items() if not well]
    assert status == (503 if failing else 200)
    return failing


async def health_becomes(bot, failing):
    async def reached():
        return await health(bot) == failing

    await eventually(reached)


async def test_a_guess_made_while_the_gateway_is_down_arrives_once(bot, discord, guess):
    await health_becomes(bot, [])
    with discord.gateway.outage():
        waiting = asyncio.create_task(guess(FIRST))
        await health_becomes(bot, ["gateway"])
    assert rows_on(await waiting) == [FIRST]
    await health_becomes(bot, [])
    assert rows_on(await guess(SECOND)) == [FIRST, SECOND]


async def test_a_game_outlives_a_session_that_cannot_be_resumed(bot, discord, guess):
    await guess(FIRST)
    discord.gateway.drop(resumable=False)
    await discord.until(lambda: discord.gateway.connected)
    assert rows_on(await guess(SECOND)) == [FIRST, SECOND]
    await health_becomes(bot, [])


async def test_a_repeated_interaction_has_one_effect(bot, discord, channel, ann, board):
    discord.faults.deliver_twice()
    missed = await ann.slash(channel, "guess", word=FIRST)
    await wait_until_idle(bot)
    assert rows_on(missed) == [FIRST]

    # If Discord repeats the old guess during the next game, that game must ignore it too.
    await ann.press(await ann.slash(channel, "guess", word=secret_of(bot, board)), "Play again")
    missed.deliver()
    await wait_until_idle(bot)
    assert rows_on(await ann.slash(channel, "board")) == []
    assert discord.refused == []


@pytest.mark.parametrize(("status", "applied"), [(429, False), (502, False), (500, True)])
async def test_a_reply_that_fails_once_arrives_once(discord, channel, guess, status, applied):
    discord.faults.fail("POST */callback", status, applied=applied)
    first = await guess(FIRST)
    assert [rows_on(each) for each in channel.history()].count([FIRST]) == 1
    assert not first.ephemeral

    second = await guess(SECOND)
    assert rows_on(second) == [FIRST, SECOND]
    await until_only_board(second.message)


async def test_a_board_that_discord_refuses_loses_no_guess(discord, channel, ann, guess):
    discord.faults.fail("POST */callback", 400, 50035)
    notice = await guess(FIRST)
    assert notice.ephemeral and "That was saved" in notice.text
    assert rows_on(await ann.slash(channel, "board")) == [FIRST]


async def test_after_an_expired_token_the_channel_still_gets_its_board(discord, channel, guess):
    reply = discord.faults.hold("POST */callback")
    waiting = asyncio.create_task(guess(FIRST))
    await discord.until(lambda: not reply.times)
    next(reversed(discord.interactions.values())).expire()
    reply.release()

    shown = await channel.message(FIRST.upper())
    waiting.cancel()
    await discord.until(lambda: boards_in(channel) == [shown])


async def test_a_deleted_board_comes_back(channel, ann, guess):
    (await guess(FIRST)).message.delete()
    assert rows_on(await ann.slash(channel, "board")) == [FIRST]


async def test_a_form_outlives_the_board_that_opened_it(discord, channel, ann, bob, board, guess):
    form = await bob.press(board, "Guess")
    await guess(FIRST)
    await discord.until(lambda: board.message.deleted, "the old board's deletion")
    await bob.submit(form, SECOND)
    assert rows_on(await channel.message(SECOND.upper())) == [FIRST, SECOND]


@pytest.mark.parametrize("lost", ["view_channel", "send_messages", "embed_links"])
async def test_a_lost_permission_stops_no_game(discord, channel, ann, bob, guess, lost):
    channel.permit_bot(**{lost: False})
    await guess(FIRST)
    assert rows_on(await guess(SECOND)) == [FIRST, SECOND]

    prompt = await ann.slash(channel, "challenge", opponent=bob)
    await ann.dm("rain")
    assert "Accept" in (await ann.press(prompt, "Post card")).message.buttons
    assert discord.refused == []


@pytest.mark.parametrize("failure", ["card deleted", "channel deleted", "permission lost"])
async def test_a_challenge_is_finished_without_its_card(bot, channel, ann, bob, failure):
    await ann.slash(channel, "challenge", opponent=bob)
    confirmation = await ann.dm("rain")
    await wait_until_idle(bot)
    card = await channel.message("you have a challenge")
    await bob.press(card, "Accept")
    await wait_until_idle(bot)

    if failure == "card deleted":
        card.delete()
    elif failure == "channel deleted":
        channel.delete()
    else:
        channel.permit_bot(view_channel=False)

    await bob.dm("area")
    assert "You got it in 2!" in (await bob.dm("rain")).text
    await wait_until_idle(bot)
    assert rows_on(await ann.press(confirmation, "Results")) == ["area", "rain"]
    assert sum(str(channel.id) in call.path for call in bot.discord.refused) <= 2


async def test_a_locked_database_saves_nothing_until_it_is_free(bot, channel, ann, guess):
    errors = await metric_value(bot, "wordcode_errors_total", cause="database")
    with locked(bot.database):
        notice = await guess(FIRST)
        assert notice.ephemeral and "not saved" in notice.text
    assert await metric_value(bot, "wordcode_errors_total", cause="database") == errors + 1
    assert rows_on(await guess(SECOND)) == [SECOND]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
async def test_a_full_disk_saves_nothing_until_there_is_room(bot, ann, guess):
    await health_becomes(bot, [])
    await guess(FIRST)
    room = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (0, room[1]))
    try:
        notice = await guess(SECOND)
        assert notice.ephemeral and "not saved" in notice.text
        assert "not saved" in (await ann.dm("rain")).text
        assert await health(bot) == ["database"]
    finally:
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, room)
    assert rows_on(await guess(THIRD)) == [FIRST, THIRD]
    await health_becomes(bot, [])


async def test_metrics_count_commands_latency_errors_and_loop_delay(bot, discord, guess):
    async def figures():
        return [
            await metric_value(bot, "wordcode_commands_total", command="guess"),
            await metric_value(bot, "wordcode_command_latency_seconds_count", command="guess"),
            await metric_value(bot, "wordcode_errors_total", cause="discord"),
            await metric_value(bot, "wordcode_errors_total", cause="bug"),
        ]

    before = await figures()
    await guess("aeio")
    discord.faults.fail("POST */callback", 403)
    await guess(FIRST)
    assert [new - old for new, old in zip(await figures(), before, strict=True)] == [2, 2, 1, 0]
    await eventually(lambda: metric_value(bot, "wordcode_event_loop_delay_seconds_count"))


async def test_logs_hold_no_token_secret_or_message_text(bot, discord, channel, ann, bob, board):
    for route, status in [("*/callback", 429), ("*/messages", 429), ("*/messages", 403)]:
        discord.faults.fail(f"POST {route}", status)
    await ann.slash(channel, "challenge", opponent=bob, clue="Makes a gentle breeze")
    discord.faults.fail(f"POST /channels/{ann.dms.id}/messages", 400)
    ann.say(ann.dms, "zephyr")
    await channel.message("gentle breeze")
    discord.faults.fail(f"POST /channels/{bob.dms.id}/messages", 403)
    bob.say(bob.dms, "my locker code")
    await bob.dm("my locker code")
    await wait_until_idle(bot)
    discord.faults.fail("POST */callback", 400)
    await bob.slash(channel, "guess", word=FIRST)
    await discord.until(lambda: "guess failed: Discord answered 400 (code 0)" in bot.log)

    assert f"(code 0) [server none, channel {bob.dms.id}]" in bot.log
    tokens = [discord.token, *discord.interactions]
    for private in [*tokens, "zephyr", "breeze", "locker", *MISSES]:
        assert private.lower() not in bot.log.lower()
