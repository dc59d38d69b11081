"""Setting a word for a friend, and answering one."""

import discord
from discord import Interaction, app_commands

from bot.client import WordCode
from bot.feature import HARD_HELP, LIMIT_CHOICES, RULES_CHOICES, Feature, handles
from bot.game.errors import Refusal
from bot.game.family import make_rules
from bot.game.rules import Rules
from bot.services import answering, setting
from bot.storage.challenges import Challenge
from bot.ui.actions import Action
from bot.ui.call import Call, InteractionCall, person_of
from bot.ui.desk import call_of
from bot.ui.outages import DISCORD_FAILURES
from bot.ui.reply import Reply
from bot.ui.screens import card as card_screens
from bot.ui.screens import setting as screens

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
        clue="Shown to all, so not the word: I ask for that in private",
        rules="Another game than Word Code",
    )
    @app_commands.choices(guesses=LIMIT_CHOICES, rules=RULES_CHOICES)
    async def challenge(
        self,
        interaction: Interaction,
        opponent: User | None = None,
        guesses: int | None = None,
        hard: bool = False,
        clue: str | None = None,
        rules: str = Rules.name,
    ) -> None:
        chosen = make_rules(rules, limit=guesses, hard=hard)
        await self._begin(call_of(interaction), chosen, opponent, clue)

    async def challenge_from_menu(self, interaction: Interaction, opponent: User) -> None:
        await self._begin(call_of(interaction), Rules(), opponent, None)

    @handles(Action.REMATCH)
    async def challenge_back(self, call: InteractionCall, challenge_id: int) -> None:
        async with self.bot.cards.refreshing(call, challenge_id):
            challenge = await call.act(setting.prompt_back, challenge_id)
        await self._ask_for_word(call, challenge)

    @handles(Action.WORD)
    async def open_form(self, call: InteractionCall, challenge_id: int, rules: str) -> None:
        await call.open_form(screens.word_form(challenge_id, rules))

    @handles(Action.WORD_FORM)
    async def set_word(self, call: Call, challenge_id: int, text: str) -> None:
        await self.bot.cards.announce(call, await call.act(setting.set_word, challenge_id, text))

    @handles(Action.OFFER)
    async def set_offered(self, call: Call, word: str) -> None:
        await self.bot.cards.announce(call, await call.act(setting.set_offered, word))

    @handles(Action.POST_CARD)
    async def post_card(self, call: Call, challenge_id: int) -> None:
        await call.ask(setting.check_unposted, challenge_id)
        await self.bot.cards.post_as_reply(call, challenge_id)

    @handles(Action.CANCEL)
    async def cancel(self, call: Call, challenge_id: int) -> None:
        await call.act(setting.cancel, challenge_id)
        await call.replace(Reply("The challenge is cancelled."))

    @handles(Action.WITHDRAW)
    async def withdraw(self, call: Call, challenge_id: int) -> None:
        async with self.bot.cards.refreshing(call, challenge_id):
            await call.act(setting.withdraw, challenge_id)
        await call.replace(Reply("The challenge is withdrawn."))
        await self.bot.cards.sync(challenge_id)

    @app_commands.command(description="Play a challenge whose code a friend sent you")
    @app_commands.describe(code="The code, such as 7KQM-3XWD-9PRT")
    async def accept(self, interaction: Interaction, code: str) -> None:
        call = call_of(interaction)
        await self.bot.boards.show(call, await call.act(answering.accept_code, code))

    @handles(Action.ACCEPT)
    async def accept_card(self, call: Call, challenge_id: int) -> None:
        async with self.bot.cards.refreshing(call, challenge_id):
            board = await call.act(answering.accept, challenge_id)
        await self.bot.boards.show(call, board)

    @handles(Action.DECLINE)
    async def decline(self, call: Call, challenge_id: int) -> None:
        async with self.bot.cards.refreshing(call, challenge_id):
            await call.act(answering.decline, challenge_id)
        await call.tell(Reply("You declined. `/settings challenges:False` refuses them all."))
        await self.bot.cards.sync(challenge_id)

    @handles(Action.RESULTS)
    async def results(self, call: Call, challenge_id: int, page: int | None = None) -> None:
        async with self.bot.cards.refreshing(call, challenge_id):
            found = await call.ask(answering.results, challenge_id, page or 0)
        reply = card_screens.results(found, found.card.challenge.setter_id == call.actor.id)
        await (call.tell(reply) if page is None else call.replace(reply))

    @handles(Action.REFRESH)
    async def refresh(self, call: Call, challenge_id: int) -> None:
        await self.bot.cards.redraw_pressed(call, challenge_id)
        if not call.answered:
            await call.tell(Reply("I couldn't refresh the card. Try again."))
        await self.bot.cards.sync(challenge_id, call)

    async def _begin(
        self, call: InteractionCall, rules: Rules, opponent: User | None, clue: str | None
    ) -> None:
        if opponent is not None and opponent.bot:
            raise Refusal("Bots don't take challenges. For a word from me, try `/play` or `/race`.")
        person = person_of(opponent, call.actor.place.server_id is not None) if opponent else None
        await self._ask_for_word(call, await call.act(setting.prompt, rules, person, clue))

    async def _ask_for_word(self, call: InteractionCall, challenge: Challenge) -> None:
        prompt = screens.prompt_in_dm(challenge)
        if call.actor.place.dm:
            await call.tell(prompt)
            return
        try:
            await call.interaction.user.send(**prompt.to_send())
        except DISCORD_FAILURES:
            await call.tell(screens.prompt_in_channel(challenge, dm_sent=False))
        else:
            await call.tell(screens.prompt_in_channel(challenge, dm_sent=True))


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Challenges(bot))
