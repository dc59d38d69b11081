"""A player's own data."""

from discord import Interaction, app_commands

from bot.chat.accounts import settings as screens
from bot.chat.client import WordCode
from bot.chat.delivery.failures import log_and_continue
from bot.chat.dispatch.actions import Action
from bot.chat.dispatch.dispatcher import request_of
from bot.chat.dispatch.request import Request
from bot.chat.drawing.reply import File, Reply
from bot.chat.feature import Feature, handles
from bot.game.messages import Plural
from bot.locales.translation import gettext
from bot.services.accounts import privacy
from bot.services.accounts.export import export_file
from bot.services.cooldown import Cooldown


class Privacy(Feature):
    group = app_commands.Group(name="privacy", description="Your data")

    async def cog_load(self) -> None:
        self.exports = Cooldown(
            Plural(
                "The limit is {count} export in {period}. Try again {when}.",
                "The limit is {count} exports in {period}. Try again {when}.",
                5,
            ),
            seconds=60,
        )

    @group.command(description="Get the data that I hold about you, as JSON")
    async def export(self, interaction: Interaction) -> None:
        request = request_of(interaction)
        self.exports.take(request.actor.id, request.services.now())
        name, data = await export_file(request.services, request.actor, interaction.filesize_limit)
        await request.reply_privately(screens.export(File(name, data)))

    @group.command(description="Delete the data that I hold about you")
    async def delete(self, interaction: Interaction) -> None:
        request = request_of(interaction)
        await request.reply_privately(screens.confirm_deletion(request.actor.id))

    @handles(Action.DELETE_ME)
    async def delete_now(self, request: Request, player_id: int) -> None:
        if await request.write(privacy.delete, player_id):
            await request.services.write_in_batches(privacy.delete_batch, player_id)
        with log_and_continue("Emptying the write-ahead log"):
            await request.services.database.scrub()
        await request.edit_or_reply_privately(
            Reply(gettext("Your data is deleted, along with any private games that you had open."))
        )


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Privacy(bot))
