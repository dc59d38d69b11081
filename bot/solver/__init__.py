"""The solver finds the words that fit a game, suggests guesses and reviews finished games.

A code is a word or a row of pegs. A candidate is a code that could still be the secret. An answer
is the feedback that a guess gets. A request passes through these modules in order:

- `vocabulary` holds the game's valid codes as one array (see `codes`).
- `candidates` keeps the codes that fit the rows played, using `feedback`. If none fits,
  `contradictions` explains why, using `placed_rows` or `counted_rows`.
- `search_space` chooses the candidates and guesses to compare.
- `advice` ranks the guesses with `search`, or with `estimate` if there are too many to search.

`reviews` and `self_play` repeat those steps for each turn of a game.

`methods` chooses between that path and two others. The `boards` modules solve several boards at
once, and the `dodger` modules play against a secret that dodges.
"""

from bot.solver.advice import Advice, Strategy, Suggestion
from bot.solver.candidates import Fit
from bot.solver.methods import advise, fitting, review, review_rows
from bot.solver.position import Position
from bot.solver.reviews import Verdict

__all__ = [
    "Advice",
    "Fit",
    "Position",
    "Strategy",
    "Suggestion",
    "Verdict",
    "advise",
    "fitting",
    "review",
    "review_rows",
]
