"""The solver, off the event loop, behind a bounded queue and a cooldown for each player."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bot import solver
from bot.game.clues import read_clues
from bot.game.errors import BadOption
from bot.game.rules import LIMITS, Rules
from bot.services import cards, setting
from bot.services.boards import Board
from bot.services.cooldown import Busy, Cooldown
from bot.services.runner import Services
from bot.solver import Advice, Fit, Position, Strategy, Verdict
from bot.storage.games import Mode

T = TypeVar("T")

MAX_QUEUED = 32


def position_of(board: Board) -> Position:
    """Made from what the board shows, so that no hint can draw on the secret."""
    return Position(board.rules, board.rows, board.given, any_word=board.mode is Mode.CHALLENGE)


def position_from(clues: str, length: int | None, hard: bool) -> Position:
    """A game played anywhere. It is taken to have six guesses until it shows that it has more."""
    rows = read_clues(clues)
    found = len(rows[0].guess) if rows else length
    if length not in (None, found):
        raise BadOption(f"Those clues have {found} letters, but `length` says {length}.")
    limit = min(LIMITS) if len(rows) < min(LIMITS) else max(LIMITS)
    return Position(Rules(found or Rules.length, limit, hard), rows)


class Solver:
    def __init__(self, services: Services) -> None:
        self._services = services
        # One thread: the solver's caches are not shared, and more would only crowd the event loop.
        self._worker = ThreadPoolExecutor(1, "solver")
        self._queued = 0
        self._cooldown = Cooldown(8, 30, "questions to the solver")
        self._parring: set[int] = set()

    def close(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)

    async def fit(self, player_id: int, position: Position) -> Fit:
        return await self._ask(player_id, lambda: solver.fitting(position, self._services.lexicon))

    async def advise(
        self, player_id: int, position: Position, strategy: Strategy = Strategy.BEST
    ) -> Advice:
        lexicon = self._services.lexicon
        return await self._ask(player_id, lambda: solver.advise(position, lexicon, strategy))

    async def review(self, player_id: int, board: Board) -> tuple[Verdict, ...]:
        secret, lexicon = board.secret, self._services.lexicon
        assert secret is not None
        return await self._ask(
            player_id, lambda: solver.review(position_of(board), secret, lexicon)
        )

    async def find_par(self, challenge_id: int) -> bool:
        """Work out and store a challenge's par. False if there was no need, or no room."""
        if challenge_id in self._parring or self._queued >= MAX_QUEUED:
            return False
        self._parring.add(challenge_id)
        try:
            challenge = await self._services.read(setting.existing, challenge_id)
            secret, lexicon = challenge.secret, self._services.lexicon
            if challenge.par is not None or secret is None:
                return False
            # Like a player, the solver expects a familiar word unless the secret is not one.
            odd = secret not in challenge.rules.secrets(lexicon)
            position = Position(challenge.rules, any_word=odd)
            par = await self._run(lambda: solver.par(position, secret, lexicon))
            await self._services.write(cards.set_par, challenge_id, par)
            return True
        finally:
            self._parring.discard(challenge_id)

    async def _ask(self, player_id: int, work: Callable[[], T]) -> T:
        if self._queued >= MAX_QUEUED:
            raise Busy("The solver is busy with other players. Try again in a few seconds.")
        self._cooldown.take(player_id, self._services.now())
        return await self._run(work)

    async def _run(self, work: Callable[[], T]) -> T:
        self._queued += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._worker, work)
        finally:
            self._queued -= 1
