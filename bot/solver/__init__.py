"""The solver: what still fits, what to guess next, and how well a game was played."""

from bot.solver.advice import Advice, Strategy, Suggestion, advise
from bot.solver.fit import Fit, fitting
from bot.solver.games import par
from bot.solver.position import Position
from bot.solver.verdicts import Verdict, review

__all__ = [
    "Advice",
    "Fit",
    "Position",
    "Strategy",
    "Suggestion",
    "Verdict",
    "advise",
    "fitting",
    "par",
    "review",
]
