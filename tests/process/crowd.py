"""Players who guess as fast as they are answered, and then check the database against that."""

import asyncio
import random
from collections import Counter
from contextlib import asynccontextmanager

import wordlists
from tests.process.probes import game_of, rows_on

WORDS = sorted(wordlists.guesses(4) - wordlists.slurs())
LUCK = 0.15

STORED = """SELECT channel_id, t.player_id, code, game_id, turn
            FROM guesses t JOIN games ON id = game_id"""
SCORES = "SELECT game_id, player_id, points FROM results"

SAVED, UNSURE = "That was saved", "can't tell whether it counted"


class Crowd:
    """Each table is a channel with its players. With `secret_of(board)`, some guesses are lucky."""

    def __init__(self, tables, seed, secret_of=None):
        self.seats = [
            (channel, player, random.Random(f"{seed} {channel.id} {player.id}"))
            for channel, players in tables.items()
            for player in players
        ]
        self.secret_of = secret_of
        # These three count guesses by their channel, player and word.
        self.sent, self.confirmed, self.denied = Counter(), Counter(), Counter()
        self.answered = []
        self.unanswered = 0
        self.scored = set()
        self.notices = Counter()

    @asynccontextmanager
    async def playing(self):
        """Play for as long as the block lasts. Guesses that are in flight then get no answer."""
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(self._play(*seat)) for seat in self.seats]
            yield
            for task in tasks:
                task.cancel()

    async def answers(self, count):
        """Wait until this many more guesses have been answered with a board."""
        enough, discord = len(self.answered) + count, self.seats[0][0].discord
        await discord.until(lambda: len(self.answered) >= enough, f"{count} more answers")

    async def play_until_killed(self, bot, chance, most=80):
        async with self.playing():
            await self.answers(chance.randint(1, most))
            await asyncio.sleep(chance.uniform(0, 0.03))
            await bot.kill()

    def check(self, query):
        """Check that all that the players were told is true, and return how many guesses count."""
        channels = {channel.id for channel, _, _ in self.seats}
        stored = [row for row in query(STORED) if row[0] in channels]
        played = Counter(row[:3] for row in stored)
        assert Counter(self.answered) - Counter(stored) == {}, "These boards showed lost guesses."
        assert self.confirmed - played == {}, "These guesses were said to be saved."
        assert played - (self.sent - self.denied) == {}, "These were doubled, or said not to count."
        assert self.scored - set(query(SCORES)) == set(), "These wins were not scored."
        return len(stored)

    def times_told(self, text):
        return sum(times for notice, times in self.notices.items() if text in notice)

    async def _play(self, channel, player, chance):
        while True:
            board = await self._ask(player, channel, "play", guesses=6)
            while not board.ephemeral and "Guess" in board.buttons:
                lucky = self.secret_of and chance.random() < LUCK
                word = self.secret_of(board) if lucky else chance.choice(WORDS)
                guess = channel.id, player.id, word
                self.sent[guess] += 1
                self.unanswered += 1
                board = await self._ask(player, channel, "guess", word=word)
                self.unanswered -= 1
                self._remember(guess, board)
            if "database" in board.text:
                await asyncio.sleep(0.1)

    async def _ask(self, player, channel, command, **options):
        answer = await (await player.slash(channel, command, **options)).outcome()
        if answer.ephemeral:
            self.notices[answer.text] += 1
        return answer

    def _remember(self, guess, answer):
        if not answer.ephemeral:
            _, player, word = guess
            game, rows = game_of(answer), rows_on(answer)
            assert rows[-1] == word
            self.confirmed[guess] += 1
            self.answered.append((*guess, game, len(rows)))
            if "got it in" in answer.text:
                self.scored.add((game, player, 13 - len(rows)))
        elif SAVED in answer.text:
            self.confirmed[guess] += 1
        elif UNSURE not in answer.text:
            self.denied[guess] += 1
