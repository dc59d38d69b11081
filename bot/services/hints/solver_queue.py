"""Running the solver in a thread, with a bounded queue and a cooldown for each player."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bot import solver
from bot.services.challenges import cards, loading
from bot.services.cooldown import Cooldown
from bot.services.errors import Busy
from bot.services.hints import positions
from bot.services.play.boards import Board
from bot.services.runner import Services
from bot.solver import Advice, Fit, Position, Strategy, Verdict

T = TypeVar("T")

MAX_QUEUED = 32


class SolverQueue:
    def __init__(self, services: Services) -> None:
        self._services = services
        # There is one thread, because the solver's caches are not thread-safe and more threads
        # would slow the event loop.
        self._worker = ThreadPoolExecutor(1, "solver")
        self._queued = 0
        self._cooldown = Cooldown(8, 30, "questions to the solver")
        self._finding_par: set[int] = set()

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
            player_id, lambda: solver.review(positions.position_of_board(board), secret, lexicon)
        )

    async def find_par(self, challenge_id: int) -> bool:
        """Work out and store a challenge's par. Returns False if it is known or must wait."""
        if challenge_id in self._finding_par or self._queued >= MAX_QUEUED:
            return False
        self._finding_par.add(challenge_id)
        try:
            challenge = await self._services.read(loading.load_challenge, challenge_id)
            secret, lexicon = challenge.secret, self._services.lexicon
            if challenge.par is not None or secret is None:
                return False
            # Like a player, the solver expects a familiar word unless the secret is not one.
            unfamiliar = secret not in challenge.rules.secrets(lexicon)
            position = Position(challenge.rules, any_word=unfamiliar)
            par = await self._run(lambda: solver.par(position, secret, lexicon))
            await self._services.write(cards.set_par, challenge_id, par)
            return True
        finally:
            self._finding_par.discard(challenge_id)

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
