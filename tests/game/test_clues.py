"""Clues are read in every form in which people type or paste them."""

import pytest

from bot.game.clues import MAX_ROWS, MAX_TEXT, read_clues
from bot.game.errors import Refusal
from bot.game.family import make_rules
from bot.game.marks import Row


@pytest.mark.parametrize(
    "text",
    [
        "crane BYBBG",
        "CRANE=bybbg",
        " Crane = BybbG, ",
        "crane b y b b g",
        "c r a n e BYBBG",
        "crane: BYBBG.",
        "`crane BYBBG`",
        "||crane|| ⬛🟨⬛⬛🟩",
        "crane⬜🟨⬜⬜🟩",
        "crane ⬛\ufe0f🟦⬛\ufe0f⬛\ufe0f🟧",
        "crane ⬛ 🟨 ⬛ ⬛ 🟩",
        "⬛🟨⬛⬛🟩 CRANE",
        "crane :black_large_square::yellow_square::white_large_square: ⬛:green_square:",
    ],
)
def test_a_row_is_read_in_any_form(text: str) -> None:
    assert read_clues(text) == (Row("crane", "BYBBG"),)


@pytest.mark.parametrize("between", [",", ", ", ";", "\n", "\r\n\r\n", " "])
def test_rows_are_kept_in_order_and_need_not_be_words(between: str) -> None:
    assert read_clues(f"zzq=BBG{between}gyb gyb") == (Row("zzq", "BBG"), Row("gyb", "GYB"))


def test_no_text_is_no_rows() -> None:
    assert read_clues(" , ") == ()


@pytest.mark.parametrize(
    ("name", "text", "row"),
    [
        ("bulls", "rain 1 2", Row("rain", "GYYB")),
        ("bulls", "rain=1/2", Row("rain", "GYYB")),
        ("bulls", "rain BYGY", Row("rain", "GYYB")),
        ("jotto", "crane 2", Row("crane", "YYBBB")),
        ("jotto", "crane=5", Row("crane", "YYYYY")),
        ("jotto", "crane GGGGG", Row("crane", "GGGGG")),
        ("colours", "🔴🔴🟢🔵 0 1", Row("rrgb", "YBBB")),
        ("colours", "red red green blue = 20", Row("rrgb", "GGBB")),
        ("colours", "r g b y GYBB", Row("rgby", "GYBB")),
    ],
)
def test_variants_take_counts(name: str, text: str, row: Row) -> None:
    assert read_clues(text, make_rules(name)) == (row,)


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("word", "crane", "Row 1: Write a word and its marks"),
        ("word", "crane 1 2", "Row 1: Write a word and its marks"),
        ("word", "crane BYBBG, moist BYXBG", "Row 2: Write a word and its marks"),
        ("word", "crane BYBB", "5 letters need 5 marks, not 4"),
        ("word", "crane BYBBG, rain BBBB", "Row 2 has 4 letters, but row 1 has 5"),
        ("word", "at BB", "3 to 11 letters, not 2"),
        ("word", "rain BBBB," * (MAX_ROWS + 1), "at most 20"),
        ("word", "a" * (MAX_TEXT + 1), "too long"),
        ("word", "crane " + "⬛" * 300, "too long for one row"),
        ("bulls", "rain 3 2", "counts 5 letters"),
        ("bulls", "rain 3", "rain 1 2"),
        ("jotto", "crane 1 2", "crane 2"),
        ("colours", "rrcc 1 0", "has no C"),
        ("colours", "rrgg 3 2", "counts 5 pegs"),
        ("colours", "rrgg 1 0, rrggb 1 0", "Row 2 has 5 pegs, but row 1 has 4"),
    ],
)
def test_a_bad_clue_is_refused_with_the_reason(name: str, text: str, reason: str) -> None:
    with pytest.raises(Refusal, match=reason):
        read_clues(text, make_rules(name))


@pytest.mark.parametrize("text", ["@everyone BBBBB", "crane <@123>", "[x](y)=**GG**"])
def test_a_refusal_repeats_nothing_that_was_typed(text: str) -> None:
    with pytest.raises(Refusal) as refusal:
        read_clues(text)
    assert not set(str(refusal.value)) & set("@<[*")
