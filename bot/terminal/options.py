"""The options that the commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from bot.game.family import FAMILY
from wordlists.languages import language_codes

RulesName = StrEnum("RulesName", {name: name for name in FAMILY})  # type: ignore[misc]


LanguageCode = StrEnum("LanguageCode", {code: code for code in language_codes()})  # type: ignore[misc]


class StrategyName(StrEnum):
    """A copy of the solver's `Strategy`, because importing that would load numpy."""

    BEST = "best"
    FREQUENCY = "frequency"


_LISTS = "Word lists"
_PEGS = "With --rules colours"
_BOARDS = "With several boards"

DEFAULT_GAMES = 100

Strategy = Annotated[StrategyName, Option(case_sensitive=False, help="How to choose a guess.")]
Rules = Annotated[RulesName, Option(case_sensitive=False, help="Which game is played.")]
Language = Annotated[LanguageCode, Option(case_sensitive=False, help="The language of the words.")]
Length = Annotated[
    int | None,
    Option(
        help="The number of letters or pegs, from 3 to 6, or to 11 for English words.",
        show_default="the length of the words you give, or else the game's usual length",
    ),
]
Limit = Annotated[
    int | None,
    Option(
        min=1, help="The number of guesses allowed.", show_default="6, or the variant's usual limit"
    ),
]
Hard = Annotated[
    bool, Option("--hard", help="Play in hard mode: every revealed letter must be reused.")
]
Json = Annotated[bool, Option("--json", help="Print the result as JSON.")]
Secrets = Annotated[
    Path | None,
    Option(
        metavar="FILE", help="A file of possible secrets, one per line.", rich_help_panel=_LISTS
    ),
]
Guesses = Annotated[
    Path | None,
    Option(
        metavar="FILE",
        help="A file of other accepted guesses, one per line.",
        rich_help_panel=_LISTS,
    ),
]
Games = Annotated[
    int | None,
    Option(
        min=1,
        max=100_000,
        help="The number of games to play.",
        show_default=str(DEFAULT_GAMES),
        rich_help_panel=_BOARDS,
    ),
]
Seed = Annotated[
    int | None,
    Option(help="The same seed draws the same secrets.", show_default="0", rich_help_panel=_BOARDS),
]
Colours = Annotated[
    int | None,
    Option(help="The number of colours, from 4 to 8.", show_default="6", rich_help_panel=_PEGS),
]
Duplicates = Annotated[
    bool | None,
    Option(help="Whether a colour may repeat.", show_default="duplicates", rich_help_panel=_PEGS),
]
Blanks = Annotated[
    bool | None,
    Option(help="Whether a place may be empty.", show_default="no-blanks", rich_help_panel=_PEGS),
]
