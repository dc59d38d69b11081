"""A player's own data."""

from discord import Interaction, app_commands

from bot.client import WordCode
from bot.feature import Feature, handles
from bot.services import privacy
from bot.services.cooldown import Cooldown
from bot.ui.actions import Action
from bot.ui.call import Call
from bot.ui.desk import call_of
from bot.ui.outages import survived
from bot.ui.reply import Reply
from bot.ui.screens import settings as screens


class Privacy(Feature):
    group = app_commands.Group(name="privacy", description="Your data")

    async def cog_load(self) -> None:
        self.exports = Cooldown(5, 60, "exports")

    @group.command(description="Get the data that I hold about you, as JSON")
    async def export(self, interaction: Interaction) -> None:
        call = call_of(interaction)
        self.exports.take(call.actor.id, call.services.now())
        await call.tell(screens.export(await call.ask(privacy.export)))

    @group.command(description="Delete the data that I hold about you")
    async def delete(self, interaction: Interaction) -> None:
        call = call_of(interaction)
        await call.tell(screens.confirm_deletion(call.actor.id))

    @handles(Action.DELETE_ME)
    async def delete_now(self, call: Call, player_id: int) -> None:
        await call.act(privacy.delete, player_id)
        with survived("Emptying the write-ahead log"):
            await call.services.database.scrub()
        await call.replace(Reply("Your data is deleted."))


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Privacy(bot))
