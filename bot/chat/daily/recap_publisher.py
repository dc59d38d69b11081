"""What the bot posts in a recap channel: today's card, the recap, and each season's podium."""

import asyncio

import discord

from bot.chat.daily import daily_results as screens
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
from bot.services.runner import Services
from bot.services.scores import seasons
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
            with using_locale(await self._locales.of_server(server_id)):
                reply = screens.recap(recap, await self._picture(recap.channel_id, recap.daily))
            await self._post(recap.channel_id, f"recap {recap.daily.number}", reply)
            await self._services.write(recaps.mark_posted, server_id, recap.daily.number)

    async def post_podiums(self, server_id: int) -> None:
        """Post the podium of each season that has ended, and record the week's winners."""
        ended = await self._services.read(seasons.ended, server_id, frozenset())
        await self._departed.look_up(server_id, ended.leaders)
        ended = await self._services.read(seasons.ended, server_id, self._departed.known(server_id))
        for podium in ended.podiums:
            if ended.channel_id is not None and podium.places:
                name = f"podium {podium.period} {podium.first_day}"
                with using_locale(await self._locales.of_server(server_id)):
                    await self._post(ended.channel_id, name, season_screens.podium(podium))
        await self._services.write(seasons.settle, server_id, ended)

    async def close(self) -> None:
        await self._updating.cancel()

    async def _keep_current(self, server_id: int, number: int) -> None:
        with log_and_continue("Updating a daily card"):
            while card := await self._services.read(cards.load_if_stale, server_id, number):
                with using_locale(await self._locales.of_server(server_id)):
                    shown = await self._edit_or_post(card)
                await self._services.write(cards.mark_shown, server_id, number, shown)
                await self._services.clock.sleep(EDIT_EVERY)

    async def _edit_or_post(self, card: DailyCard) -> StoredCard:
        channel_id, message_id, revision = card.stored
        stays = card.post_in in (channel_id, None)
        edited = (
            channel_id and message_id and stays and await self._edit(card, channel_id, message_id)
        )
        if edited or card.post_in is None:
            return card.stored
        name = f"daily card {card.results.number} after {message_id}"
        posted = await self._post(card.post_in, name, await self._draw(card, card.post_in))
        if posted and channel_id and message_id and not stays:
            with unless_refused():
                await self._message(channel_id, message_id).delete()
        return StoredCard(card.post_in, posted, revision) if posted else card.stored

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
