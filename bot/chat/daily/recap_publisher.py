"""Posting today's card, the recap, and each season's podium."""

import asyncio

import discord

from bot.chat.daily import daily_results as screens
from bot.chat.daily.recap import recap as recap_screen
from bot.chat.daily.recap_channel import pick_channel
from bot.chat.delivery.failures import log_and_continue, unless_refused
from bot.chat.delivery.once import OnceSender
from bot.chat.delivery.permissions import Ability, missing_permissions
from bot.chat.dispatch.locales import Locales
from bot.chat.drawing.reply import File, Reply
from bot.chat.scores import seasons as season_screens
from bot.chat.scores.departed_members import DepartedMembers
from bot.locales.translation import using_locale
from bot.model.messages import StoredCard
from bot.services.daily import cards, recaps
from bot.services.daily.cards import DailyCard
from bot.services.daily.day_results import DayResults
from bot.services.daily.recaps import Recap
from bot.services.runner import Services
from bot.services.scores import seasons
from bot.services.scores.leaderboards import MEMBERS_A_LOOKUP
from bot.tasks import BackgroundTasks

EDIT_EVERY = 5
"""The fewest seconds between two edits of a card. Those who finish in between share one edit."""


class RecapChannelPublisher:
    def __init__(
        self,
        client: discord.Client,
        services: Services,
        departed: DepartedMembers,
        locales: Locales,
    ) -> None:
        self._client = client
        self._services = services
        self._departed = departed
        self._locales = locales
        self._once = OnceSender(client, services)
        self._updating = BackgroundTasks()
        self._drawing = asyncio.Lock()

    async def update_cards(self) -> None:
        """Start to update each card on this process's shards that is out of date."""
        with log_and_continue("Looking for daily cards to update"):
            for key in await self._services.read(cards.stale):
                if key not in self._updating and self._services.coordinator.shards.holds(key[0]):
                    self._updating.start(self._keep_current(*key), key)

    async def post_recap(self, server_id: int) -> None:
        if recap := await self._services.read(recaps.load_if_due, server_id):
            channel_id = pick_channel(self._client, recap.post_in)
            if channel_id is not None and recap.has_results:
                await self._post(channel_id, f"recap {recap.number}", await self._draw_recap(recap))
            await self._services.write(recaps.mark_posted, server_id, recap.number)

    async def post_podiums(self, server_id: int) -> None:
        """Post the podium of each season that has ended, and record the week's winners."""
        ended = await self._services.read(seasons.ended, server_id, frozenset())
        await self._departed.look_up(server_id, ended.leaders)
        ended = await self._services.read(seasons.ended, server_id, self._departed.known(server_id))
        channel_id = pick_channel(self._client, ended.post_in)
        for podium in ended.podiums:
            if channel_id is not None and podium.places:
                name = f"podium {podium.period} {podium.first_day}"
                with using_locale(await self._locales.of_server(server_id)):
                    await self._post(channel_id, name, season_screens.podium(podium))
        await self._services.write(seasons.settle, server_id, ended)

    async def close(self) -> None:
        await self._updating.cancel()

    async def _draw_recap(self, recap: Recap) -> Reply:
        server_id, read = recap.server_id, self._services.read
        _, leaders = await read(seasons.week_so_far, server_id, frozenset())
        await self._departed.look_up(server_id, leaders)
        week, _ = await read(seasons.week_so_far, server_id, self._departed.known(server_id))
        with using_locale(await self._locales.of_server(server_id)):
            return recap_screen(recap, week)

    async def _keep_current(self, server_id: int, number: int) -> None:
        with log_and_continue("Updating a daily card"):
            while card := await self._load_card(server_id, number):
                with using_locale(await self._locales.of_server(server_id)):
                    shown = await self._edit_or_post(server_id, card)
                await self._services.write(cards.mark_shown, server_id, number, shown)
                await self._services.clock.sleep(EDIT_EVERY)

    async def _load_card(self, server_id: int, number: int) -> DailyCard | None:
        """Before a card lists someone who played in a DM, ask whether they are still a member."""
        unsure = await self._services.read(cards.players_to_look_up, server_id, number)
        await self._departed.look_up(server_id, unsure[:MEMBERS_A_LOOKUP])
        return await self._services.read(cards.load_if_stale, server_id, number)

    async def _edit_or_post(self, server_id: int, card: DailyCard) -> StoredCard:
        channel_id, message_id, revision = card.stored
        post_in, number = pick_channel(self._client, card.post_in), card.results.number
        stays = post_in in (channel_id, None)
        edited = (
            channel_id and message_id and stays and await self._edit(card, channel_id, message_id)
        )
        if edited or post_in is None:
            return card.stored
        await self._services.write(cards.keep_channel, server_id, number, post_in)
        name = f"daily card {number} after {message_id}"
        posted = await self._post(post_in, name, await self._draw(card, post_in))
        if posted and channel_id and message_id and not stays:
            with unless_refused():
                await self._message(channel_id, message_id).delete()
        return StoredCard(post_in, posted, revision) if posted else card.stored

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel_id).get_partial_message(message_id)

    async def _edit(self, card: DailyCard, channel_id: int, message_id: int) -> bool:
        """Returns False if the message has been deleted."""
        if self._may(channel_id, Ability.EMBED):
            reply = await self._draw(card, channel_id)
            with unless_refused():
                try:
                    await self._message(channel_id, message_id).edit(**reply.to_edit())
                except discord.NotFound:
                    return False
        return True

    async def _draw(self, card: DailyCard, channel_id: int) -> Reply:
        return screens.card(card, await self._picture(channel_id, card.results))

    async def _picture(self, channel_id: int, results: DayResults) -> File | None:
        if not self._may(channel_id, Ability.ATTACH):
            return None
        # One picture at a time, so that many servers' cards cannot crowd out the event loop.
        async with self._drawing:
            return await asyncio.to_thread(screens.picture, results)

    async def _post(self, channel_id: int, name: str, reply: Reply) -> int | None:
        if not self._may(channel_id, Ability.POST | Ability.EMBED):
            return None
        return await self._once.send(channel_id, name, reply)

    def _may(self, channel_id: int, wanted: Ability) -> bool:
        return not missing_permissions(self._client.get_channel(channel_id), wanted)
