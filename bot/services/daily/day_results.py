"""How a server did in one daily."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.game import days
from bot.game.language import ENGLISH, Language
from bot.model.scores import Finisher, LeaderboardKind, Score
from bot.services.context import Transaction
from bot.services.lists import languages
from bot.storage.queries import credits, games, winning_days

MAX_GRIDS = 20


class Grid(NamedTuple):
    """A game's marks, without its letters."""

    finisher: Finisher
    marks: tuple[str, ...]


@dataclass(frozen=True)
class DayResults:
    number: int
    finishers: tuple[Finisher, ...]
    """Everyone who finished, best first."""
    grids: tuple[Grid, ...]
    """The best games of those players who let their grid be shown."""
    streak: int
    """The number of days in a row, up to this one, on which somebody here scored in the daily."""

    language: Language = ENGLISH

    @property
    def without_grid(self) -> int:
        return len(self.finishers) - len(self.grids)


def day_results(tx: Transaction, server_id: int, number: int) -> DayResults:
    finishers = finishers_of(tx, server_id, LeaderboardKind.DAILY, number)
    shown = [each for each in finishers if each.show_grid][:MAX_GRIDS]
    grids = tuple(Grid(each, games.marks_of(tx.db, each.game_id)) for each in shown)
    streak = server_streak(tx, server_id, number)
    return DayResults(number, finishers, grids, streak, languages.of_server(tx, server_id))


def finishers_of(
    tx: Transaction, server_id: int, kind: LeaderboardKind, number: int
) -> tuple[Finisher, ...]:
    found = credits.on_day(tx.db, server_id, kind, days.moment_of(days.date_of(number)))
    return tuple(sorted(found, key=lambda each: rank_of(each.score)))


def rank_of(score: Score) -> tuple[bool, bool, int]:
    """Order wins by their guesses, then assisted wins, and then losses."""
    return not score.won_in, score.assisted, 0 if score.assisted else score.won_in


def server_streak(tx: Transaction, server_id: int, number: int) -> int:
    streak = 0
    for day in winning_days.latest_first(tx.db, server_id, number):
        if day != number - streak:
            break
        streak += 1
    return streak
