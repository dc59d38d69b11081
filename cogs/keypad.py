"""Entering a guess key by key, as in Code Breaker."""

from contextlib import suppress
from typing import NamedTuple

import discord
from cachetools import LRUCache

from bot.chat.client import WordCode
from bot.chat.delivery.failures import DISCORD_FAILURES
from bot.chat.dispatch.actions import UNDO_KEY, Action
from bot.chat.dispatch.interaction_request import InteractionRequest
from bot.chat.feature import Feature, handles
from bot.game.errors import Refusal
from bot.services.play import guessing, lookup

DRAFTS_REMEMBERED = 2000


class Draft(NamedTuple):
    keys: str = ""
    shown_by: discord.Interaction | None = None
    """The interaction whose private reply shows these keys."""


class Keypad(Feature):
    """A private keypad carries its draft in its custom ids.

    A shared board's keypad serves everyone, so each player's taps on it are added up in memory. A
    restart forgets them, but the player's private copy of the keypad still works.
    """

    async def cog_load(self) -> None:
        self.drafts: LRUCache[tuple[int, int], Draft] = LRUCache(DRAFTS_REMEMBERED)

    @handles(Action.KEY)
    async def press_key(
        self, request: InteractionRequest, game_id: int, draft: str, key: str
    ) -> None:
        board = await request.read(lookup.view_board, game_id)
        earlier = self.drafts.get((request.actor.id, game_id), Draft())
        on_shared_board = board.shared and not request.can_edit_private_message
        if on_shared_board:
            keys = earlier.keys[:-1] if key == UNDO_KEY else earlier.keys + key
            draft = keys[: board.rules.length]
        self.drafts[request.actor.id, game_id] = Draft(draft, request.interaction)
        await self.bot.boards.show_privately(request, board, draft=draft)
        if on_shared_board:
            await _remove_copy(earlier)
        await request.note_use(game_id)

    @handles(Action.ENTER)
    async def enter(self, request: InteractionRequest, game_id: int, draft: str) -> None:
        # The taps are forgotten even if the row is refused, so that the next ones start afresh.
        tapped = self.drafts.pop((request.actor.id, game_id), Draft())
        if not (draft or tapped.keys):
            raise Refusal("Tap the pegs of your guess first, and then `Enter`.")
        async with self.bot.boards.catching_up(request, game_id, draft):
            board = await request.write(guessing.guess, game_id, draft or tapped.keys)
        await self.bot.boards.show_guess(request, board)
        if not draft:
            await _remove_copy(tapped)


async def _remove_copy(draft: Draft) -> None:
    if draft.shown_by is not None and not draft.shown_by.is_expired():
        with suppress(*DISCORD_FAILURES):
            await draft.shown_by.delete_original_response()


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Keypad(bot))
