"""The three commands: each reads its options, then hands over to a module that needs numpy."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer
from typer import Argument, Option

from bot.game.errors import Refusal
from bot.game.rules import Rules
from bot.terminal import options
from bot.terminal.setting import Setting

_WORD_CODE = options.RulesName(Rules.name)


def solve(
    clues: Annotated[
        list[str] | None,
        Argument(help="Rows so far, such as crane=BYBBG: G right place, Y elsewhere, B absent."),
    ] = None,
    strategy: options.Strategy = options.StrategyName.BEST,
    rules: options.Rules = _WORD_CODE,
    length: options.Length = None,
    limit: options.Limit = None,
    hard: options.Hard = False,
    given: Annotated[
        str | None, Option(metavar="LETTERS", help="The start of the secret, as Lingo shows it.")
    ] = None,
    secrets: options.Secrets = None,
    guesses: options.Guesses = None,
    colours: options.Colours = None,
    duplicates: options.Duplicates = None,
    blanks: options.Blanks = None,
    json: options.Json = False,
) -> None:
    """Show what fits the clues and what to guess next. With no clues, ask row by row."""
    from bot.terminal.solving import Sitting

    with _refusals():
        pegs = {"colours": colours, "duplicates": duplicates, "blanks": blanks}
        setting = Setting.of(rules, secrets, guesses, length, limit, hard=hard, **pegs)
        start = "" if given is None else setting.read(given, "--given")
        sitting = Sitting(setting, strategy, start).told(_as_text(clues or []))
        if json:
            sitting.print_json()
        elif clues or not _at_keyboard():
            sitting.show()
        else:
            sitting.converse()


def letters(
    words: Annotated[
        list[str] | None, Argument(help="Words to score, in place of the best.")
    ] = None,
    length: options.Length = None,
    secrets: options.Secrets = None,
    guesses: options.Guesses = None,
    json: options.Json = False,
) -> None:
    """Count the letters at each place in all accepted words, and score words by those counts."""
    from bot.terminal.counting import Letters

    with _refusals():
        counted = Letters.of(Setting.of(Rules.name, secrets, guesses, length), words or [])
    if json:
        counted.print_json()
    else:
        counted.show()


def evaluate(
    strategy: options.Strategy = options.StrategyName.BEST,
    opener: Annotated[
        str | None, Option(metavar="WORD", help="The first guess, in place of the solver's.")
    ] = None,
    rules: options.Rules = _WORD_CODE,
    length: options.Length = None,
    limit: options.Limit = None,
    hard: options.Hard = False,
    secrets: options.Secrets = None,
    guesses: options.Guesses = None,
    colours: options.Colours = None,
    duplicates: options.Duplicates = None,
    blanks: options.Blanks = None,
    json: options.Json = False,
) -> None:
    """Play every secret, and count the guesses. A lost game is played on to its end."""
    from bot.terminal.evaluating import Evaluation

    with _refusals():
        pegs = {"colours": colours, "duplicates": duplicates, "blanks": blanks}
        setting = Setting.of(rules, secrets, guesses, length, limit, hard=hard, **pegs)
        evaluation = Evaluation.of(setting, strategy, opener)
    if json:
        evaluation.print_json()
    else:
        evaluation.show()


def _as_text(arguments: list[str]) -> str:
    """Each argument is a row, unless the shell has parted words from their marks."""
    parted = any(not re.search(r"[= ]", argument) for argument in arguments)
    return (" " if parted else ",").join(arguments)


def _at_keyboard() -> bool:
    return sys.stdin.isatty()


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        typer.echo(f"Error: {refusal}", err=True)
        raise typer.Exit(1) from None
