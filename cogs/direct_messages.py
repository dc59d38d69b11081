"""Words that are sent to the bot in a DM."""

import discord

from bot.chat.challenges import challenge_prompt as prompt_screens
from bot.chat.client import WordCode
from bot.chat.dispatch.request import Request
from bot.chat.drawing.renderers.theme import ThemeRenderer
from bot.chat.feature import Feature
from bot.chat.help import help as help_screens
from bot.chat.help.ways_to_guess import WayToGuess
from bot.chat.scores.wordle_posts import may_hold_results
from bot.locales.typed_terms import is_talk, pegs_in_english
from bot.model.challenges import Challenge
from bot.services.accounts import preferences
from bot.services.challenges import direct_messages
from bot.services.challenges.create import CustomOffer
from bot.services.challenges.direct_messages import ChallengeOffer, SecretQuestion, WantsHelp


class DirectMessages(Feature):
    async def cog_load(self) -> None:
        self.bot.message_handlers.append(self.on_message)

    async def on_message(self, message: discord.Message) -> None:
        from_player = not (message.author.bot or message.is_system())
        if message.guild is None and from_player and not may_hold_results(message):
            await self.bot.dispatcher.handle_message(message, self.handle_text)

    async def handle_text(self, request: Request, message: discord.Message) -> None:
        text = pegs_in_english(message.content)
        match outcome := await request.write(
            direct_messages.handle_text, text, is_talk=is_talk(text)
        ):
            case Challenge() | CustomOffer():
                await self.bot.cards.announce(request, outcome)
            case ChallengeOffer():
                await request.reply_privately(prompt_screens.offer(outcome))
            case SecretQuestion():
                await request.reply_privately(prompt_screens.ask_if_secret(outcome, message.id))
            case WantsHelp():
                theme = ThemeRenderer((await request.read(preferences.current)).theme)
                await request.reply_privately(
                    help_screens.page(
                        help_screens.FIRST,
                        theme,
                        self.bot.commands_for_help(),
                        WayToGuess.TYPE_IN_DM,
                        reads_chat=self.bot.intents.message_content,
                    )
                )
            case _:
                await self.bot.boards.show_or_ask(request, outcome)


async def setup(bot: WordCode) -> None:
    await bot.add_cog(DirectMessages(bot))
