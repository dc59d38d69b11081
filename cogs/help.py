"""How to play."""

from dataclasses import replace

from discord import Interaction, app_commands

from bot.chat.accounts import languages
from bot.chat.client import WordCode
from bot.chat.dispatch.actions import Action
from bot.chat.dispatch.dispatcher import request_of
from bot.chat.dispatch.interaction_request import InteractionRequest
from bot.chat.drawing.renderers.theme import ThemeRenderer
from bot.chat.feature import Feature, handles
from bot.chat.help import help as screens
from bot.chat.help import ways_to_guess
from bot.game.language import ENGLISH
from bot.services.accounts import preferences


class Help(Feature):
    @app_commands.command(description="See the rules and the commands")
    async def help(self, interaction: Interaction) -> None:
        await self.explain(request_of(interaction), screens.FIRST)

    @handles(Action.HELP)
    async def explain(self, request: InteractionRequest, page: str) -> None:
        chosen = await request.read(preferences.current)
        theme = ThemeRenderer(chosen.theme, self.bot.tiles.of(ENGLISH))
        place, reads_chat = request.actor.place, self.bot.intents.message_content
        server = await self.bot.servers.get(place.server_id) if place.server_id else None
        is_game_channel = server is not None and place.channel_id in server.game_channels
        way = ways_to_guess.in_place(place, is_game_channel=is_game_channel, reads_chat=reads_chat)
        reply = screens.page(page, theme, self.bot.commands_for_help(), way, reads_chat=reads_chat)
        locale = request.interaction.locale.value
        offer = languages.offer(locale, chosen.language, Action.USE_LANGUAGE)
        await request.edit_or_reply_privately(replace(reply, buttons=[*reply.buttons, *offer]))


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Help(bot))
