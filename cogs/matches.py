"""Live matches: the lobby, each player's board, and what the starter and moderators can do."""

from discord import Interaction, app_commands

from bot.chat.client import WordCode
from bot.chat.dispatch.actions import Action
from bot.chat.dispatch.dispatcher import request_of
from bot.chat.dispatch.request import Request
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
    number_choices,
)
from bot.chat.matches import replies
from bot.game.errors import Refusal
from bot.game.rules import Rules
from bot.locales.translation import gettext
from bot.model.games import Status
from bot.services.matches import hosting, limits, loading, players, views
from bot.services.matches.hosting import MatchOptions
from bot.services.matches.views import MatchState
from bot.services.play.game_options import GameOptions


class Matches(Feature):
    @app_commands.command(description="Play live: everyone gets the same word at the same moment")
    @app_commands.describe(
        rounds="How many rounds to play (usually 3)",
        minutes="Minutes for each round (usually 3)",
        length="Letters in the word (usually 5)",
        guesses="Guesses allowed (usually 6)",
        hard=HARD_HELP,
        rules=RULES_HELP,
        language=LANGUAGE_HELP,
        list_name=LIST_HELP,
        guests=GUESTS_HELP,
    )
    @app_commands.rename(list_name="list")
    @app_commands.autocomplete(list_name=complete_list)
    @app_commands.choices(
        rounds=number_choices(limits.ROUNDS),
        minutes=number_choices(limits.MINUTES),
        length=LENGTH_CHOICES,
        guesses=LIMIT_CHOICES,
        rules=RULES_CHOICES,
        language=LANGUAGE_CHOICES,
    )
    async def match(
        self,
        interaction: Interaction,
        *,
        rounds: int = limits.DEFAULT_ROUNDS,
        minutes: int = limits.DEFAULT_MINUTES,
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
        if request.replies_are_hidden and not guests:
            raise Refusal(
                "Nobody else would see the lobby, because you don't have the Use External Apps "
                "permission here. A moderator can allow it, or add me to this server."
            )
        game = GameOptions(rules, length, guesses, hard, language, list_name)
        state = await request.write(hosting.open_lobby, MatchOptions(game, rounds, minutes, guests))
        await self._show_lobby(request, state)

    @handles(Action.MATCH_AGAIN)
    async def rematch(self, request: Request, match_id: int) -> None:
        state = await request.write(hosting.rematch, match_id, page_is_on=self.bot.links.is_on)
        await self._show_lobby(request, state)

    @handles(Action.JOIN_MATCH)
    async def join(self, request: Request, match_id: int) -> None:
        async with self.bot.match_cards.refreshing(request, match_id):
            state = await request.write(players.join, match_id)
        await self._welcome(request, state)

    @handles(Action.START_MATCH)
    async def start(self, request: Request, match_id: int) -> None:
        async with self.bot.match_cards.refreshing(request, match_id):
            state = await request.write(hosting.start, match_id)
        await request.reply_privately(replies.started(state.match))

    @handles(Action.MATCH_BOARD)
    async def my_board(self, request: Request, match_id: int) -> None:
        async with self.bot.match_cards.refreshing(request, match_id):
            board = await request.write(views.open_board, match_id)
        await self.bot.boards.show(request, board)

    @handles(Action.MATCH_STANDINGS)
    async def standings(self, request: Request, match_id: int) -> None:
        state = await request.read(views.watch, match_id)
        await request.reply_privately(replies.overview(state, request.actor.id))

    @handles(Action.REFRESH_MATCH)
    async def refresh(self, request: Request, match_id: int) -> None:
        async with self.bot.match_cards.refreshing(request, match_id):
            state = await request.read(views.watch, match_id)
        if not request.answered:
            await request.reply_privately(replies.overview(state, request.actor.id))

    @handles(Action.LEAVE_MATCH)
    async def leave(self, request: Request, match_id: int) -> None:
        if _is_guessing(await request.read(views.watch, match_id), request.actor.id):
            await request.reply_privately(replies.confirm_leaving(match_id))
            return
        async with self.bot.match_cards.refreshing(request, match_id):
            await request.write(players.leave, match_id)
        await request.reply_privately(replies.left())

    @handles(Action.LEAVE_MATCH_NOW)
    async def leave_now(self, request: Request, match_id: int) -> None:
        await request.write(players.leave, match_id)
        await request.edit_or_reply_privately(replies.left())

    @handles(Action.MANAGE_MATCH)
    async def manage(self, request: Request, match_id: int) -> None:
        async with self.bot.match_cards.refreshing(request, match_id):
            await request.read(loading.match_to_run, match_id)
        state = await request.read(views.watch, match_id)
        await request.reply_privately(replies.controls(state, request.actor.id))

    @handles(Action.REMOVE_FROM_MATCH)
    async def remove(self, request: Request, match_id: int, menu: int, player_id: int) -> None:
        state = await request.write(players.remove, match_id, player_id)
        news = gettext("That player has been removed.")
        await request.edit_or_reply_privately(replies.controls(state, request.actor.id, news))

    @handles(Action.END_MATCH)
    async def end(self, request: Request, match_id: int) -> None:
        await request.write(hosting.end, match_id)
        await request.edit_or_reply_privately(replies.ended())

    async def _show_lobby(self, request: Request, state: MatchState) -> None:
        """Whoever opened the lobby posts its card. Anyone else has just joined it."""
        opened_it = state.match.starter_id == request.actor.id
        if not (opened_it and await self.bot.match_cards.post_as_reply(request, state.match.id)):
            await self._welcome(request, state)

    async def _welcome(self, request: Request, state: MatchState) -> None:
        if _is_guessing(state, request.actor.id):
            board = await request.services.write(views.open_board, request.actor, state.match.id)
            await self.bot.boards.show(request, board)
        else:
            await request.reply_privately(replies.joined(state.match))


def _is_guessing(state: MatchState, player_id: int) -> bool:
    own = state.standing_of(player_id)
    return own is not None and own.grid is not None and own.grid.status is Status.OPEN


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Matches(bot))
