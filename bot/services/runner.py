"""Running use cases. Code on the event loop reaches the database only through `Services`."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Concatenate, ParamSpec, TypeVar

from bot.game.draw import Choose
from bot.game.language import Language
from bot.game.rules import Lexicon
from bot.services.context import Actor, Transaction
from bot.services.play import endings
from bot.storage.coordination import Coordinator
from bot.storage.database import Connection, Database
from bot.storage.queries import players, requests

P = ParamSpec("P")
T = TypeVar("T")
UseCase = Callable[Concatenate[Transaction, P], T]
PlayerUseCase = Callable[Concatenate[Transaction, Actor, P], T]


class DuplicateEvent(Exception):
    """Discord delivered an event a second time, and it has already taken effect."""


@dataclass(frozen=True)
class Services:
    database: Database
    lexicon_for: Callable[[Language], Lexicon]
    clock: Callable[[], datetime]
    choose: Choose = secrets.choice
    coordinator: Coordinator = field(default_factory=Coordinator)

    def now(self) -> float:
        return self.clock().timestamp()

    async def read(self, use_case: UseCase[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.database.read(self._bind(use_case, *args, **kwargs))

    async def write(self, use_case: UseCase[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.database.write(self._bind(use_case, *args, **kwargs))

    async def write_in_batches(
        self, use_case: UseCase[P, bool], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Repeat a use case for as long as it returns True. Other writes run between the calls."""
        while await self.write(use_case, *args, **kwargs):
            pass

    async def write_as(
        self, actor: Actor, use_case: PlayerUseCase[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a player's use case at most once, after ending their games that have expired."""

        def once(tx: Transaction) -> T:
            if not requests.claim(tx.db, actor.event_id, tx.now):
                raise DuplicateEvent
            place = actor.place
            players.record_visit(
                tx.db, actor.person, place.channel_id, place.server_id, dm=place.dm
            )
            endings.expire_games_of(tx, actor.id)
            return use_case(tx, actor, *args, **kwargs)

        # The requests from one channel take effect in the order that they came.
        return await self.database.write(self._bind(once), actor.place.channel_id)

    def _bind(
        self, use_case: UseCase[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> Callable[[Connection], T]:
        now = self.now()
        return lambda db: use_case(
            Transaction(db, now, self.lexicon_for, self.choose), *args, **kwargs
        )
