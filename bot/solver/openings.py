"""Caching the advice for empty boards, which are the slowest to solve and the most asked about."""

from collections.abc import Callable
from dataclasses import replace
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary

from bot.game.word_filter import NO_FILTER
from bot.solver.position import Position
from bot.solver.vocabulary import Vocabulary

T = TypeVar("T")

MAX_OPENINGS = 1024
"""The most that are kept for one word list. Each is only a few words."""


class OpeningCache(Generic[T]):
    """An opening lasts as long as its whole word list, so servers do not evict each other's."""

    def __init__(self) -> None:
        self._by_list: WeakKeyDictionary[Vocabulary, dict[tuple[frozenset[str], Position], T]] = (
            WeakKeyDictionary()
        )

    def get(self, vocabulary: Vocabulary, position: Position, solve: Callable[[], T]) -> T:
        openings = self._by_list.setdefault(vocabulary.whole or vocabulary, {})
        key = vocabulary.blocked, replace(position, word_filter=NO_FILTER)
        # Inserting it again keeps the least recently used opening first.
        openings[key] = found = openings.pop(key) if key in openings else solve()
        if len(openings) > MAX_OPENINGS:
            del openings[next(iter(openings))]
        return found
