"""Declare `solve`, `letters` and `evaluate` and their options.

Each command imports its implementation only when it runs, because that import loads numpy.
"""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer
from typer import Argument, Option

from bot.game.errors import Refusal
from bot.game.language import ENGLISH
from bot.game.rules import Rules
from bot.terminal import options
from bot.terminal.setup import Setup

_WORD_CODE = options.RulesName(Rules.name)
_ENGLISH = options.LanguageCode(ENGLISH.code)


def solve(
    *,
    clues: Annotated[
        list[str] | None,
        Argument(
            help="The rows played so far, such as crane=BYBBG. "
            "G means the right place, Y means elsewhere in the word, and B means absent. "
            "With several boards, give each one's marks, or - if it is solved: crane=BYBBG,-"
        ),
    ] = None,
    strategy: options.Strategy = options.StrategyName.BEST,
    rules: options.Rules = _WORD_CODE,
    length: options.Length = None,
    limit: options.Limit = None,
    hard: options.Hard = False,
    given: Annotated[
        str | None,
        Option(metavar="LETTERS", help="The first letters of the secret, if the game shows them."),
    ] = None,
    secrets: options.Secrets = None,
    guesses: options.Guesses = None,
    colours: options.Colours = None,
    duplicates: options.Duplicates = None,
    blanks: options.Blanks = None,
    language: options.Language = _ENGLISH,
    json: options.Json = False,
) -> None:
    """Show the words that fit the clues, and what to guess next.

    If you give no clues, it asks for them one row at a time.
    """
    from bot.terminal.solve_boards import BoardsSession
    from bot.terminal.solve_command import SolveSession

    with _exit_on_refusal():
        pegs = {"colours": colours, "duplicates": duplicates, "blanks": blanks}
        setup = Setup.of(rules, secrets, guesses, length, language, limit, hard=hard, **pegs)
        start = "" if given is None else setup.read(given, "--given")
        kind = BoardsSession if setup.rules.boards > 1 else SolveSession
        session = kind(setup, strategy, start).with_clues(_join_clues(clues or []))
        if json:
            session.print_json()
        elif clues or not _at_keyboard():
            session.show()
        else:
            session.run_interactively()


def letters(
    *,
    words: Annotated[
        list[str] | None, Argument(help="The words to score. By default, the ten best are shown.")
    ] = None,
    length: options.Length = None,
    secrets: options.Secrets = None,
    guesses: options.Guesses = None,
    language: options.Language = _ENGLISH,
    json: options.Json = False,
) -> None:
    """Count the letters at each place in all accepted words, and score words by those counts."""
    from bot.terminal.letters_command import Letters

    with _exit_on_refusal():
        counted = Letters.of(Setup.of(Rules.name, secrets, guesses, length, language), words or [])
    if json:
        counted.print_json()
    else:
        counted.show()


def evaluate(
    *,
    strategy: options.Strategy = options.StrategyName.BEST,
    opener: Annotated[
        str | None, Option(metavar="WORD", help="Open every game with this word.")
    ] = None,
    games: options.Games = None,
    seed: options.Seed = None,
    rules: options.Rules = _WORD_CODE,
    length: options.Length = None,
    limit: options.Limit = None,
    hard: options.Hard = False,
    secrets: options.Secrets = None,
    guesses: options.Guesses = None,
    colours: options.Colours = None,
    duplicates: options.Duplicates = None,
    blanks: options.Blanks = None,
    language: options.Language = _ENGLISH,
    json: options.Json = False,
) -> None:
    """Let the solver play one game for each secret, and count its guesses.

    With several boards it plays --games drawn games, and against the dodger it plays one.
    A lost game continues past the limit until the secret is found.
    """
    from bot.terminal.evaluate_command import Evaluation

    with _exit_on_refusal():
        pegs = {"colours": colours, "duplicates": duplicates, "blanks": blanks}
        setup = Setup.of(rules, secrets, guesses, length, language, limit, hard=hard, **pegs)
        evaluation = Evaluation.of(setup, strategy, opener, games, seed)
    if json:
        evaluation.print_json()
    else:
        evaluation.show()


def _join_clues(arguments: list[str]) -> str:
    """Join the arguments into one text of clues.

    Normally each argument is a row. If the shell split an unquoted `crane BYBBG` into two
    arguments, they are joined with spaces instead of commas.
    """
    split_by_shell = any(not re.search(r"[= ]", argument) for argument in arguments)
    return (" " if split_by_shell else ",").join(arguments)


def _at_keyboard() -> bool:
    return sys.stdin.isatty()


@contextmanager
def _exit_on_refusal() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        typer.echo(f"Error: {refusal}", err=True)
        raise typer.Exit(1) from None
