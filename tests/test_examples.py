"""The examples in command descriptions, in help for clues and in the docs all work."""

import re
import shlex
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from discord import app_commands
from typer.testing import CliRunner

from bot.cli import app
from bot.game.clues import how_to_write, read_clues
from bot.game.family import make_rules
from bot.game.rules import Rules
from bot.solver import Position, fitting
from wordlists.word_list import ENGLISH_WORDS

ROOT = Path(__file__).parent.parent
DOCS = "\n".join(each.read_text("utf-8") for each in [ROOT / "README.md", *ROOT.glob("docs/*.md")])


async def test_every_example_in_an_options_description_is_understood(world, ann):
    examples = {
        (command.qualified_name, option.display_name): found[1]
        for command in world.bot.tree.walk_commands()
        if isinstance(command, app_commands.Command)
        for option in command.parameters
        if (found := re.search(r"such as:? (.+)", option.description))
    }
    assert "Likeliest: HORSE" in await ann.slash("solve", clues=examples.pop(("solve", "clues")))
    await ann.challenge("rain")
    code = examples.pop(("accept", "code"))
    with closing(sqlite3.connect(world.store.path)) as db, db:
        db.execute("UPDATE challenges SET code = ?", (code.replace("-", "").lower(),))
    assert "Guess" in (await world.bob.slash("accept", code=code)).buttons
    assert examples.pop(("challenge", "custom")) == "a name"  # test_own_words.py sets one.
    assert examples == {}, "Add a check for each new example."


async def test_the_slash_commands_in_the_docs_give_advice(ann):
    examples = re.findall(r"^ +/solve clues:(.+)", DOCS, re.MULTILINE)
    assert examples
    for clues in examples:
        assert "Best next guesses" in await ann.slash("solve", clues=clues)


@pytest.mark.slow
@pytest.mark.parametrize(
    "line", re.findall(r"^ +wordcode ((?:solve|letters|evaluate) .+)", DOCS, re.MULTILINE)
)
def test_the_solver_commands_in_the_docs_succeed(line):
    line = re.sub(r"--games \d+", "--games 20", line)
    result = CliRunner().invoke(app, shlex.split(line, comments=True), input="\n")
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize(
    "rules",
    [Rules(length=5), *map(make_rules, ("bulls", "jotto", "lingo", "colours"))],
    ids=lambda rules: rules.name,
)
def test_the_example_of_how_to_write_a_row_fits_a_secret(rules):
    rows = read_clues(re.search("`(.+)`", how_to_write(rules))[1], rules)
    assert not fitting(Position(rules, rows), ENGLISH_WORDS).widened
