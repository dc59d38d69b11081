"""Running use cases. Code on the event loop reaches the database only through `Services`."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Concatenate, ParamSpec, TypeVar

from bot.game.draw import Choose
from bot.game.errors import Refusal
from bot.game.language import Language
from bot.game.rules import Lexicon
from bot.model.events import Event
from bot.services import endings
from bot.services.clock import Clock, ClockIsWrong
from bot.services.context import Actor, Transaction
from bot.services.event_bus import EventBus
from bot.services.play import finishing
from bot.storage.coordination import Coordinator
from bot.storage.database import Connection, Database
from bot.storage.queries import guests, players, requests

P = ParamSpec("P")
T = TypeVar("T")
UseCase = Callable[Concatenate[Transaction, P], T]
PlayerUseCase = Callable[Concatenate[Transaction, Actor, P], T]


class DuplicateRequest(Exception):
    """A request arrived a second time, and it has already taken effect."""


@dataclass(frozen=True)
class Services:
    database: Database
    lexicon_for: Callable[[Language], Lexicon]
    clock: Clock = field(default_factory=Clock)
    choose: Choose = secrets.choice
    coordinator: Coordinator = field(default_factory=Coordinator)
    events: EventBus = field(default_factory=EventBus)

    def __post_init__(self) -> None:
        self.coordinator.receive = self.events.receive

    def now(self) -> float:
        return self.clock.now().timestamp()

    async def read(self, use_case: UseCase[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        now = self._checked_now()
        return await self.database.read(lambda db: use_case(self._begin(db, now), *args, **kwargs))

    async def write(self, use_case: UseCase[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._commit_and_announce(lambda tx: use_case(tx, *args, **kwargs))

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
        place = actor.place
        attempts: list[Transaction] = []

        def record_visit(tx: Transaction) -> None:
            players.record_visit(
                tx.db, actor.person, place.channel_id, place.server_id, dm=place.dm
            )
            if actor.person.is_guest:
                guests.record_visit(tx.db, actor.id, tx.now)

        def once(tx: Transaction) -> T:
            attempts.append(tx)
            if not requests.claim(tx.db, actor.request_id, tx.now):
                raise DuplicateRequest
            record_visit(tx)
            finishing.expire_games_of(tx, actor.id)
            return use_case(tx, actor, *args, **kwargs)

        def redo_kept_changes(tx: Transaction) -> None:
            record_visit(tx)
            for change in attempts[-1].kept:
                change(tx.db)

        # The requests from one channel, or from one page, take effect in the order that they came.
        order_key = place.channel_id or actor.id
        try:
            return await self._commit_and_announce(once, order_key)
        except Refusal:
            if attempts[-1].kept:
                await self._commit_and_announce(redo_kept_changes, order_key)
            raise

    async def _commit_and_announce(
        self, use_case: Callable[[Transaction], T], order_key: int | None = None
    ) -> T:
        now = self._checked_now()

        def work(db: Connection) -> tuple[T, list[Event]]:
            tx = self._begin(db, now)
            return use_case(tx), tx.events

        result, events = await self.database.write(work, order_key)
        for event in events:
            self.events.publish(event)
            self.coordinator.announce(event)
        return result

    def _checked_now(self) -> float:
        """Reads are refused too, because they decide what is due and which secrets may be shown."""
        now = self.now()
        if self.clock.is_wrong():
            raise ClockIsWrong("the clock is wrong")
        return now

    def _begin(self, db: Connection, now: float) -> Transaction:
        return Transaction(db, now, self.lexicon_for, self.choose, endings.after_game)
