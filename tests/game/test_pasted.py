from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game.errors import Refusal
from bot.game.marks import mark
from bot.game.pasted import Result, read_recap, read_result, resembles_result, wordle_on

LATEST = 2000
WIN = "🟩🟩🟩🟩🟩"
GRID = f"⬛🟨⬛⬛⬛\n{WIN}"
PALETTES = [
    "🟩🟨⬛",
    "🟩🟨⬜",
    "🟧🟦⬛",
    "🟧🟦⬜",
    ["🟩\ufe0f", "🟨\ufe0f", "⬛\ufe0f"],
    [":green_square:", ":yellow_square:", ":black_large_square:"],
    [":large_green_square:", ":large_yellow_square:", ":white_large_square:"],
    [":large_orange_square:", ":large_blue_square:", ":black_large_square:"],
    [":orange_square: ", ":blue_square: ", ":white_large_square: "],
]


def pick(draw, *options):
    return draw(st.sampled_from(options))


@st.composite
def pastes(draw):
    result = Result(draw(st.integers(0, LATEST)), draw(st.integers(0, 6)), draw(st.booleans()))
    guesses = [pick(draw, "moist", "react", "crate", "caner") for _ in range(result.won_in or 6)]
    if result.won_in:
        guesses[-1] = "crane"
    number = f"{result.number:,}".replace(",", pick(draw, "", ",", ".", " ", "\xa0", "\u202f", "’"))
    heading = "".join(
        [
            pick(
                draw,
                "Wordle ",
                "wordle  ",
                "WORDLE #",
                "Wordle #",
                "#Wordle ",
                "Wordle: ",
                "Wordle No. ",
                "Wordle - ",
            ),
            number,
            pick(draw, " ", " 🎉 ", " - ", " :tada: ", " – "),
            f"{result.won_in or pick(draw, 'X', 'x')}/6",
            pick(draw, "*", "\\*") * result.hard,
        ]
    )
    squares = dict(zip("GYB", pick(draw, *PALETTES), strict=True))
    form = pick(draw, "{}", "||{}||", "{} {}", "{} ||{}||", "> {}", "{} {} Skill 99/99")
    rows = [
        form.format("".join(squares[kind] for kind in mark("crane", guess)), guess.upper())
        for guess in guesses
    ]
    before = pick(draw, "", "phew!\n", "Got my wordle: ", "<@1> ")
    after = pick(
        draw,
        *(" 🟩🟩🟩 yay", "\nall those 🟨🟨🟨 lol", "\nyesterday was Wordle 1,233 6/6"),
        *("", "\n", " so close", "\n1/2/2026", "\nhttps://example.test/games/wordle/index.html"),
        *("\n\nWordleBot\nSkill 99/99\nLuck 5/99", "\n\nConnections\nPuzzle #1\n🟪🟪🟪🟪"),
    )
    heading = pick(draw, "{}", "**{}**", "||{}||", "__{}__").format(heading)
    text = (
        before
        + heading
        + pick(draw, "\n", "\n\n", "\nso much ⬛⬛⬛ today\n")
        + pick(draw, "\n", "\n\n").join(rows)
        + after
    )
    return text.replace("\n", pick(draw, "\n", "\r\n")), result


@settings(max_examples=300)
@given(pastes())
def test_any_mix_of_forms_reads_the_same(paste):
    text, result = paste
    assert resembles_result(text)
    assert read_result(text, LATEST) == result


@given(
    st.lists(
        st.sampled_from(["Wordle ", "1", ",", "/6", " ", "\n", "*"])
        | st.text(st.characters(max_codepoint=0x1FFFF)),
        max_size=30,
    )
)
def test_text_with_no_solved_grid_is_refused_and_nothing_else_is_raised(parts):
    with pytest.raises(Refusal):
        read_result("".join(parts), LATEST)


def test_text_past_the_limit_is_refused_unread():
    with pytest.raises(Refusal, match="4,000"):
        read_result(f"Wordle 946 2/6\n{GRID}" + " " * 4000, LATEST)


def test_a_grid_pasted_without_line_breaks_is_read():
    assert read_result(f"Wordle 946 2/6 ⬛🟨⬛⬛⬛ {WIN}", LATEST) == Result(946, 2)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f"Wordle 946 7/6\n{GRID}", "impossible"),
        (f"Wordle 946 0/6\n{GRID}", "impossible"),
        (f"Wordle 946 2/8\n{GRID}", "impossible"),
        (f"Wordle 946 3/6\n{GRID}", "disagree"),
        (f"Wordle 946 1/6\n{GRID}", "disagree"),
        ("Wordle 946 1/6\n⬛🟨⬛⬛⬛", "no row is solved"),
        (f"Wordle 946 2/6\n{WIN}\n{WIN}", "disagree"),
        ("Wordle 946 X/6\n" + "⬛🟨⬛⬛⬛\n" * 5 + WIN, "disagree"),
        (f"Wordle 946 2/6\n🟩🟩🟩🟩🟨\n{WIN}", "impossible"),
        (f"Wordle 2,001 2/6\n{GRID}", "isn't out yet"),
        ("Wordle 946 2/6", "no grid"),
        ("Wordle 946 1/6\n🟩🟩🟩🟩🟩🟩", "another game"),
        (f"Wordle 946 2/6\n🟥🟨⬛⬛⬛\n{WIN}", "another game"),
        (f"Word Code 221 2/6\n{GRID}", "another game"),
        (f"Star Wordle 120 2/6\n{GRID}", "another game"),
        (f"**Unlimited Wordle 220 2/6**\n{GRID}", "another game"),
        (f"unlimited wordle 2,000 2/6\n{GRID}", "another game"),
        (f"Harry Potter Wordle 220 2/6\n{GRID}", "another game"),
        (f"Anti-Wordle 123 2/6\n{GRID}", "another game"),
        ("Wordle 946 2/6\n⬛🟨⬛⬛\n🟩🟩🟩🟩", "another game"),
        (f"#Worldle #946 2/6\n{GRID}", "another game"),
        (f"Wordle (ES) #946 2/6\n{GRID}", "another game"),
        (f"Wordle 946 2/6\n{GRID}\nWordle 947 2/6\n{GRID}", "more than one"),
    ],
)
def test_an_invalid_result_is_refused_with_the_reason(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_result(text, LATEST)


@pytest.mark.parametrize(
    "heading",
    [
        "Today's Wordle 220",
        "Today’s Wordle 220",
        "My Wordle 220",
        "lol Wordle 220",
        "Tough Wordle 1,999",
    ],
)
def test_chat_before_the_heading_is_not_the_name_of_another_game(heading):
    assert read_result(f"{heading} 2/6\n{GRID}", LATEST).won_in == 2


def test_a_recap_with_no_winner_is_a_loss_for_each_player():
    recap = read_recap("Nobody got yesterday's Wordle... but today is a new day <@1> @A B <@2> 🌞")
    assert (recap.won_in, recap.unlinked) == ({1: 0, 2: 0}, ("A B",))


FRAGMENTS = [
    *("Wordle ", "Star ", "946 ", "2/6", "X/6: ", "٣", "²", ",", "*", " ", "\n", "@", "<@1>"),
    *(f"<@{'9' * 19}>", "yesterday", "Nobody got yesterday", "9 day streak", ":crown:"),
    *(GRID, WIN, "🟨", ":large_green_square:", f"Wordle 946 2/6\n{GRID}"),
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3), max_size=25).map("".join))
def test_any_text_is_read_as_something_possible_or_is_refused(text):
    with suppress(Refusal):
        result = read_result(text, LATEST)
        assert resembles_result(text)
        assert 0 <= result.number <= LATEST
        assert 0 <= result.won_in <= 6
    with suppress(Refusal):
        recap = read_recap(text)
        assert all(user < 2**63 and 0 <= score <= 6 for user, score in recap.won_in.items())
        assert all(recap.unlinked)


def test_the_first_wordle_is_number_zero():
    assert wordle_on(date(2021, 6, 19)) == 0


def test_a_recap_separates_mentions_from_plain_names():
    recap = read_recap(
        "Here are yesterday’s results:\r\n:crown: 3/6: <@1> @A B <@!2>\r\nX/6: @C <@3>"
    )
    assert recap.won_in == {1: 3, 2: 3, 3: 0}
    assert recap.unlinked == ("A B", "C")
