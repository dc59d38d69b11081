"""`/list assign` and `/list results`, and the buttons of homework."""

import asyncio

from discord import Interaction, app_commands

from bot.chat.dispatch.actions import Action
from bot.chat.dispatch.dispatcher import request_of
from bot.chat.dispatch.request import Request
from bot.chat.feature import ShortText, complete_list, complete_list_or_removed, handles
from bot.chat.lists import homework as screens
from bot.chat.lists import results as result_screens
from bot.services.homework import assigning, progress
from bot.services.lists import results
from cogs.lists.group import NAME_HELP, ListCommands, lists


class HomeworkCommands(ListCommands):
    @lists.command(description="Set a list as homework: each player gets every word once")
    @app_commands.describe(name=NAME_HELP, due="The number of days until it closes")
    @app_commands.autocomplete(name=complete_list)
    async def assign(
        self,
        interaction: Interaction,
        name: ShortText,
        due: app_commands.Range[int, 1, assigning.MAX_DAYS] | None = None,
    ) -> None:
        request = request_of(interaction)
        self.count_request(request)
        assignment = await request.write(assigning.assign, name, due)
        await request.reply_privately(screens.assigned(assignment))

    @handles(Action.START_HOMEWORK)
    async def start(self, request: Request, assignment_id: int) -> None:
        state = await request.write(progress.start, assignment_id)
        await self.bot.boards.show_homework(request, state)

    @handles(Action.RETRY_HOMEWORK)
    async def retry(self, request: Request, assignment_id: int) -> None:
        state = await request.write(progress.retry, assignment_id)
        await self.bot.boards.show_homework(request, state)

    @handles(Action.CLOSE_HOMEWORK)
    async def ask_to_close(self, request: Request, assignment_id: int) -> None:
        assignment = await request.read(assigning.check_may_close, assignment_id)
        await request.reply_privately(screens.confirm_closing(assignment))

    @handles(Action.CLOSE_HOMEWORK_NOW)
    async def close(self, request: Request, assignment_id: int) -> None:
        await request.write(assigning.close, assignment_id)
        await request.edit_or_reply_privately(screens.closed())

    @lists.command(name="results", description="Get each player's results on a list as a CSV file")
    @app_commands.describe(name=NAME_HELP)
    @app_commands.autocomplete(name=complete_list_or_removed)
    async def show_results(self, interaction: Interaction, name: ShortText) -> None:
        request = request_of(interaction)
        self.count_request(request)
        found = await request.read(results.results, name)
        await request.reply_privately(await asyncio.to_thread(result_screens.results, found))
