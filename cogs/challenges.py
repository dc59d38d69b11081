"""Setting a challenge for a friend, and accepting or declining one."""

import discord
from discord import Interaction, app_commands

from bot.chat.challenges import challenge_prompt as screens
from bot.chat.challenges import results as result_screens
from bot.chat.client import WordCode
from bot.chat.dispatch.actions import Action
from bot.chat.dispatch.dispatcher import request_of
from bot.chat.dispatch.interaction_request import InteractionRequest
from bot.chat.dispatch.request import Request, person_of
from bot.chat.drawing.reply import Reply
from bot.chat.feature import (
    GUESTS_HELP,
    HARD_HELP,
    LANGUAGE_CHOICES,
    LANGUAGE_HELP,
    LIMIT_CHOICES,
    RULES_CHOICES,
    RULES_HELP,
    Feature,
    LanguageCode,
    LongText,
    ShortText,
    handles,
)
from bot.game.errors import Refusal
from bot.game.language import ENGLISH
from bot.game.rules import Rules
from bot.locales.translation import gettext
from bot.locales.typed_terms import pegs_in_english
from bot.services.challenges import create, respond
from bot.services.play.game_choice import GameChoice
from bot.services.play.game_options import GameOptions, rules_here

User = discord.User | discord.Member


class Challenges(Feature):
    async def cog_load(self) -> None:
        menu = app_commands.ContextMenu(name="Challenge", callback=self.challenge_from_menu)
        self.bot.tree.add_command(menu)

    @app_commands.command(description="Set a secret word for a friend, or for anyone")
    @app_commands.describe(
        opponent="Leave this out to challenge anyone",
        guesses="Guesses allowed (usually 10)",
        hard=HARD_HELP,
        clue="An optional clue that everyone can see. You give the secret word in the next step.",
        rules=RULES_HELP,
        language=LANGUAGE_HELP,
        custom="Allow a secret that is in no dictionary, such as a name",
        guests=GUESTS_HELP,
    )
    @app_commands.choices(guesses=LIMIT_CHOICES, rules=RULES_CHOICES, language=LANGUAGE_CHOICES)
    async def challenge(
        self,
        interaction: Interaction,
        *,
        opponent: User | None = None,
        guesses: int | None = None,
        hard: bool = False,
        clue: ShortText | None = None,
        rules: str = Rules.name,
        language: str | None = None,
        custom: bool = False,
        guests: bool = False,
    ) -> None:
        self.bot.links.check_guests(guests=guests)
        options = GameOptions(rules, None, guesses, hard, language, custom=custom)
        await self._begin(request_of(interaction), options, opponent, clue, guests=guests)

    async def challenge_from_menu(self, interaction: Interaction, opponent: User) -> None:
        await self._begin(request_of(interaction), GameOptions(), opponent, None)

    @handles(Action.CHALLENGE)
    async def challenge_anyone(self, request: InteractionRequest) -> None:
        await self._begin(request, GameOptions(), None, None)

    @handles(Action.REMATCH)
    async def challenge_back(self, request: InteractionRequest, challenge_id: int) -> None:
        async with self.bot.cards.setter_messages.replacing_prompt(request):
            async with self.bot.cards.refreshing(request, challenge_id):
                prompt = await request.write(create.start_rematch, challenge_id)
            await self.bot.cards.setter_messages.ask_for_secret(request, prompt)

    @handles(Action.WORD)
    async def open_form(self, request: InteractionRequest, challenge_id: int, rules: str) -> None:
        await request.open_form(screens.word_form(challenge_id, rules))

    @handles(Action.WORD_FORM)
    async def set_word(self, request: Request, challenge_id: int, text: str) -> None:
        outcome = await request.write(
            create.set_secret_by_form, challenge_id, pegs_in_english(text)
        )
        if isinstance(outcome, GameChoice):
            await self.bot.boards.show_or_ask(request, outcome)
        else:
            await self.bot.cards.announce(request, outcome)

    @handles(Action.SECRET_HELD)
    async def set_held_word(
        self, request: Request, challenge_id: int, request_id: int, *, custom: bool = False
    ) -> None:
        challenge = await request.write(
            create.set_held_secret, challenge_id, request_id, custom=custom
        )
        await self.bot.cards.announce(request, challenge)

    @handles(Action.OFFER)
    async def set_offered(
        self,
        request: Request,
        word: str,
        code: LanguageCode = ENGLISH.code,
        *,
        custom: bool = False,
    ) -> None:
        async with self.bot.cards.setter_messages.replacing_prompt(request):
            challenge = await request.write(create.set_offered, word, code, custom=custom)
            await self.bot.cards.announce(request, challenge)

    @handles(Action.POST_CARD)
    async def post_card(self, request: Request, challenge_id: int) -> None:
        await request.read(create.check_unposted, challenge_id)
        await self.bot.cards.post_as_reply(request, challenge_id)

    @handles(Action.CANCEL)
    async def cancel(self, request: Request, challenge_id: int) -> None:
        prompt = await request.write(create.cancel, challenge_id)
        await self.bot.cards.setter_messages.cancel(request, prompt)

    @handles(Action.WITHDRAW)
    async def withdraw(self, request: Request, challenge_id: int) -> None:
        async with self.bot.cards.refreshing(request, challenge_id):
            await request.write(create.withdraw, challenge_id)
        await request.edit_or_reply_privately(screens.withdrawn())

    @app_commands.command(description="Play a challenge whose code a friend sent you")
    @app_commands.describe(code="The code, such as 7KQM-3XWD-9PRT")
    async def accept(self, interaction: Interaction, code: LongText) -> None:
        request = request_of(interaction)
        await self.bot.boards.show(request, await request.write(respond.accept_code, code))

    @handles(Action.ACCEPT)
    async def accept_card(self, request: Request, challenge_id: int) -> None:
        async with self.bot.cards.refreshing(request, challenge_id):
            board = await request.write(respond.accept, challenge_id)
        await self.bot.boards.show(request, board)

    @handles(Action.DECLINE)
    async def decline(self, request: Request, challenge_id: int) -> None:
        async with self.bot.cards.refreshing(request, challenge_id):
            await request.write(respond.decline, challenge_id)
        await request.reply_privately(
            Reply(
                gettext(
                    "You declined. `/settings challenges:False` turns off all challenges to you."
                )
            )
        )

    @handles(Action.RESULTS)
    async def results(self, request: Request, challenge_id: int, page: int | None = None) -> None:
        async with self.bot.cards.refreshing(request, challenge_id):
            found = await request.read(respond.results, challenge_id, page or 0)
        is_setter = found.card.challenge.setter_id == request.actor.id
        send = request.reply_privately if page is None else request.edit_or_reply_privately
        await send(result_screens.results(found, for_setter=is_setter))

    @handles(Action.REFRESH)
    async def refresh(self, request: Request, challenge_id: int) -> None:
        await self.bot.cards.redraw_pressed(request, challenge_id)
        if not request.answered:
            await request.reply_privately(Reply(gettext("I couldn't refresh the card. Try again.")))
        await self.bot.cards.sync(challenge_id, request)

    async def _begin(
        self,
        request: InteractionRequest,
        options: GameOptions,
        opponent: User | None,
        clue: str | None,
        *,
        guests: bool = False,
    ) -> None:
        if opponent is not None and opponent.bot:
            raise Refusal("Bots don't take challenges. For a word from me, try `/play` or `/race`.")
        rules = await request.read(rules_here, options)
        person = (
            person_of(opponent, in_server=request.actor.place.server_id is not None)
            if opponent
            else None
        )
        async with self.bot.cards.setter_messages.replacing_prompt(request):
            prompt = await request.write(create.start_prompt, rules, person, clue, guests=guests)
            await self.bot.cards.setter_messages.ask_for_secret(request, prompt)


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Challenges(bot))
