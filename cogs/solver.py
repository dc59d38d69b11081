"""Hints and reviews."""

from discord import Interaction, app_commands

from bot.chat.client import WordCode
from bot.chat.dispatch.actions import Action
from bot.chat.dispatch.dispatcher import request_of
from bot.chat.dispatch.request import Request
from bot.chat.drawing.renderers.theme import ThemeRenderer
from bot.chat.feature import Feature, handles
from bot.chat.hints import review as review_screens
from bot.chat.hints import solver as screens
from bot.services.hints import assistance
from bot.services.hints.positions import position_of_board
from bot.solver.contradictions import NothingFits


class Solver(Feature):
    @app_commands.command(description="See how many words still fit, at no cost")
    async def hint(self, interaction: Interaction) -> None:
        request = request_of(interaction)
        if game_id := await self.bot.boards.find_game_or_ask(request, Action.HINT):
            await self.count(request, game_id)

    @handles(Action.HINT)
    async def count(self, request: Request, game_id: int) -> None:
        await request.note_use(game_id)
        await self.bot.boards.catch_up(request, game_id)
        board = await request.read(assistance.board_to_hint, game_id)
        try:
            fit = await self.bot.solver.fit(request.actor.id, position_of_board(board))
            reply = screens.hint(board, fit.count, fit.by_board)
        except NothingFits:
            reply = screens.hint(board, 0)
        await request.reply_privately(reply)

    @handles(Action.BEST_GUESS)
    async def best_guess(self, request: Request, game_id: int) -> None:
        await request.note_use(game_id)
        board = await request.read(assistance.board_to_hint, game_id)
        try:
            advice = await self.bot.solver.advise(request.actor.id, position_of_board(board))
        except NothingFits:
            place, letter = await request.write(assistance.reveal_letter, game_id)
            await request.edit_or_reply_privately(screens.one_letter(board, place, letter))
            return
        await request.write(assistance.mark_assisted, game_id)
        await request.edit_or_reply_privately(
            screens.best_guess(board, advice, ThemeRenderer(board.theme, {}, board.rules.language))
        )

    @app_commands.command(description="Rate the skill and luck of your last finished game")
    async def review(self, interaction: Interaction) -> None:
        await self.review_game(request_of(interaction), None)

    @handles(Action.REVIEW)
    async def review_game(
        self, request: Request, game_id: int | None, page: int | None = None
    ) -> None:
        board = await request.read(assistance.board_to_review, game_id)
        verdicts = await self.bot.solver.review(request.actor.id, board)
        language = board.rules.language
        theme = ThemeRenderer(board.theme, self.bot.tiles.of(language), language)
        send = request.reply_privately if page is None else request.edit_or_reply_privately
        await send(review_screens.review(board, verdicts, theme, page or 0))


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Solver(bot))
