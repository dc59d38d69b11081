"""Run `wordcode solve`, `letters` and `evaluate` as a user would type them."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

import pytest
from typer import Typer
from typer.testing import CliRunner, Result

from bot import terminal
from bot.solver import Strategy
from bot.terminal import commands
from bot.terminal.options import StrategyName

app = Typer()
for command in (terminal.solve, terminal.letters, terminal.evaluate):
    app.command()(command)

LISTS = "--secrets secrets.txt --guesses guesses.txt"


@pytest.fixture(autouse=True)
def lists(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    Path("secrets.txt").write_bytes(b"\xef\xbb\xbfBATS\r\ncats \r\n\r\nHats\r\nmats\r\nbats")
    Path("guesses.txt").write_text("chub\noats\n")
    Path("typo.txt").write_text("bats\n\nca7s\n")
    Path("mixed.txt").write_text("bats\ncrane\n")
    Path("empty.txt").write_text("\n")
    Path("short.txt").write_text("at\n")
    Path("wide.txt").write_text("bats\n", encoding="utf-16")


def run(line: str, typed: str | None = None) -> Result:
    return CliRunner().invoke(app, line, input=typed)


def as_json(line: str) -> Any:
    result = run(f"{line} --json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_solve_lists_every_secret_that_fits() -> None:
    found = as_json(f"solve {LISTS} OATS=bggg")
    assert found.pop("suggestions")[0] == "chub"
    assert found == {"remaining": 4, "candidates": ["bats", "cats", "hats", "mats"]}


@pytest.mark.parametrize("option", ["--hard", "--limit 2", "--strategy frequency"])
def test_some_options_make_solve_suggest_only_candidates(option: str) -> None:
    assert "chub" not in as_json(f"solve {LISTS} {option} oats=BGGG")["suggestions"]


def test_solve_warns_on_stderr_when_no_listed_secret_fits() -> None:
    result = run(f"solve {LISTS} --json oatz=GGGB")
    assert json.loads(result.stdout)["candidates"] == ["oats"]
    assert "No listed secret fits" in result.stderr


def test_solve_draws_a_table_and_takes_the_length_from_the_clues() -> None:
    output = run("solve house=GYYBB ready YBBBB").stdout
    assert "HUMOR" in output
    assert "Guesses to finish" in output


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("solve crane=BYBBG --limit 1", "No guesses are left"),
        ("solve rain=GGGG main=BGGG", "Solved in 1."),
        ("solve --rules colours rroy=GYBB", "RROY  1 in place, 1 elsewhere"),
        ("solve --rules jotto crane=YYYYB", "CRANE  4 shared"),
    ],
)
def test_solve_says_where_the_game_stands(line: str, shown: str) -> None:
    assert shown in run(line).stdout


def test_solve_asks_row_by_row_and_asks_again_after_a_typo(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(commands, "_at_keyboard", lambda: True)
    output = run(f"solve {LISTS}", "chub BBB\nchub BBBB\nmats GGGG\n").stdout
    assert "need 4 marks" in output
    assert "1 word fits: MATS" in output
    assert output.endswith("Solved in 2.\n")


def test_solve_plays_the_variants() -> None:
    assert as_json("solve --rules colours rroo=0/0 yygg 0 0")["remaining"] == 16
    assert as_json("solve --rules colours --no-duplicates royg=0/4")["remaining"] == 9
    assert "zebra" in as_json("solve --rules lingo --given Z")["candidates"]


def test_letters_counts_all_accepted_words() -> None:
    found = as_json(f"letters {LISTS} BATS zzzz")
    assert [place["a"] for place in found["counts"]] == [0, 5, 0, 0]
    assert found["scores"] == {"bats": 16, "zzzz": 0}
    assert next(iter(as_json(f"letters {LISTS}")["scores"].items())) == ("cats", 17)
    assert "CATS" in run(f"letters {LISTS}").stdout


def test_evaluate_plays_every_secret() -> None:
    games = [["chub", secret] for secret in ("bats", "cats", "hats", "mats")]
    assert as_json(f"evaluate {LISTS}") == {"games": games, "total": 8, "lost": 0}
    assert "a mean of 2.0000. Lost: 0." in run(f"evaluate {LISTS}").stdout


def test_evaluate_plays_a_lost_game_to_its_end() -> None:
    found = as_json(f"evaluate {LISTS} --hard --limit 3 --opener OATS")
    assert {game[0] for game in found["games"]} == {"oats"}
    assert (found["total"], found["lost"]) == (14, 2)


def test_evaluate_breaks_every_colour_code() -> None:
    found = as_json("evaluate --rules colours --length 3 --colours 4")
    assert len({game[-1] for game in found["games"]}) == 64
    assert found["lost"] == 0


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("solve crane=GBBBB cloud=BBBBB", "Rows 1 and 2 contradict"),
        ("solve crane", "Row 1: Write a word"),
        ("solve --length 4 crane=BBBBB", "5 letters in the clues, but 4 in --length"),
        ("solve --length 12", "3 to 11 letters"),
        ("solve --given crane", "longer than the word"),
        ("solve --blanks", "belongs to Code Breaker"),
        ("solve --rules jotto --hard", "no hard mode"),
        (f"solve --rules colours {LISTS}", "no word lists"),
        ("letters ra1n", "The word 'ra1n'"),
        ("solve --rules lingo --given 1", "--given '1'"),
        ("letters rain crane", "lengths differ"),
        ("letters --secrets typo.txt", "typo.txt, line 3: 'ca7s'"),
        ("letters --guesses mixed.txt", "line 2: 'crane' has 5 letters"),
        ("letters --secrets empty.txt", "no words"),
        ("solve --rules lingo --secrets short.txt", "has 2 letters. Words have"),
        ("letters --secrets wide.txt", "isn't UTF-8"),
        ("letters --secrets missing.txt", "Can't read missing.txt"),
        (f"evaluate {LISTS} --opener rain", "RAIN isn't in the word list"),
    ],
)
def test_an_error_is_one_line_on_stderr(line: str, reason: str) -> None:
    result = run(f"{line} --json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert reason in result.stderr
    assert result.stderr.count("\n") == 1


def test_the_commands_load_without_numpy_and_still_know_every_strategy() -> None:
    check = "import sys, bot.terminal; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True, cwd=Path(__file__).parents[2])
    assert list(map(str, StrategyName)) == list(map(str, Strategy))


def test_the_commands_work_in_another_language() -> None:
    def answer(*arguments: str) -> Any:
        return json.loads(CliRunner().invoke(app, [*arguments, "--json"]).stdout)

    assert answer("solve", "АКТЁР=GGGGG", "--language", "RU")["candidates"] == ["актер"]
    assert "ñ" in answer("letters", "sueño", "--language", "es")["counts"][0]
    Path("turkish.txt").write_text("KIRIK\nKİRLİ\n", encoding="utf-8")
    played = answer("evaluate", "--language", "tr", "--secrets", "turkish.txt")
    assert [game[-1] for game in played["games"]] == ["kirli", "kırık"]
