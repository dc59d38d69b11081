"""Running the solver in a thread, where players take turns.

The thread does one step at a time, in the order of arrival. A hint is one step. A review or a par
has a step for each row. Each player has at most one hint waiting at the thread, and all reviews and
pars have at most one step there between them. So a hint waits for at most one row, and for one hint
of each other player.

Guests wait apart. A guest's step begins only when the thread has nothing else to do, so a Discord
player waits for at most one guest's step, which had already begun.
"""

import asyncio
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar
from weakref import WeakValueDictionary

from bot import solver
from bot.game.messages import Plural
from bot.game.rules import Lexicon, Rules
from bot.model.players import is_guest
from bot.services.challenges import cards, loading
from bot.services.cooldown import Cooldown
from bot.services.errors import Busy
from bot.services.hints import positions
from bot.services.play.boards import Board
from bot.services.runner import Services
from bot.solver import Advice, Fit, Position, Strategy, Verdict
from bot.solver.candidates import letters_by_place
from bot.solver.contradictions import NothingFits
from bot.solver.self_play import solver_guesses

T = TypeVar("T")

MAX_QUEUED = 32
MAX_QUEUED_FOR_LONG_WORK = 16
"""A review or a par is not begun when this many questions are waiting, to leave room for hints."""
MAX_QUEUED_BY_GUESTS = 16
MAX_KEPT_REVIEWS = 256


class SolverQueue:
    def __init__(self, services: Services) -> None:
        self._services = services
        # There is one thread, because the solver's caches are not thread-safe and more threads
        # would slow the event loop.
        self._worker = ThreadPoolExecutor(1, "solver")
        self._queued = 0
        self._queued_by_guests = 0
        self._no_player_waits = asyncio.Event()
        self._no_player_waits.set()
        self._guests_turn = asyncio.Lock()
        self._cooldown = Cooldown(
            Plural(
                "The limit is {count} question to the solver in {period}. Try again {when}.",
                "The limit is {count} questions to the solver in {period}. Try again {when}.",
                8,
            ),
            seconds=30,
        )
        self._finding_par: set[int] = set()
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._long_work_lock = asyncio.Lock()
        self._reviews: dict[tuple[Position, str], tuple[Verdict, ...]] = {}

    def close(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)

    async def fit(self, player_id: int, position: Position) -> Fit:
        _check_solvable(position)
        lexicon = self._lexicon(position.rules)
        return await self._ask(player_id, lambda: solver.fitting(position, lexicon))

    async def advise(
        self, player_id: int, position: Position, strategy: Strategy = Strategy.BEST
    ) -> Advice:
        _check_solvable(position)
        lexicon = self._lexicon(position.rules)
        return await self._ask(player_id, lambda: solver.advise(position, lexicon, strategy))

    async def advise_with_letters(
        self, player_id: int, position: Position, strategy: Strategy
    ) -> tuple[Advice, list[dict[str, int]]]:
        """Also count the letters at each place. It is one question, for a game with one secret."""
        _check_solvable(position)
        lexicon = self._lexicon(position.rules)

        def work() -> tuple[Advice, list[dict[str, int]]]:
            return solver.advise(position, lexicon, strategy), letters_by_place(position, lexicon)

        return await self._ask(player_id, work)

    async def review(self, player_id: int, board: Board) -> tuple[Verdict, ...]:
        """Review a finished game. The latest reviews are kept, so asking again costs nothing."""
        assert board.secret is not None
        game = (positions.position_of_board(board), board.secret)
        if game in self._reviews:
            return self._reviews[game]
        self._admit(player_id, MAX_QUEUED_FOR_LONG_WORK)
        with self._counted(player_id):
            # A player's reviews run one after another. Those who ask for the same game wait for
            # the first of them, and share the result, but a Discord player never waits for a guest.
            same_game = self._lock_for((game, is_guest(player_id)))
            async with self._lock_for(("reviews", player_id)), same_game:
                if game not in self._reviews:
                    rows = solver.review_rows(*game, self._lexicon(board.rules))
                    self._reviews[game] = await self._run_in_steps(player_id, rows)
                    if len(self._reviews) > MAX_KEPT_REVIEWS:
                        del self._reviews[next(iter(self._reviews))]
                return self._reviews[game]

    async def find_par(self, challenge_id: int) -> None:
        """Work out and store a challenge's par, unless it is known or the solver is busy."""
        if challenge_id in self._finding_par or self._queued >= MAX_QUEUED_FOR_LONG_WORK:
            return
        self._finding_par.add(challenge_id)
        try:
            challenge = await self._services.read(loading.load_challenge, challenge_id)
            secret, lexicon = challenge.secret, self._lexicon(challenge.rules)
            has_par = challenge.rules.has_par and not challenge.rules.has_own_words
            if challenge.par is not None or secret is None or not has_par:
                return
            # Like a player, the solver expects a familiar word unless the secret is not one.
            unfamiliar = secret not in challenge.rules.secrets(lexicon)
            position = Position(challenge.rules, any_word=unfamiliar)
            setter_id = challenge.setter_id or 0
            with self._counted(setter_id):
                steps = solver_guesses(position, secret, lexicon)
                guesses = await self._run_in_steps(setter_id, steps)
            await self._services.write(cards.set_par, challenge_id, len(guesses))
        finally:
            self._finding_par.discard(challenge_id)

    def _lexicon(self, rules: Rules) -> Lexicon:
        return self._services.lexicon_for(rules.language)

    async def _ask(self, player_id: int, work: Callable[[], T]) -> T:
        self._admit(player_id, MAX_QUEUED)
        with self._counted(player_id):
            async with self._lock_for(("hints", player_id)):
                return await (self._run_when_idle if is_guest(player_id) else self._run)(work)

    def _admit(self, player_id: int, max_queued: int) -> None:
        no_room_for_guest = is_guest(player_id) and self._queued_by_guests >= MAX_QUEUED_BY_GUESTS
        if self._queued >= max_queued or no_room_for_guest:
            raise Busy("The solver is busy with other players. Try again in a few seconds.")
        self._cooldown.take(player_id, self._services.now())

    @contextmanager
    def _counted(self, player_id: int) -> Iterator[None]:
        self._count(player_id, 1)
        try:
            yield
        finally:
            self._count(player_id, -1)

    def _count(self, player_id: int, change: int) -> None:
        if is_guest(player_id):
            self._queued_by_guests += change
            return
        self._queued += change
        if self._queued:
            self._no_player_waits.clear()
        else:
            self._no_player_waits.set()

    def _lock_for(self, key: Hashable) -> asyncio.Lock:
        """Return this key's lock. It is forgotten once nobody holds it or waits for it."""
        return self._locks.setdefault(key, asyncio.Lock())

    async def _run_in_steps(self, player_id: int, steps: Iterator[T]) -> tuple[T, ...]:
        run = self._run_when_idle if is_guest(player_id) else self._run_long_work
        results: list[T] = []
        while True:
            result = await run(lambda: next(steps, None))
            if result is None:
                return tuple(results)
            results.append(result)

    async def _run_long_work(self, work: Callable[[], T]) -> T:
        async with self._long_work_lock:
            return await self._run(work)

    async def _run_when_idle(self, work: Callable[[], T]) -> T:
        async with self._guests_turn:
            while self._queued:
                await self._no_player_waits.wait()
            return await self._run(work)

    async def _run(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._worker, work)


def _check_solvable(position: Position) -> None:
    if position.rules.is_phrase_or_long:
        raise NothingFits("My dictionary has no phrases, and no words of that length.")
