"""Which view follows which event. No cog refreshes a message that its request did not answer."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeVar

from bot.chat.delivery.failures import log_and_continue
from bot.model.events import (
    AssignmentChanged,
    ChallengeChanged,
    ChannelChanged,
    ChannelStopped,
    DailyChanged,
    Event,
    ListChanged,
    MatchChanged,
    MatchGuessed,
    MatchPhaseChanged,
    MessageRetired,
    PlayerChanged,
    PlayerDeleted,
    RaceGuessed,
    ServerChanged,
    SharedGameChanged,
)
from bot.tasks import BackgroundTasks

if TYPE_CHECKING:
    from bot.chat.client import WordCode

E = TypeVar("E", bound=Event)

LONGEST_WAIT_FOR_REPLY = 3
"""After these seconds a view is updated, even if the request that changed it has not ended."""


class Subscriptions:
    def __init__(self, bot: "WordCode") -> None:
        self._bot = bot
        self._tasks = BackgroundTasks()
        self._awaiting_replies: Counter[Event] = Counter()
        events = bot.services.events
        bot.channel_boards.is_being_answered = self._is_being_answered

        async def show_game(event: SharedGameChanged) -> None:
            await bot.channel_boards.show_game(event.game_id, event.stage)

        async def update_every_daily_card(_: Event) -> None:
            await bot.recap_channels.update_cards()

        async def update_daily_cards_of_server(event: DailyChanged) -> None:
            await bot.recap_channels.update_cards(event.server_id)

        async def update_match_card(event: MatchChanged | MatchGuessed) -> None:
            await bot.match_cards.refresh(event.match_id)

        async def resend_board(event: ChannelChanged) -> None:
            bot.channel_boards.refresh(event.channel_id, resend=True)

        async def delete_message(event: MessageRetired) -> None:
            bot.old_boards.delete(event.channel_id, event.message_id)

        async def announce_stop(event: ChannelStopped) -> None:
            bot.channel_boards.refresh(event.channel_id)

        self._unsubscribe = [
            events.subscribe(ServerChanged, lambda event: bot.servers.forget(event.server_id)),
            # A manager may have chosen another channel for what could not be posted.
            events.subscribe(ServerChanged, lambda event: bot.outbox.retry_parked(event.server_id)),
            events.subscribe(
                PlayerDeleted,
                lambda event: bot.locales.forget(event.player_id),
                from_any_process=True,
            ),
            # Any process may serve the page, but only a server's own posts its boards and cards.
            self._follow(SharedGameChanged, show_game, from_any_process=True),
            self._follow(DailyChanged, update_daily_cards_of_server, from_any_process=True),
            self._follow(ChannelChanged, resend_board),
            self._follow(ChannelStopped, announce_stop),
            # A game channel may have been waiting for a word that it can use.
            self._follow(ListChanged, lambda _: bot.channel_boards.catch_up()),
            self._follow(MessageRetired, delete_message),
            self._follow(ChallengeChanged, lambda event: bot.cards.refresh(event.challenge_id)),
            self._follow(RaceGuessed, lambda event: bot.cards.show_progress(event.challenge_id)),
            # Any process may move a match on.
            self._follow(MatchChanged, update_match_card, from_any_process=True),
            self._follow(MatchGuessed, update_match_card, from_any_process=True),
            self._follow(
                MatchPhaseChanged,
                lambda event: bot.match_rounds.refresh(event.match_id),
                from_any_process=True,
            ),
            self._follow(
                AssignmentChanged, lambda event: bot.homework_cards.refresh(event.assignment_id)
            ),
            self._follow(PlayerChanged, update_every_daily_card, from_any_process=True),
            self._follow(PlayerDeleted, update_every_daily_card, from_any_process=True),
        ]

    async def close(self) -> None:
        """The next start's sweep does whatever is left undone."""
        while self._unsubscribe:
            self._unsubscribe.pop()()
        await self._tasks.wait(1)
        await self._tasks.close()

    def _is_being_answered(self, game_id: int) -> bool:
        return any(
            isinstance(each, SharedGameChanged) and each.game_id == game_id
            for each in self._awaiting_replies
        )

    def _follow(
        self,
        kind: type[E],
        update: Callable[[E], Awaitable[None]],
        *,
        from_any_process: bool = False,
    ) -> Callable[[], None]:
        """Each kind of event may be followed only once."""

        def start(event: E) -> None:
            task = asyncio.current_task()
            request = task if task in self._bot.dispatcher.in_flight else None
            self._awaiting_replies[event] += 1
            self._tasks.start(self._after_replies(event, request, update))

        return self._bot.services.events.subscribe(kind, start, from_any_process=from_any_process)

    async def _after_replies(
        self, event: E, request: asyncio.Task[object] | None, update: Callable[[E], Awaitable[None]]
    ) -> None:
        """A reply often shows the change itself. So the view waits, and then finds nothing to do.

        If several requests caused the same event, the last of them to end updates the view.
        """
        if request is not None:
            await asyncio.wait([request], timeout=LONGEST_WAIT_FOR_REPLY)
        self._awaiting_replies[event] -= 1
        if not self._awaiting_replies[event]:
            del self._awaiting_replies[event]
            with log_and_continue(f"Showing {event}"):
                await update(event)
