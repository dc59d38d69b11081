"""One player who plays through both processes: by DM, and in a server on the other shard."""

import asyncio

import pytest

from tests.postgres.processes.deployment import MISSES
from tests.process.probes import game_of, rows_on


@pytest.fixture(autouse=True)
async def started(bot, near, far):
    await bot.start()


async def guess(player, channel, word):
    return await (await player.slash(channel, "guess", word=word)).outcome()


def results_of(bot, player):
    return bot.query("SELECT game_id, won_in FROM results WHERE player_id = %s", player.id)


async def test_a_player_has_one_daily_wherever_they_play(bot, near, far, ann):
    board = await ann.slash(far, "daily")
    await guess(ann, far, MISSES[0])
    again = await ann.slash(near, "daily")
    assert game_of(again) == game_of(board) and rows_on(again) == [MISSES[0]]
    assert rows_on(await guess(ann, near, MISSES[1])) == list(MISSES[:2])
    assert "You got it in 3!" in (await ann.dm(bot.secret_of(board))).text

    for channel in (near, far):
        assert "Guess" not in (await ann.slash(channel, "daily")).message.buttons
    assert results_of(bot, ann) == [(game_of(board), 3)]
    credited = bot.query("SELECT server_id FROM credits WHERE board = 'daily' ORDER BY 1")
    assert credited == [(near.guild.id,), (far.guild.id,)]


async def test_a_daily_begun_in_both_processes_at_once_is_one_game(bot, near, far, ann):
    here, there = await bot.at_once(ann.slash(near, "daily"), ann.slash(far, "daily"))
    assert game_of(here) == game_of(there)
    assert bot.query("SELECT count(*) FROM games") == [(1,)]


async def test_the_days_first_two_players_get_the_same_word(bot, near, far, ann, bob):
    anns, bobs = await bot.at_once(ann.slash(near, "daily"), bob.slash(far, "daily"))
    assert game_of(anns) != game_of(bobs) and bot.secret_of(anns) == bot.secret_of(bobs)
    assert bot.query("SELECT count(*) FROM puzzles") == [(1,)]


async def test_two_words_at_once_take_a_turn_each(bot, far, ann):
    game = game_of(await ann.slash(far, "daily"))
    for used in (0, 2, 4):
        words = MISSES[used : used + 2]
        boards = await bot.at_once(ann.dm(words[0]), guess(ann, far, words[1]))
        stored = bot.guesses_in(game)
        assert sorted(map(rows_on, boards)) == [stored[: used + 1], stored[: used + 2]]
        assert set(stored[used:]) == set(words)
    assert results_of(bot, ann) == [(game, 0)]


async def test_the_same_word_twice_at_once_takes_one_turn(bot, far, ann):
    game = game_of(await ann.slash(far, "daily"))
    answers = await bot.at_once(ann.dm(MISSES[0]), guess(ann, far, MISSES[0]))
    assert sum("already" in each.text for each in answers) == 1
    assert bot.guesses_in(game) == [MISSES[0]]


async def test_the_secret_twice_at_once_wins_and_scores_once(bot, far, ann):
    board = await ann.slash(far, "daily")
    secret = bot.secret_of(board)
    answers = await bot.at_once(ann.dm(secret), guess(ann, far, secret))
    assert sum("You got it in 1!" in each.text for each in answers) == 1
    assert bot.guesses_in(game_of(board)) == [secret]
    assert results_of(bot, ann) == [(game_of(board), 1)]
    assert bot.query("SELECT played, won FROM totals") == [(1, 1)]


async def test_only_one_of_two_words_gets_the_last_turn(bot, far, ann):
    board = await ann.slash(far, "daily")
    game, secret = game_of(board), bot.secret_of(board)
    for word in MISSES[:5]:
        await guess(ann, far, word)
    answers = await bot.at_once(ann.dm(MISSES[5]), guess(ann, far, secret))
    (last,) = bot.guesses_in(game)[5:]
    assert [rows_on(each)[-1] for each in answers if rows_on(each)] == [last]
    assert results_of(bot, ann) == [(game, 6 if last == secret else 0)]


async def test_forty_players_each_guess_through_both_processes(bot, discord, far):
    async def play(player):
        board = await player.slash(far, "daily")
        game, secret = game_of(board), bot.secret_of(board)
        for by_dm, by_command in (MISSES[:2], MISSES[2:4], (secret, secret)):
            await asyncio.gather(player.dm(by_dm), guess(player, far, by_command))
        stored = bot.guesses_in(game)
        assert (sorted(stored[:4]), stored[4:]) == (sorted(MISSES[:4]), [secret])
        assert results_of(bot, player) == [(game, 5)]

    await asyncio.gather(*(play(discord.user(f"Player {number}")) for number in range(40)))
    assert bot.query("SELECT sum(played), sum(won) FROM totals") == [(40, 40)]
    assert [
        line for each in bot.pair for line in each.log.splitlines() if " WARNING " in line
    ] == []
