"""Sharing the work between the processes of one bot."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.model.events import Event


@dataclass(frozen=True)
class Shards:
    """The part of Discord's traffic that one process receives."""

    count: int | None = None
    """How many shards the whole bot has. None leaves that to Discord."""
    ids: tuple[int, ...] | None = None
    """This process's shards, or None if it has them all."""

    @property
    def fraction(self) -> float:
        """This process's part of the whole bot."""
        return 1 if self.ids is None or self.count is None else len(self.ids) / self.count

    def holds(self, server_id: int) -> bool:
        if self == NO_SHARDS:
            return False
        # This is Discord's own rule for sending a server's events to a shard.
        return self.ids is None or self.count is None or (server_id >> 22) % self.count in self.ids


ALL_SHARDS = Shards()
NO_SHARDS = Shards(ids=())
"""A process that only serves the page has no part in the bot's work."""


class Coordinator:
    """This is the coordinator of a process that runs alone. PostgreSQL has one for several."""

    def __init__(self, shards: Shards = ALL_SHARDS) -> None:
        self.shards = shards
        self.is_leader = True
        """Whether this process does the work that belongs to no shard."""
        self.receive: Callable[[Event], None] = lambda _event: None
        """While `watch` runs, this is called with each event of another process."""

    def is_responsible_for(self, server_id: int | None) -> bool:
        """A server's background work belongs to its shard, and the rest to the leader."""
        return self.is_leader if server_id is None else self.shards.holds(server_id)

    def announce(self, event: Event) -> None:
        """Tell the other processes soon of a change that has been committed."""

    async def watch(self) -> None:
        """Run until this process must stop, and then raise the reason."""
        await asyncio.Event().wait()

    @asynccontextmanager
    async def lease(self, name: str) -> AsyncIterator[None]:
        """Wait until no other process is in a block with this name, and keep them all out."""
        yield

    async def reserve_identify(self, bucket: int) -> float:
        """Take the next turn to identify with Discord, and return the seconds until it comes."""
        return 0
