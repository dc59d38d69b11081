"""How one player did on one word of a server's list."""

from enum import StrEnum
from typing import NamedTuple


class Outcome(StrEnum):
    """These are written to the results file as they are."""

    FOUND = "found"
    HELPED = "helped"
    """The player guessed in a shared game that someone else won."""
    LOST = "lost"
    GAVE_UP = "gave up"
    UNFINISHED = "unfinished"

    @property
    def won(self) -> bool:
        return self in (Outcome.FOUND, Outcome.HELPED)


class ListResult(NamedTuple):
    game_id: int
    player_id: int
    player: str
    word: str
    """This is empty while whoever asked could still guess the word."""
    guesses: int
    own_guesses: int
    outcome: Outcome
    assisted: bool
    at: float
    """When the game ended, or when it began if it is open."""
