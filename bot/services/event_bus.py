"""Passing each event to the views that have subscribed to its kind."""

import logging
from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

from bot.model.events import Event

E = TypeVar("E", bound=Event)

log = logging.getLogger(__name__)


class EventBus:
    def __init__(self) -> None:
        self._subscribers: dict[type[Event], list[Callable[[Any], None]]] = defaultdict(list)

    def subscribe(self, kind: type[E], subscriber: Callable[[E], None]) -> Callable[[], None]:
        """Return a function that ends the subscription.

        A subscriber runs before the use case's caller resumes, so it starts a task for slow work.
        """
        self._subscribers[kind].append(subscriber)
        return lambda: self._subscribers[kind].remove(subscriber)

    def publish(self, event: Event) -> None:
        for subscriber in tuple(self._subscribers[type(event)]):
            try:
                subscriber(event)
            except Exception:
                # The change is saved, so a fault in one view must not look like a failed move.
                log.exception("A subscriber to %s failed", event)
