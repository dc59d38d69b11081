"""Positions that other solvers have got wrong, and what a player is told about them."""

from dataclasses import replace

import pytest

from bot.game.clues import read_clues
from bot.game.errors import Refusal
from bot.game.family import make_rules
from bot.game.hard import Demands
from bot.game.rules import Rules
from bot.solver import Position, Strategy, advise, fitting
from bot.solver.contradictions import Contradiction
from bot.terminal.word_files import FileLexicon
from wordlists.word_list import ENGLISH_WORDS

FIVE = Rules(length=5, limit=6)


def position(clues: str, rules: Rules = FIVE) -> Position:
    return Position(rules, read_clues(clues, rules))


def lexicon(secrets: str, others: str = "") -> FileLexicon:
    listed = tuple(secrets.split())
    return FileLexicon(len(listed[0]), listed, frozenset([*listed, *others.split()]))


def test_a_grey_repeat_does_not_rule_its_letter_out() -> None:
    assert "essay" in fitting(position("sease YYYYB"), ENGLISH_WORDS).likeliest


@pytest.mark.parametrize("strategy", Strategy)
def test_two_rows_lead_to_humor(strategy: Strategy) -> None:
    advice = advise(position("house GYYBB, ready YBBBB"), ENGLISH_WORDS, strategy)
    assert advice.suggestions[0].word == "humor"


@pytest.mark.parametrize("strategy", Strategy)
def test_hard_mode_never_suggests_a_word_with_too_few_cs(strategy: Strategy) -> None:
    board = position("crane GBYBB, cacti GGYYB", replace(FIVE, hard=True))
    words = lexicon("catch catcx catcz", "caput chuzx")
    suggested = [each.word for each in advise(board, words, strategy).suggestions]
    assert suggested
    assert "caput" not in suggested
    for word in suggested:
        Demands.of(board.rows).check(word)


def test_clues_that_no_secret_fits_widen_to_all_accepted_words() -> None:
    fit = fitting(position("crane GGGBB"), lexicon("crane moist", "crawl crabs"))
    assert fit.widened
    assert (fit.count, set(fit.likeliest), fit.others) == (2, {"crawl", "crabs"}, ())


def test_other_accepted_words_are_listed_apart_unless_any_word_may_be_the_secret() -> None:
    board, words = position("crane GGGBB"), lexicon("crazy", "crabs crass")
    fit = fitting(board, words)
    assert (fit.count, fit.others_count, fit.widened) == (1, 2, False)
    fit = fitting(replace(board, any_word=True), words)
    assert (fit.count, fit.likeliest[0], fit.others_count) == (3, "crazy", 0)


@pytest.mark.parametrize(
    ("name", "clues", "rows"),
    [
        ("word", "crane GBBBB, moist BBBBB, cloud BBBBB", (1, 3)),
        ("word", "moist BBBBB, crane GGGGY", (2,)),
        ("word", "speed BBBYB", (1,)),
        ("word", "abcde YYBBB, zzzzz BBBBB, fghij YYBBB, klmno YYBBB", (1, 3, 4)),
        ("jotto", "moist 1, least 2, bumpy 1, stale 3", (2, 4)),
        ("bulls", "rain 0 0, milk 0 1, rani 1 0", (1, 3)),
        ("colours", "rroo 0 0, yygg 0 0, bbpp 0 0", (1, 2, 3)),
    ],
)
def test_contradictions_name_only_the_rows_that_conflict(
    name: str, clues: str, rows: tuple[int, ...]
) -> None:
    rules = FIVE if name == "word" else make_rules(name)
    with pytest.raises(Contradiction, match=rf"Rows? .*{rows[-1]} ") as refusal:
        fitting(position(clues, rules), ENGLISH_WORDS)
    assert refusal.value.rows == rows


def test_a_row_can_contradict_the_given_letter() -> None:
    board = replace(position("crane BBBBB", make_rules("lingo")), given="c")
    with pytest.raises(Contradiction, match=r"Row 1 .* starts with C"):
        fitting(board, ENGLISH_WORDS)


def test_consistent_clues_that_fit_no_word_are_explained() -> None:
    with pytest.raises(Refusal, match="No accepted word fits"):
        fitting(position("qxzjv GGGGB"), ENGLISH_WORDS)


def test_a_slur_is_not_suggested_however_well_it_splits() -> None:
    class Censored(FileLexicon):
        def slurs(self) -> frozenset[str]:
            return frozenset({"bchm"})

    words = lexicon("bats cats hats mats", "bchm")
    assert advise(Position(Rules()), words).suggestions[0].word == "bchm"
    censored = Censored(4, words.listed, words.accepted)
    assert "bchm" not in [each.word for each in advise(Position(Rules()), censored).suggestions]


def test_the_last_guess_is_always_a_word_that_could_win() -> None:
    words = lexicon("bats cats hats mats", "bchm")
    advice = advise(Position(Rules(limit=1)), words)
    assert [(each.candidate, each.risk) for each in advice.suggestions] == [(True, 0.75)] * 4


def test_a_won_game_needs_no_suggestion() -> None:
    assert advise(position("crane GGGGG"), ENGLISH_WORDS).suggestions == ()


def test_an_answer_does_not_depend_on_what_was_asked_before() -> None:
    board = position("crane BYBBG")
    first = advise(board, ENGLISH_WORDS)
    advise(position("crane BYBBG, shout BBYBB"), ENGLISH_WORDS)
    assert advise(board, ENGLISH_WORDS) == first


def test_the_largest_colour_game_is_sampled_alike_each_time() -> None:
    rules = make_rules("colours", length=6, colours=8, blanks=True)
    board = position("rrooyy 1 1", rules)
    advice = advise(board, ENGLISH_WORDS)
    assert advice.fit.count > 3000
    assert [each.expected for each in advice.suggestions] == [None] * 5
    assert advise(board, ENGLISH_WORDS) == advice


def test_hard_mode_counts_a_letter_that_was_revealed_three_times() -> None:
    with pytest.raises(Refusal, match="must use 3 Es"):
        Demands.of(read_clues("eeexyzw YYYBBBB")).check("baleful")
