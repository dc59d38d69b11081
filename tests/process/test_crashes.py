"""Kill the bot at random moments under load. For a longer run: KILLS=100 pytest -s <this file>."""

import asyncio
import os
import random
from collections import Counter

import wordlists
from tests.process.probes import game_of, rows_on, secret_of, unstarted_bot
from tests.storage.audit import faults_in, query

KILLS = int(os.environ.get("KILLS", 3))
SEED = int(os.environ.get("SEED", 1))
CHANNELS, PLAYERS_A_CHANNEL = 10, 2
WORDS = sorted(wordlists.guesses(4) - wordlists.slurs())

STORED = """SELECT channel_id, t.player_id, code, game_id, turn
            FROM guesses t JOIN games ON id = game_id"""


class Crowd:
    """Players who guess as fast as they are answered, and remember what they saw."""

    def __init__(self, bot):
        self.bot = bot
        guild = bot.discord.guild()
        self.seats = [
            (channel, bot.discord.user(f"Player {seat}"), random.Random(f"{SEED} {table} {seat}"))
            for table, channel in enumerate(guild.channel() for _ in range(CHANNELS))
            for seat in range(PLAYERS_A_CHANNEL)
        ]
        self.sent = Counter()
        self.answered = []
        self.scored = set()

    async def play(self, channel, player, chance):
        while True:
            board = await player.slash(channel, "play", guesses=6)
            while "Guess" in board.message.buttons:
                lucky = chance.random() < 0.15
                word = secret_of(self.bot, board) if lucky else chance.choice(WORDS)
                self.sent[channel.id, player.id, word] += 1
                board = await player.slash(channel, "guess", word=word)
                if not board.ephemeral:
                    self.remember(board, word)

    def remember(self, board, word):
        game, rows, player = game_of(board), rows_on(board), board.player.id
        assert rows[-1] == word
        self.answered.append((board.channel.id, player, word, game, len(rows)))
        if "got it in" in board.text:
            self.scored.add((game, player, 13 - len(rows)))

    async def play_until_killed(self, chance):
        enough = len(self.answered) + chance.randint(1, 80)
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(self.play(*seat)) for seat in self.seats]
            await self.bot.discord.until(lambda: len(self.answered) >= enough)
            await asyncio.sleep(chance.uniform(0, 0.03))
            await self.bot.kill()
            for task in playing:
                task.cancel()


async def test_no_answered_guess_is_lost_or_doubled(tmp_path):
    chance = random.Random(SEED)
    async with unstarted_bot(tmp_path) as bot:
        crowd = Crowd(bot)
        await bot.start()
        for _ in range(KILLS):
            await crowd.play_until_killed(chance)
            # The bot must open the file before the test does, so that it does the recovery.
            await bot.start()

            stored = query(bot.database, STORED)
            assert Counter(crowd.answered) <= Counter(stored)
            assert Counter(row[:3] for row in stored) <= crowd.sent
            scores = query(bot.database, "SELECT game_id, player_id, points FROM results")
            assert crowd.scored <= set(scores)
            assert faults_in(bot.database) == {}
    assert " ERROR " not in bot.log
    print(
        f"{KILLS} kills: {crowd.sent.total()} guesses sent, {len(stored)} stored, "
        f"{len(crowd.answered)} answered with a board, {len(crowd.scored)} wins seen"
    )
