"""The servers and what their members do. A player who gets no answer tries again."""

import asyncio
import random
import time
from contextlib import suppress

import wordlists
from tests.loopback import NotOffered

MISSES = {
    length: sorted(wordlists.guesses(length) - set(wordlists.secrets(length)) - wordlists.slurs())
    for length in (4, 5)
}
ANSWER_WITHIN = 1.5
REMINDERS = 2

OPEN_GAME = """SELECT games.id, secret FROM games JOIN puzzles p ON p.id = puzzle_id
               WHERE status = 'open' AND """
SHARED_GAME = OPEN_GAME + "mode = 'shared' AND games.channel_id = ?"
OWN_GAME = OPEN_GAME + "mode != 'shared' AND player_id = ?"


class Club:
    """One server, with a channel for each kind of play."""

    def __init__(self, discord, db, name, seed):
        self.discord, self.db = discord, db
        self.guild = self.discord.guild(name)
        self.channels = [
            self.guild.channel(f"{name}-{use}") for use in ("rounds", "shared", "cards", "daily")
        ]
        self.rounds, self.shared, self.cards, self.daily = self.channels
        self.sleepers = [self._newcomer() for _ in range(REMINDERS)]
        self._chance = random.Random(f"{seed} {name}")

    async def set_up(self):
        owner = self._newcomer()
        self.guild.permit(owner, manage_guild=True)
        await owner.slash(self.rounds, "server channel", game=True, length=4)
        await owner.slash(self.daily, "server settings", recap_channel=self.daily, recap_hour=0)
        await owner.slash(self.shared, "play")
        for sleeper in self.sleepers:
            await sleeper.slash(self.daily, "settings", reminder="12:00")
        await self.rounds.message()

    def make_recap_and_reminders_due(self):
        """Call this while the bot is stopped. It looks for both as soon as it starts."""
        with self.db as db:
            db.execute("UPDATE servers SET recapped = 0 WHERE id = ?", (self.guild.id,))
            # A recap needs a result from yesterday.
            db.execute(
                """INSERT INTO credits VALUES
                   (?, 'wordle', ?, unixepoch('now', 'start of day', '-1 day'), 0, 3, 10)""",
                (self.guild.id, self.sleepers[0].id),
            )
            for sleeper in self.sleepers:
                sql = "UPDATE reminders SET due_at = ? WHERE player_id = ?"
                db.execute(sql, (time.time(), sleeper.id))

    async def play(self):
        """Play until cancelled."""
        async with asyncio.TaskGroup() as group:
            group.create_task(self._repeat(self._type_a_round, self.rounds))
            group.create_task(self._repeat(self._share_a_game, self.shared))
            group.create_task(self._repeat(self._duel, self.cards))
            group.create_task(self._repeat(self._race, self.cards))
            group.create_task(self._repeat(self._play_the_daily, self.daily))

    async def _repeat(self, play, channel):
        while not channel.deleted:
            playing = asyncio.create_task(play())
            try:
                while not (channel.deleted or playing.done()):
                    await asyncio.wait([playing], timeout=0.05)
            finally:
                playing.cancel()
            if playing.done():
                playing.result()

    async def _type_a_round(self):
        await self._pause()
        for _, secret in self._rows(SHARED_GAME, self.rounds.id):
            self._newcomer().say(self.rounds, self._word(secret, luck=0.12))

    async def _share_a_game(self):
        player, channel = self._newcomer(), self.shared

        async def move():
            found = self._rows(SHARED_GAME, channel.id)
            if not found:
                return await player.slash(channel, "play")
            word = self._word(found[0][1], luck=0.25)
            if self._chance.random() < 0.5:
                return await player.slash(channel, "guess", word=word)
            form = await player.press(
                self._with_button(channel, f"wc:give-up:{found[0][0]}"), "Guess"
            )
            return await player.submit(form, word)

        await self._try(move)

    async def _duel(self):
        setter, opponent = self._newcomer(), self._newcomer()
        made = "SELECT id FROM challenges WHERE setter_id = ?"
        await self._insist(
            lambda: setter.slash(self.cards, "challenge", opponent=opponent), made, setter.id
        )
        await self._insist(lambda: setter.dm("snow"), f"{made} AND puzzle_id > 0", setter.id)
        await self._take_part(opponent, self._rows(made, setter.id)[-1][0], "Accept")

    async def _race(self):
        starter, made = self._newcomer(), "SELECT id FROM challenges WHERE setter_id = ?"
        await self._insist(lambda: starter.slash(self.cards, "race"), made, starter.id)
        race_id = self._rows(made, starter.id)[-1][0]
        async with asyncio.TaskGroup() as group:
            for _ in range(2):
                group.create_task(self._take_part(self._newcomer(), race_id, "Join"))
        await self._insist(
            lambda: starter.press(self._with_button(self.cards, f"wc:accept:{race_id}"), "Close"),
            "SELECT 1 FROM challenges WHERE id = ? AND status != 'open'",
            race_id,
        )

    async def _play_the_daily(self):
        player = self._newcomer()
        await self._insist(lambda: player.slash(self.daily, "daily"), OWN_GAME, player.id)
        await self._finish(player, self.daily)

    async def _take_part(self, player, challenge_id, label):
        button = f"wc:accept:{challenge_id}"
        await self._insist(
            lambda: player.press(self._with_button(self.cards, button), label), OWN_GAME, player.id
        )
        await self._finish(player, self.cards)

    async def _finish(self, player, channel):
        while found := self._rows(OWN_GAME, player.id):
            word = self._word(found[0][1], luck=0.7)
            await self._try(lambda word=word: player.slash(channel, "guess", word=word))

    async def _insist(self, act, done, *values):
        """Repeat an action until the query `done` finds a row."""
        while not self._rows(done, *values):
            await self._try(act)

    async def _try(self, act):
        with suppress(TimeoutError, NotOffered):
            async with asyncio.timeout(ANSWER_WITHIN):
                await act()
        await self._pause()

    async def _pause(self):
        await asyncio.sleep(self._chance.uniform(0.2, 0.9))

    def _with_button(self, channel, custom_id):
        found = (each for each in reversed(channel.history()) if custom_id in custom_ids(each))
        return next(found, None)

    def _word(self, secret, *, luck):
        return secret if self._chance.random() < luck else self._chance.choice(MISSES[len(secret)])

    def _newcomer(self):
        """Each game has new players, so that the bot never has to ask which game is meant."""
        return self.discord.user(f"P{100 + len(self.discord.users)}x")

    def _rows(self, sql, *values):
        return self.db.execute(sql, values).fetchall()


def custom_ids(message):
    return {button.get("custom_id") for button in message.buttons.values()}
