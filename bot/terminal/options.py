"""The options that the commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from bot.game.family import FAMILY

RulesName = StrEnum("RulesName", {name: name for name in FAMILY})  # type: ignore[misc]


class StrategyName(StrEnum):
    """The solver's `Strategy`, which cannot be imported without numpy."""

    BEST = "best"
    FREQUENCY = "frequency"


_LISTS = "Word lists"
_PEGS = "With --rules colours"

Strategy = Annotated[StrategyName, Option(case_sensitive=False, help="How to choose a guess.")]
Rules = Annotated[RulesName, Option(case_sensitive=False, help="Which game is played.")]
Length = Annotated[
    int | None,
    Option(help="Letters or pegs, 3 to 6.", show_default="that of the words given, or the game's"),
]
Limit = Annotated[
    int | None, Option(min=1, help="Guesses allowed.", show_default="6, or the variant's own")
]
Hard = Annotated[bool, Option("--hard", help="Revealed letters must be used again.")]
Json = Annotated[bool, Option("--json", help="Print JSON, for programs.")]
Secrets = Annotated[
    Path | None,
    Option(metavar="FILE", help="The possible secrets, one a line.", rich_help_panel=_LISTS),
]
Guesses = Annotated[
    Path | None,
    Option(metavar="FILE", help="Other accepted guesses, one a line.", rich_help_panel=_LISTS),
]
Colours = Annotated[
    int | None, Option(help="How many colours, 4 to 8.", show_default="6", rich_help_panel=_PEGS)
]
Duplicates = Annotated[
    bool | None,
    Option(help="Whether a colour may repeat.", show_default="duplicates", rich_help_panel=_PEGS),
]
Blanks = Annotated[
    bool | None,
    Option(help="Whether a place may be empty.", show_default="no-blanks", rich_help_panel=_PEGS),
]
