"""A review rates each guess for skill and luck, and par is the solver's own number of guesses."""

from bot.game.family import make_rules
from bot.game.marks import Row
from bot.game.rules import Rules
from bot.solver import Position, fitting, review
from bot.solver.allowance import Allowance
from bot.solver.reviews import REVIEW_ALLOWANCE
from bot.solver.self_play import solver_guesses
from bot.terminal.word_files import FileLexicon
from wordlists.word_list import ENGLISH_WORDS

SECRETS = ("bats", "cats", "hats", "mats")
WORDS = FileLexicon(4, SECRETS, frozenset([*SECRETS, "bchm", "bchz", "oats", "zzzz"]))
FOUR = Rules()


def par(position, secret, lexicon):
    return len(list(solver_guesses(position, secret, lexicon)))


def game(secret: str, guesses: str, rules: Rules = FOUR, any_word: bool = False) -> Position:
    rows = tuple(Row(guess, rules.feedback(secret, guess)) for guess in guesses.split())
    return Position(rules, rows, any_word=any_word)


def test_a_guess_that_ties_the_pick_gets_top_skill() -> None:
    first, second = review(game("mats", "bchz mats"), "mats", WORDS)
    assert (first.pick, first.skill, first.before, first.after) == ("bchm", 99, 4, 1)
    assert (second.pick, second.skill, second.luck) == ("mats", 99, 50)


def test_a_lucky_guess_gets_the_same_skill_as_an_unlucky_one() -> None:
    (hit,) = review(game("bats", "bats"), "bats", WORDS)
    (miss,) = review(game("cats", "bats"), "cats", WORDS)
    assert hit.skill == miss.skill == 49  # A mean of 2.5 guesses, against the best mean of 2.
    assert (hit.luck, miss.luck) == (87, 37)


def test_a_wasted_guess_gets_no_skill() -> None:
    assert review(game("bats", "zzzz"), "bats", WORDS)[0].skill == 0


def test_only_a_candidate_is_a_good_last_guess() -> None:
    last = Rules(limit=1)
    assert review(game("bats", "mats", last), "bats", WORDS)[0].skill == 99
    assert review(game("bats", "bchm", last), "bats", WORDS)[0].skill == 0


def test_words_that_have_left_the_lists_are_still_reviewed() -> None:
    verdicts = review(game("rats", "prqv rats"), "rats", WORDS)
    assert [(each.before, each.after) for each in verdicts] == [(5, 1), (1, 1)]
    assert par(Position(FOUR), "rats", WORDS) <= 3


def test_a_challenge_counts_every_accepted_word() -> None:
    assert review(game("oats", "oats", any_word=True), "oats", WORDS)[0].before == 8


def test_openers_are_rated_even_when_the_board_is_too_large_to_search() -> None:
    five = Rules(length=5, limit=6)
    (good,), (poor,) = (
        review(game("humor", opener, five), "humor", ENGLISH_WORDS) for opener in ("slate", "fuzzy")
    )
    assert good.skill > 90 > 50 > poor.skill


def test_lingo_is_judged_with_its_first_letter_known() -> None:
    board = game("zebra", "zebra", make_rules("lingo"))
    assert review(board, "zebra", ENGLISH_WORDS)[0].before < 20
    assert par(board, "zebra", ENGLISH_WORDS) <= 2


def test_par_ignores_the_rows_played_and_may_pass_the_limit() -> None:
    assert par(game("mats", "bats cats hats"), "mats", WORDS) == 2
    assert max(par(Position(Rules(limit=1)), secret, WORDS) for secret in SECRETS) == 4


def test_a_long_review_does_bounded_work_and_still_counts_exactly(monkeypatch) -> None:
    spent = []
    spend = Allowance.spend
    monkeypatch.setattr(
        Allowance, "spend", lambda self, work: spent.append(work) or spend(self, work)
    )
    rules = make_rules("colours", length=6, colours=8, blanks=True, limit=20)
    guesses = [peg * 6 for peg in "roygncxbp"] + [peg * 5 + "x" for peg in "roygbp"]
    guesses += [peg * 5 + "c" for peg in "roygb"]
    position = game("roygbp", " ".join(guesses), rules)
    verdicts = review(position, "roygbp", ENGLISH_WORDS)
    assert sum(spent) < 3 * REVIEW_ALLOWANCE
    assert verdicts[-1].after == fitting(position, ENGLISH_WORDS).count


def test_rows_are_still_rated_once_the_allowance_is_used_up(monkeypatch) -> None:
    monkeypatch.setattr("bot.solver.reviews.REVIEW_ALLOWANCE", 0)
    verdicts = review(game("mats", "zzzz zzzz bats"), "mats", WORDS)
    assert [(each.pick, each.skill) for each in verdicts[1:]] == [("bchm", 0), ("bchm", 49)]
