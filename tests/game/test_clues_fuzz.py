"""Whatever is typed as clues is either read as valid rows or refused with a message."""

from random import Random

import pytest

from bot.game.clues import MAX_ROWS, BadClue, read_clues
from bot.game.family import make_rules
from bot.game.rules import Rules

PIECES = [
    *("crane", "rain", "rroy", "BYBBG", "gybb", "bbb", "1 2", "2", "1+1", "9", "🟩⬛🟨⬛"),
    *(":green_square:", ":black_large_square", "⬛\ufe0f", "\u200b", "\ud800", "\x00", "ﷺ"),
    *" =,;\n\t-/+.|`*'٣²éß🟧🟦⬜🔴",
]
ROWS = ["crane BYBBG", "rain=🟩⬛🟨⬛", "🟩⬛🟨⬛ rain", "rain 1 2", "rroy gybb", "crane 2"]
GAMES = [Rules(), *map(make_rules, ("bulls", "jotto", "lingo", "colours"))]


def mangled_clues(random):
    parts = list(random.choice(", \n").join([random.choice(ROWS)] * random.randint(0, 3)))
    for _ in range(random.choice((0, 1, 2, 8))):
        place = random.randint(0, len(parts))
        piece = random.choice(PIECES) * random.choice((1, 1, 1, 3, 150))
        parts[place : place + random.randint(0, 3)] = [piece]
    return "".join(parts)


@pytest.mark.parametrize("rules", GAMES, ids=lambda rules: rules.name)
def test_any_text_is_read_as_valid_rows_or_refused(rules):
    random, read, refused = Random(0), 0, 0
    for _ in range(1500):
        text = mangled_clues(random)
        try:
            rows = read_clues(text, rules)
        except BadClue:
            refused += 1
            continue
        read += bool(rows)
        assert len(rows) <= MAX_ROWS
        for guess, marks in rows:
            assert len(guess) == len(marks) == len(rows[0].guess)
            assert set(guess) <= set(rules.alphabet)
            assert set(marks) <= set("GYB")
        assert read_clues(", ".join(map("=".join, rows)), rules) == rows
    assert read > 20
    assert refused > 20
