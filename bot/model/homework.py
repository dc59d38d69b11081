"""Homework: a list that each player works through alone, with one game for each word."""

from typing import NamedTuple

from bot.model.games import Status

FIRST_ATTEMPT = 1


class Assignment(NamedTuple):
    id: int
    server_id: int
    list_id: int
    list_name: str
    version_id: int
    language: str
    size: int
    """How many of the list's words the server allowed when this was set."""
    channel_id: int
    closes_at: float | None
    closed: bool
    card_id: int | None
    revision: int
    shown: int

    def is_open_at(self, moment: float) -> bool:
        return not self.closed and (self.closes_at is None or moment < self.closes_at)


class HomeworkStep(NamedTuple):
    """Where a game stands in its player's homework, as in "word 3 of 8"."""

    assignment_id: int
    attempt: int
    number: int
    total: int


class HomeworkTry(NamedTuple):
    game_id: int
    attempt: int
    entry: int
    """The word's place in the list, counted from 0."""
    status: Status
    spelling: str
    assisted: bool
