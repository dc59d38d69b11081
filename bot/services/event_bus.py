"""Passing each event to the views that have subscribed to its kind."""

import logging
from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from bot.model.events import Event

E = TypeVar("E", bound=Event)

log = logging.getLogger(__name__)


class _Subscription(NamedTuple):
    subscriber: Callable[[Any], None]
    from_any_process: bool


class EventBus:
    def __init__(self) -> None:
        self._subscriptions: dict[type[Event], list[_Subscription]] = defaultdict(list)

    def subscribe(
        self, kind: type[E], subscriber: Callable[[E], None], *, from_any_process: bool = False
    ) -> Callable[[], None]:
        """Return a function that ends the subscription.

        A subscriber runs before the use case's caller resumes, so it starts a task for slow work.
        """
        subscription = _Subscription(subscriber, from_any_process)
        self._subscriptions[kind].append(subscription)
        return lambda: self._subscriptions[kind].remove(subscription)

    def publish(self, event: Event) -> None:
        for each in tuple(self._subscriptions[type(event)]):
            _tell(each.subscriber, event)

    def receive(self, event: Event) -> None:
        """Announce an event that another process has published."""
        for each in tuple(self._subscriptions[type(event)]):
            if each.from_any_process:
                _tell(each.subscriber, event)


def _tell(subscriber: Callable[[Any], None], event: Event) -> None:
    try:
        subscriber(event)
    except Exception:
        # The change is saved, so a fault in one view must not look like a failed move.
        log.exception("A subscriber to %s failed", event)
