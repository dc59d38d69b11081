"""Sending each player their board when a round begins, and the standings when it ends.

These are private follow-ups to each player's latest interaction in the match's channel. Only the
process that answered it has its token, and a restart forgets it. `My board` covers those cases.
"""

import asyncio
from contextlib import suppress
from functools import partial

from cachetools import LRUCache

from bot.chat.delivery.gate import Priority, Purpose
from bot.chat.delivery.outbox import Outbox
from bot.chat.dispatch.follow_ups import FollowUps, Recipient
from bot.chat.matches import replies
from bot.chat.page.links import PageLinks
from bot.chat.play.board_drawer import BoardDrawer
from bot.locales.translation import using_locale
from bot.model.matches import Phase
from bot.services.errors import NoGame
from bot.services.matches import loading, views
from bot.services.matches.views import MatchState
from bot.services.play.boards import Board
from bot.services.runner import Services

MATCHES_REMEMBERED = 10_000


class RoundPublisher:
    def __init__(
        self,
        services: Services,
        outbox: Outbox,
        follow_ups: FollowUps,
        drawer: BoardDrawer,
        links: PageLinks,
    ) -> None:
        self._services = services
        self._outbox = outbox
        self._follow_ups = follow_ups
        self._drawer = drawer
        self._links = links
        self._told: LRUCache[int, tuple[int, Phase]] = LRUCache(MATCHES_REMEMBERED)
        """The round and phase that each match's players last heard of."""

    async def refresh(self, match_id: int) -> None:
        with suppress(NoGame):
            match = await self._services.read(loading.load_match, match_id)
            if match.channel_id is not None and match.phase in (Phase.ROUND, Phase.BREAK):
                purpose = Purpose("Sending a match's boards", Priority.BOARD, match.server_id)
                work = partial(self._tell, match_id, match.channel_id)
                self._outbox.update(purpose, match_id, work)

    async def _tell(self, match_id: int, channel_id: int) -> None:
        state = await self._services.read(views.state, match_id)
        news = state.match.round, state.match.phase
        if self._told.get(match_id) == news:
            return
        found = (
            self._follow_ups.recipient(each.player_id, channel_id)
            for each in state.standings
            if not each.has_left
        )
        recipients = {each.actor.id: each for each in found if each}
        sending = []
        if state.match.phase is Phase.ROUND:
            boards = await self._services.read(views.boards_of, match_id, recipients)
            sending = [
                self._send_board(recipients[player_id], board)
                for player_id, board in boards.items()
                if board.open and not board.rows
            ]
        elif state.match.phase is Phase.BREAK:
            sending = [self._send_standings(each, state) for each in recipients.values()]
        self._told[match_id] = news
        # The clock is running, so no player's board waits for another's.
        async with asyncio.TaskGroup() as group:
            for each in sending:
                group.create_task(each)
                # Other players' guesses get their turn between two of these.
                await asyncio.sleep(0)

    async def _send_board(self, recipient: Recipient, board: Board) -> None:
        actor = recipient.actor
        with using_locale(recipient.locale):
            reply = await self._drawer.private(
                board, may_attach=recipient.may_attach, place=actor.place
            )
            reply = self._links.with_board_link(reply, actor, board.id, self._services.now())
        await recipient.send(reply)

    async def _send_standings(self, recipient: Recipient, state: MatchState) -> None:
        with using_locale(recipient.locale):
            reply = replies.overview(state, recipient.actor.id)
        await recipient.send(reply)
