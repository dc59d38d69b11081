"""The longest messages that play can produce fit Discord's limits."""

import pytest

from bot.game.family import make_rules
from bot.game.marks import Row
from bot.game.pasted import Result
from bot.services.daily.recaps import Recap
from bot.services.play.boards import Board
from bot.services.scores.wordle_results import Recorded, Report
from bot.solver import Verdict
from bot.storage.queries.games import Mode, Status
from bot.storage.queries.results import Score
from bot.ui.art.tiles import TILES
from bot.ui.renderers.theme import Theme, ThemeRenderer
from bot.ui.screens import board, solver, wordle_results
from bot.ui.text import size

NAME = "*" * 32
EMOJI = {tile: f"<:{name}:{'9' * 19}>" for name, tile in TILES.items()}
LONGEST = [
    (make_rules("colours", length=6, limit=20), "oyoyoy"),
    (make_rules("bulls", length=6, limit=20), "planet"),
    (make_rules("lingo", limit=20), "crane"),
    (make_rules("word", length=6, limit=12), "planet"),
]


@pytest.mark.parametrize("theme", Theme)
@pytest.mark.parametrize(("rules", "code"), LONGEST)
def test_boards_and_reviews(rules, code, theme):
    rows = (Row(code, "Y" * rules.length),) * rules.limit
    authors = (NAME,) * rules.limit
    lost = Board(1, Mode.SHARED, Status.LOST, rules, rows, authors, "", code, True, theme)
    verdicts = [Verdict(*row, 531_441, 531_440, 99, 99, code) for row in rows]
    for reply in (
        board.private(lost, EMOJI),
        solver.review(lost, verdicts, ThemeRenderer(theme, EMOJI)),
    ):
        assert size(reply.embed.description) <= 4096


def test_recaps_of_a_thousand_players():
    names = [(NAME[: 1 + number % 5], number % 7) for number in range(1000)]
    scores = [(name, Score(won_in, at % 2)) for at, (name, won_in) in enumerate(names)]
    assert size(wordle_results.recap(Recap(1, 1, scores, scores, 1)).embed.description) <= 4096
    taken = tuple(Recorded(name, Result(1234, won_in), True, True) for name, won_in in names)
    assert size(wordle_results.recorded(Report(taken, ("*",) * 1000)).text) <= 2000
