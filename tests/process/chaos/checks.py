"""Comparing what is in Discord's channels with the games in the database.

Each check yields a sentence for each thing that is wrong. A message that a moderator deleted counts
as having arrived, but an open game's board must come back.
"""

import re
import time

from bot.services.channels.rounds import PAUSE
from tests.process.chaos.play import custom_ids
from tests.process.probes import rows_on

PING = re.compile("has finished your challenge|The race is over")
NEW_ROUND_SHOWN_WITHIN = 3
"""Rounds go on starting after the players have stopped, and each needs a moment to be posted."""
UNSENT = {
    "a card": "SELECT channel_id FROM challenges WHERE shown < revision AND puzzle_id > 0",
    "a ping": "SELECT channel_id FROM challenges WHERE ping_due",
    "today's card": "SELECT channel_id FROM daily_cards WHERE shown < revision AND channel_id > 0",
    "a recap": "SELECT recap_channel_id FROM servers WHERE recapped = 0 AND recap_channel_id > 0",
}


class Inspection:
    def __init__(self, discord, db, clubs, removed):
        self.discord, self.db, self.clubs, self.removed = discord, db, clubs, removed
        self.shown = [
            message
            for message in self.discord.messages.values()
            if message.author is self.discord.bot and not message.ephemeral
        ]

    def complaints(self):
        found = [*self._cards_and_pings(), *self._unsent(), *self._boards_of_no_game()]
        for club in self.clubs:
            found += [*self._boards(club.rounds), *self._boards(club.shared), *self._round(club)]
            found += [*self._daily_card(club), *self._recap(club), *self._reminders(club)]
        return found

    def _boards(self, channel):
        if channel.deleted:
            return
        sql = "SELECT id, status, started_at FROM games WHERE mode = 'shared' AND channel_id = ?"
        for game_id, status, started_at in self._rows(sql, channel.id):
            name = f"{status} game {game_id} in {channel.name}"
            guesses = self._rows(
                "SELECT code FROM guesses WHERE game_id = ? ORDER BY turn", game_id
            )
            boards, removed = self._find(lambda m, n=game_id: f"wc:copy:{n}" in custom_ids(m))
            if status != "open" and not boards and any("Guess" not in m.buttons for m in removed):
                continue
            if not (boards or guesses) and time.time() - started_at < NEW_ROUND_SHOWN_WITHIN:
                continue
            if len(boards) != 1:
                yield f"The {name} has {len(boards)} boards: {[each.id for each in boards]}."
            elif rows_on(boards[0]) != [code for (code,) in guesses]:
                yield f"The board of the {name} is behind."
            elif status == "won" and "got it in" not in boards[0].text:
                yield f"The board of the {name} does not show the win."
            elif ("Guess" in boards[0].buttons) != (status == "open"):
                yield f"The board of the {name} has the wrong buttons."

    def _round(self, club):
        sql = "SELECT 1 FROM games WHERE channel_id = ? AND (status = 'open' OR ended_at > ?)"
        lately = time.time() - PAUSE - NEW_ROUND_SHOWN_WITHIN
        if not (club.rounds.deleted or self._rows(sql, club.rounds.id, lately)):
            yield f"No round has started in {club.rounds.name}."

    def _boards_of_no_game(self):
        stored = {f"wc:copy:{game_id}" for (game_id,) in self._rows("SELECT id FROM games")}
        for message in self.shown:
            if any(str(each).startswith("wc:copy:") for each in custom_ids(message) - stored):
                yield f"Board {message.id} in {message.channel.name} belongs to no game."

    def _cards_and_pings(self):
        sql = "SELECT id, race, status, puzzle_id, setter_id, channel_id FROM challenges"
        for number, race, status, puzzle_id, setter_id, channel_id in self._rows(sql):
            if puzzle_id is None or (channel := self.discord.channels.get(channel_id)) is None:
                continue
            name = f"{'race' if race else 'challenge'} {number} in {channel.name}"
            games = self._rows("SELECT player_id, status FROM games WHERE puzzle_id = ?", puzzle_id)
            finishers = [player for player, state in games if state in ("won", "lost")]
            playing = sum(state == "open" for _, state in games)
            setter = self.discord.users[setter_id].name
            cards, removed = self._find(
                lambda m, here=channel, by=setter, n=number: (
                    m.channel is here and m.embeds and f"**{by}** s" in m.text and _may_be_of(m, n)
                )
            )
            if len(cards) > 1 or not (cards or removed):
                yield f"The {name} has {len(cards)} cards: {[each.id for each in cards]}."
            elif cards and not self._is_current(cards[0], status, finishers, playing):
                yield f"The card of {name} is behind."
            pings = self._count(
                lambda m, n=number: PING.search(m.text) and f"wc:results:{n}" in custom_ids(m)
            )
            if pings != (status != "open" and bool(finishers)):
                yield f"The {name} has had {pings} pings."

    def _is_current(self, card, status, finishers, playing):
        guessing = re.search(r"(\d+) players? guessing now", card.text)
        return (
            bool({"Accept", "Join"} & card.buttons.keys()) == (status == "open")
            and int(guessing[1] if guessing else 0) == playing
            and ("Results" in card.buttons) == bool(finishers)
            and self._names_all(card, finishers)
        )

    def _daily_card(self, club):
        """If its channel is deleted, the card may move to another."""
        sql = """SELECT daily, player_id FROM games JOIN puzzles p ON p.id = puzzle_id
                 WHERE mode = 'daily' AND status != 'open' AND games.channel_id = ?"""
        finished = self._rows(sql, club.daily.id)
        for number in {daily for daily, _ in finished}:
            cards, removed = self._find(
                lambda m, n=number: (
                    m.channel.guild is club.guild and _title(m).endswith(f"· Daily {n}")
                )
            )
            if len(cards) > 1 or not (cards or removed or club.daily.deleted):
                yield f"{club.daily.name} has {len(cards)} cards: {[each.id for each in cards]}."
            elif cards and not self._names_all(cards[0], [p for n, p in finished if n == number]):
                yield f"The card in {club.daily.name} is behind."

    def _recap(self, club):
        """A recap that went with its channel before the bot could record it is posted again."""
        recaps = self._count(
            lambda m: (
                m.channel.guild is club.guild and not m.channel.deleted and "Recap of" in _title(m)
            )
        )
        if recaps > 1 or not (recaps or club.daily.deleted):
            yield f"{club.guild.name} has had {recaps} recaps."

    def _reminders(self, club):
        for player in club.sleepers:
            count = sum("Stop" in message.buttons for message in player.dms.history())
            if count != 1:
                yield f"{player.name} has had {count} reminders."

    def _unsent(self):
        """A message that has arrived, but that the bot has not recorded, may yet be doubled."""
        for name, sql in UNSENT.items():
            for (channel_id,) in self._rows(sql):
                if channel := self.discord.channels.get(channel_id):
                    yield f"The bot still means to send {name} to {channel.name}."
        if self._rows("SELECT 1 FROM reminders WHERE due_at < ?", time.time()):
            yield "The bot still means to send a reminder."

    def _names_all(self, card, player_ids):
        return all(self.discord.users[each].name in card.text for each in player_ids)

    def _find(self, matches):
        """Return the messages that are showing, and those that a moderator deleted."""
        return list(filter(matches, self.shown)), list(filter(matches, self.removed))

    def _count(self, matches):
        return sum(map(len, self._find(matches)))

    def _rows(self, sql, *values):
        return self.db.execute(sql, values).fetchall()


def _may_be_of(card, number):
    """A player who got no answer may have started two races, and only the buttons say which."""
    named = {
        found[1]
        for each in custom_ids(card)
        if (found := re.fullmatch(r"wc:(?:accept|results):(\d+)", str(each)))
    }
    return named <= {str(number)}


def _title(message):
    return message.embeds[0].get("title", "") if message.embeds else ""
