"""Starting and closing races. Joining one works like accepting a challenge."""

from discord import Interaction, app_commands

from bot.chat.client import WordCode
from bot.chat.dispatch.actions import Action
from bot.chat.dispatch.dispatcher import request_of
from bot.chat.dispatch.request import Request
from bot.chat.drawing.reply import Reply
from bot.chat.feature import (
    GUESTS_HELP,
    HARD_HELP,
    LANGUAGE_CHOICES,
    LANGUAGE_HELP,
    LENGTH_CHOICES,
    LIMIT_CHOICES,
    LIST_HELP,
    RULES_CHOICES,
    RULES_HELP,
    Feature,
    ShortText,
    complete_list,
    handles,
)
from bot.game.rules import Rules
from bot.locales.translation import gettext
from bot.services.challenges import create, respond
from bot.services.play.game_options import GameOptions


class Races(Feature):
    @app_commands.command(description="I pick one word, and anyone can race to find it")
    @app_commands.describe(
        length="Letters in the word (usually 4)",
        guesses="Guesses allowed (usually 10)",
        hard=HARD_HELP,
        rules=RULES_HELP,
        language=LANGUAGE_HELP,
        list_name=LIST_HELP,
        guests=GUESTS_HELP,
    )
    @app_commands.rename(list_name="list")
    @app_commands.autocomplete(list_name=complete_list)
    @app_commands.choices(
        length=LENGTH_CHOICES, guesses=LIMIT_CHOICES, rules=RULES_CHOICES, language=LANGUAGE_CHOICES
    )
    async def race(
        self,
        interaction: Interaction,
        *,
        length: int | None = None,
        guesses: int | None = None,
        hard: bool = False,
        rules: str = Rules.name,
        language: str | None = None,
        list_name: ShortText | None = None,
        guests: bool = False,
    ) -> None:
        self.bot.links.check_guests(guests=guests)
        request = request_of(interaction)
        options = GameOptions(rules, length, guesses, hard, language, list_name)
        race = await request.write(create.start_race, options, guests=guests)
        await self.bot.cards.post_as_reply(request, race.id)

    @handles(Action.RACE_AGAIN)
    async def race_again(self, request: Request, challenge_id: int) -> None:
        race = await request.write(create.race_again, challenge_id, page_is_on=self.bot.links.is_on)
        await self.bot.cards.post_as_reply(request, race.id)

    @handles(Action.CLOSE_RACE)
    async def close(self, request: Request, challenge_id: int) -> None:
        async with self.bot.cards.refreshing(request, challenge_id):
            await request.write(respond.close_race, challenge_id)
        await request.reply_privately(Reply(gettext("The race is closed.")))
        await self.bot.cards.reply_if_unreachable(request, challenge_id)


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Races(bot))
