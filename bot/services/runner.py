"""Running use cases: the one door from the event loop to the database."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from sqlite3 import Connection
from typing import Concatenate, ParamSpec, TypeVar

from bot.game.draw import Choose
from bot.game.rules import Lexicon
from bot.services import endings
from bot.services.context import Actor, Tx
from bot.storage import events, players
from bot.storage.database import Database

P = ParamSpec("P")
T = TypeVar("T")
UseCase = Callable[Concatenate[Tx, P], T]
Request = Callable[Concatenate[Tx, Actor, P], T]


class Repeated(Exception):
    """Discord delivered an event again. It has been dealt with."""


@dataclass(frozen=True)
class Services:
    database: Database
    lexicon: Lexicon
    clock: Callable[[], datetime]
    choose: Choose = secrets.choice

    def now(self) -> float:
        return self.clock().timestamp()

    async def read(self, use_case: UseCase[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.database.read(self._bind(use_case, *args, **kwargs))

    async def write(self, use_case: UseCase[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.database.write(self._bind(use_case, *args, **kwargs))

    async def act(
        self, actor: Actor, request: Request[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Do what a player asked, once, in a world whose deadlines have been applied."""

        def once(tx: Tx) -> T:
            if not events.claim(tx.db, actor.event_id, tx.now):
                raise Repeated
            place = actor.place
            players.see(tx.db, actor.person, place.channel_id, place.server_id, place.dm)
            endings.expire(tx)
            return request(tx, actor, *args, **kwargs)

        return await self.write(once)

    def _bind(
        self, use_case: UseCase[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> Callable[[Connection], T]:
        now = self.now()
        return lambda db: use_case(Tx(db, now, self.lexicon, self.choose), *args, **kwargs)
