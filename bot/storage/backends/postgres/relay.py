"""Passing events between the processes of one bot, by LISTEN and NOTIFY.

Events are sent after their commit, on a connection of their own. A NOTIFY inside a move's
transaction would take a lock that lets only one transaction commit at a time.
"""

import asyncio
import json
import secrets
import selectors
import socket
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import astuple
from threading import Thread
from time import sleep

import psycopg

from bot.model.events import Event, EventsMissed
from bot.storage.backends.postgres.connecting import Connection, connect
from bot.storage.errors import DatabaseUnavailable, UnusableDatabase

CHANNEL = "wordcode_events"
EVENTS_A_NOTICE = 100
"""PostgreSQL takes fewer than 8,000 bytes in one notice."""
MOST_WAITING = 10_000
"""In a long outage the oldest events are dropped, and the views' sweeps make up for them."""
BATCH_SECONDS, RETRY_SECONDS, PING_SECONDS = 0.01, 1, 5


class EventRelay:
    """It has a thread, because psycopg's async connection does not run on Windows' usual loop."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._sender = secrets.token_hex(8)
        self._waiting: deque[Event] = deque(maxlen=MOST_WAITING)
        self._bell, self._ear = socket.socketpair()
        self._bell.settimeout(0)
        self._thread: Thread | None = None
        self._is_closed = False

    def start(self, receive: Callable[[Event], None]) -> None:
        """`receive` is called on this event loop, with each event of another process."""
        loop = asyncio.get_running_loop()

        def deliver(event: Event) -> None:
            if not self._is_closed:
                loop.call_soon_threadsafe(receive, event)

        self._thread = Thread(target=self._run, args=[deliver], name="postgres-events", daemon=True)
        self._thread.start()

    def send(self, event: Event) -> None:
        self._waiting.append(event)
        # A bell that cannot take another byte has already been rung.
        with suppress(OSError):
            self._bell.send(b".")

    async def close(self) -> None:
        """Send what is waiting, unless PostgreSQL takes more than a second over it."""
        self._is_closed = True
        self._bell.close()
        if self._thread is None:
            self._ear.close()
        else:
            await asyncio.to_thread(self._thread.join, 1)

    def _run(self, deliver: Callable[[Event], None]) -> None:
        with self._ear:
            while not self._is_closed:
                try:
                    with connect(self._url) as db:
                        self._relay(db, deliver)
                except (psycopg.Error, OSError, DatabaseUnavailable, UnusableDatabase):
                    # The coordinator's own connection reports the outage.
                    sleep(RETRY_SECONDS)

    def _relay(self, db: Connection, deliver: Callable[[Event], None]) -> None:
        def hear(notice: psycopg.Notify) -> None:
            for event in self._decode(notice.payload):
                deliver(event)

        db.add_notify_handler(hear)
        db.execute(f"LISTEN {CHANNEL}")
        deliver(EventsMissed())
        with selectors.DefaultSelector() as selector:
            selector.register(db.fileno(), selectors.EVENT_READ)
            selector.register(self._ear, selectors.EVENT_READ)
            while not self._is_closed:
                self._exchange(db)
                sleep(BATCH_SECONDS)
                if any(key.fileobj is self._ear for key, _ in selector.select(PING_SECONDS)):
                    self._ear.recv(65_536)
        self._exchange(db)

    def _exchange(self, db: Connection) -> None:
        """Even with nothing to send, the statement collects the notices that have arrived."""
        events = [self._waiting.popleft() for _ in range(len(self._waiting))]
        rows = [(type(each).__name__, astuple(each)) for each in dict.fromkeys(events)]
        notices = [
            json.dumps([self._sender, rows[start : start + EVENTS_A_NOTICE]])
            for start in range(0, len(rows), EVENTS_A_NOTICE)
        ]
        try:
            db.execute(
                "SELECT pg_notify(%s, notice) FROM unnest(%s::text[]) notice", (CHANNEL, notices)
            )
        except psycopg.Error:
            self._waiting.extendleft(reversed(events))
            raise

    def _decode(self, payload: str) -> list[Event]:
        """Anything that this release cannot read is skipped."""
        kinds = {kind.__name__: kind for kind in Event.__subclasses__()}
        with suppress(ValueError, TypeError):
            sender, rows = json.loads(payload)
            if sender != self._sender:
                return [kinds[name](*ids) for name, ids in rows if name in kinds]
        return []
