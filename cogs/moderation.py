"""The buttons on a card that protect people: seeing a secret, and refusing a challenger."""

from bot.chat.challenges import moderation as screens
from bot.chat.client import WordCode
from bot.chat.dispatch.actions import Action
from bot.chat.dispatch.request import Request
from bot.chat.feature import Feature, handles
from bot.services.challenges import moderation


class Moderation(Feature):
    @handles(Action.SEE_SECRET)
    async def see_secret(self, request: Request, challenge_id: int) -> None:
        if await request.read(moderation.seeing_ends_a_game, challenge_id):
            await request.reply_privately(screens.confirm_seeing(challenge_id))
        else:
            await self.see_secret_now(request, challenge_id)

    @handles(Action.SEE_SECRET_NOW)
    async def see_secret_now(self, request: Request, challenge_id: int) -> None:
        seen = await request.write(moderation.see_secret, challenge_id)
        await request.edit_or_reply_privately(screens.secret(seen))

    @handles(Action.REFUSE_SETTER)
    async def refuse_setter(self, request: Request, challenge_id: int) -> None:
        async with self.bot.cards.refreshing(request, challenge_id):
            await request.write(moderation.refuse_setter, challenge_id)
        await request.reply_privately(screens.setter_refused(challenge_id))

    @handles(Action.ALLOW_SETTER)
    async def allow_setter(self, request: Request, challenge_id: int) -> None:
        await request.write(moderation.allow_setter, challenge_id)
        await request.edit_or_reply_privately(screens.setter_allowed())


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Moderation(bot))
