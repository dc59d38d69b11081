"""Run `wordcode solve` and `evaluate` for Double, Quad and Dodger."""

import json
from typing import Any

import pytest
from typer import Typer
from typer.testing import CliRunner, Result

from bot import terminal
from bot.terminal import commands

app = Typer()
for command in (terminal.solve, terminal.evaluate):
    app.command()(command)


def run(line: str, typed: str | None = None) -> Result:
    return CliRunner().invoke(app, line, input=typed)


def as_json(line: str) -> Any:
    result = run(f"{line} --json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_solve_lists_each_board() -> None:
    result = as_json("solve --rules double crane=GGGGG,BBBBB moist=-,bggbb")
    assert result["remaining"] == [0, len(result["candidates"][1])]
    assert result["suggestions"]
    assert "Board 4:" in run("solve --rules quad salet=BBYBB,GBBBB,BBBBB,BYBBG").output


def test_solve_asks_again_for_a_row_that_it_cannot_read(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(commands, "_at_keyboard", lambda: True)
    typed = "crane GGGGG\ncrane GGGGG BBBBB\nmoist=-,🟩🟩🟩🟩🟩\n"
    output = run("solve --rules double", typed).output
    assert "Row 1: Write a word" in output
    assert "Solved in 2." in output


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("solve --rules quad salet=BBYBB", "each of the 4 boards"),
        ("solve --rules double salet=BBYBB,-", "No earlier row solves board 2"),
        ("solve --rules double salet=BBYBB,BBB", "need 5 marks"),
        ("solve --rules double crane=GGGGG,BBBBB moist=BBBBB,BBBBB", "Board 1 is solved"),
        ("solve --rules double --given s", "leave out --given"),
        ("solve --rules double crane=GGGGG,BBBBB moist=-,GGGGG salet=-,-", "already solved"),
        ("solve --rules double" + " salet=BBBBB,BBBBB" * 21, "at most 20 rows"),
        ("solve --rules lingo --given s salet=GGBBB sarin=GBBBB", "Rows 1 and 2 contradict"),
        ("evaluate --games 3", "several boards"),
        ("evaluate --rules dodger --seed 3", "several boards"),
    ],
)
def test_refusals_give_the_reason(line: str, error: str) -> None:
    result = run(line)
    assert result.exit_code == 1
    assert error in result.output


def test_evaluate_draws_the_same_games_from_the_same_seed() -> None:
    result = as_json("evaluate --rules double --games 2 --seed 5")
    assert result == as_json("evaluate --rules double --games 2 --seed 5")
    assert result["secrets"] != as_json("evaluate --rules double --games 2 --seed 6")["secrets"]
    for game, secrets in zip(result["games"], result["secrets"], strict=True):
        assert set(secrets) <= set(game)


def test_evaluate_plays_one_game_against_the_dodger() -> None:
    result = as_json("evaluate --rules dodger")
    assert result == {"games": [result["games"][0]], "total": len(result["games"][0]), "lost": 0}


@pytest.mark.parametrize("game", ["double crane=GGGGB,BBBBB", "dodger crane=GGGGB"])
def test_the_frequency_strategy_suggests_a_word_that_fits(game: str) -> None:
    result = as_json(f"solve --strategy frequency --length 5 --rules {game}")
    assert result["suggestions"][0] == "crank"
