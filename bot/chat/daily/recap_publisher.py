"""Posting today's card, the recap, and each season's podium."""

import asyncio
from functools import partial

import discord

from bot.chat.daily import daily_results as screens
from bot.chat.daily.recap import recap as recap_screen
from bot.chat.daily.recap_channel import pick_channel
from bot.chat.delivery.failures import Undeliverable
from bot.chat.delivery.gate import Priority, Purpose
from bot.chat.delivery.old_boards import OldBoardDeleter
from bot.chat.delivery.once import OnceSender
from bot.chat.delivery.outbox import Outbox
from bot.chat.delivery.permissions import Ability
from bot.chat.delivery.sender import Sender
from bot.chat.dispatch.locales import Locales
from bot.chat.drawing.reply import File, Reply
from bot.chat.scores import seasons as season_screens
from bot.chat.scores.champion_roles import ChampionRolePublisher
from bot.chat.scores.departed_members import DepartedMembers
from bot.locales.translation import using_locale
from bot.model.messages import StoredCard
from bot.services.daily import cards, recaps
from bot.services.daily.cards import DailyCard
from bot.services.daily.day_results import DayResults
from bot.services.daily.recap_channels import RecapChannels
from bot.services.daily.recaps import Recap
from bot.services.runner import Services
from bot.services.scores import seasons
from bot.services.scores.leaderboards import MEMBERS_A_LOOKUP

EDIT_EVERY = 5
"""The fewest seconds between two edits of a card. Those who finish in between share one edit."""
PICTURES_A_SECOND = 5
"""When many servers finish at once, their cards wait, so that their players' guesses need not."""


class RecapChannelPublisher:
    def __init__(
        self,
        client: discord.Client,
        services: Services,
        sender: Sender,
        outbox: Outbox,
        old_boards: OldBoardDeleter,
        roles: ChampionRolePublisher,
        departed: DepartedMembers,
        locales: Locales,
    ) -> None:
        self._client = client
        self._services = services
        self._departed = departed
        self._locales = locales
        self._sender = sender
        self._outbox = outbox
        self._old_boards = old_boards
        self._roles = roles
        self._once = OnceSender(client, services, sender)
        self._drawing = asyncio.Lock()
        self._next_picture_at = 0.0

    async def update_cards(self, only_in: int | None = None) -> None:
        """Start to update each card of one server, or of all ours, that is out of date."""
        for server_id, number, revision in await self._services.read(cards.stale, only_in):
            if self._services.coordinator.is_responsible_for(server_id):
                purpose = Purpose("Updating a daily card", Priority.CARD, server_id)
                work, view = partial(self._update_card, server_id, number), (server_id, number)
                self._outbox.sweep(purpose, view, work, version=revision, every=EDIT_EVERY)

    async def post_recaps(self) -> None:
        for server_id, number in (await self._services.read(recaps.due)).items():
            if self._services.coordinator.is_responsible_for(server_id):
                purpose = Purpose("Posting a recap", Priority.CARD, server_id)
                work = partial(self._post_recap, server_id)
                self._outbox.sweep(purpose, server_id, work, version=number)

    async def end_seasons(self) -> None:
        for server_id, today in (await self._services.read(seasons.due)).items():
            if self._services.coordinator.is_responsible_for(server_id):
                purpose = Purpose("Posting a podium", Priority.CARD, server_id)
                work = partial(self._end_seasons_of, server_id)
                self._outbox.sweep(purpose, server_id, work, version=today)

    async def _post_recap(self, server_id: int) -> None:
        if recap := await self._services.read(recaps.load_if_due, server_id):
            if recap.has_results and (channel_id := await self._channel_for(recap.post_in)):
                reply = await self._draw_recap(recap)
                await self._once.send(channel_id, f"recap {recap.number}", reply)
            await self._services.write(recaps.mark_posted, server_id, recap.number)

    async def _end_seasons_of(self, server_id: int) -> None:
        """Post the podium of each season that has ended, and record the week's winners."""
        if not await self._services.read(seasons.is_due, server_id):
            return
        ended = await self._services.read(seasons.ended, server_id, frozenset())
        await self._departed.look_up(server_id, ended.leaders)
        ended = await self._services.read(seasons.ended, server_id, self._departed.known(server_id))
        try:
            await self._post_podiums(server_id, ended)
        except Undeliverable:
            if ended.is_recent:
                # The podium stays due, but the winners do not wait for it.
                await self._services.write(seasons.crown, server_id, ended)
                await self._roles.catch_up()
                raise
        await self._services.write(seasons.settle, server_id, ended)
        await self._roles.catch_up()

    async def _post_podiums(self, server_id: int, ended: seasons.EndedSeasons) -> None:
        for podium in ended.podiums:
            if podium.places and (channel_id := await self._channel_for(ended.post_in)):
                name = f"podium {podium.period} {podium.first_day}"
                with using_locale(await self._locales.of_server(server_id)):
                    await self._once.send(channel_id, name, season_screens.podium(podium))

    async def _channel_for(self, channels: RecapChannels) -> int | None:
        """Return None if the server wants no message. One that it cannot get yet stays due."""
        channel_id = pick_channel(self._client, channels)
        if channel_id is None and (channels.game_channels or channels.busiest):
            await self._sender.record_failure(None, "no public channel that the bot may post in")
            raise Undeliverable
        return channel_id

    async def _draw_recap(self, recap: Recap) -> Reply:
        server_id, read = recap.server_id, self._services.read
        _, leaders = await read(seasons.week_so_far, server_id, frozenset())
        await self._departed.look_up(server_id, leaders)
        week, _ = await read(seasons.week_so_far, server_id, self._departed.known(server_id))
        with using_locale(await self._locales.of_server(server_id)):
            return recap_screen(recap, week)

    async def _update_card(self, server_id: int, number: int) -> bool:
        if (card := await self._load_card(server_id, number)) is None:
            return False
        with using_locale(await self._locales.of_server(server_id)):
            shown = await self._edit_or_post(server_id, card)
        await self._services.write(cards.mark_shown, server_id, number, shown)
        return True

    async def _load_card(self, server_id: int, number: int) -> DailyCard | None:
        """Before a card lists someone who played in a DM, ask whether they are still a member."""
        unsure = await self._services.read(cards.players_to_look_up, server_id, number)
        await self._departed.look_up(server_id, unsure[:MEMBERS_A_LOOKUP])
        return await self._services.read(cards.load_if_stale, server_id, number)

    async def _edit_or_post(self, server_id: int, card: DailyCard) -> StoredCard:
        channel_id, message_id, revision = card.stored
        number = card.results.number
        stays = pick_channel(self._client, card.post_in) in (channel_id, None)
        if channel_id and message_id and stays:
            reply = await self._draw(card, channel_id)
            if await self._sender.edit(channel_id, message_id, reply):
                return card.stored
        if (post_in := await self._channel_for(card.post_in)) is None:
            return card.stored
        await self._services.write(cards.keep_channel, server_id, number, post_in)
        name = f"daily card {number} after {message_id}"
        posted = await self._once.send_card(post_in, name, await self._draw(card, post_in))
        if posted and channel_id and message_id and not stays:
            await self._old_boards.delete_later(channel_id, message_id, 0)
        return StoredCard(post_in, posted, revision) if posted else card.stored

    async def _draw(self, card: DailyCard, channel_id: int) -> Reply:
        return screens.card(card, await self._picture(channel_id, card.results))

    async def _picture(self, channel_id: int, results: DayResults) -> File | None:
        if not self._sender.may(channel_id, Ability.ATTACH):
            return None
        now = asyncio.get_running_loop().time()
        # After a quiet spell, a second's worth of pictures may go with no wait.
        turn_at = max(self._next_picture_at, now - 1)
        self._next_picture_at = turn_at + 1 / PICTURES_A_SECOND
        if turn_at > now:
            await self._services.clock.sleep(turn_at - now)
        async with self._drawing:
            return await asyncio.to_thread(screens.picture, results)
