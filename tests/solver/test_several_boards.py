"""Check the solver for Double and Quad against the rules and against brute force."""

from collections import defaultdict
from itertools import permutations
from random import Random

import pytest

import wordlists
from bot.game.marks import Row, mark
from bot.game.several_boards import Double, Quad
from bot.game.word_filter import WordFilter
from bot.solver import Position, advise, fitting, review
from bot.solver.contradictions import NothingFits
from bot.solver.drawn_games import draw_secrets, play_out
from bot.solver.ratings import skill_for
from bot.terminal.word_files import FileLexicon
from wordlists.word_list import ENGLISH_WORDS

SECRET = "crane,moist,pluck,whale"


def after(*guesses: str) -> Position:
    position = Position(Quad())
    for guess in guesses:
        position = position.after(position.rules.move(SECRET, position.rows, guess))
    return position


def fewest_guesses(games: list[str], rows: tuple[Row, ...], words: list[str]) -> int:
    """Return the least total of guesses over these games of Double, by trying every plan."""
    if rows and rows[-1].wins:
        return 0
    totals = []
    for guess in set(words) - {row.guess for row in rows}:
        groups = defaultdict(list)
        for game in games:
            groups[Double().move(game, rows, guess)].append(game)
        rest = sum(fewest_guesses(each, (*rows, row), words) for row, each in groups.items())
        totals.append(len(games) + rest)
    return min(totals)


@pytest.mark.parametrize("seed", range(4))
def test_a_small_game_is_played_as_well_as_it_can_be(seed: int) -> None:
    words = Random(seed).sample([each for each in wordlists.secrets(5) if each[2:4] == "ar"], 5)
    lexicon = FileLexicon(5, tuple(words), frozenset(words))
    games = [",".join(pair) for pair in permutations(words, 2)]
    best = fewest_guesses(games, (), words)
    expected = advise(Position(Double()), lexicon).suggestions[0].expected
    assert expected == pytest.approx(best / len(games))
    assert sum(len(play_out(Double(), game, lexicon)) for game in games) == best


def test_each_open_board_is_counted() -> None:
    fit = fitting(after("moist"), ENGLISH_WORDS)
    counts = [
        sum(mark(word, "moist") == mark(secret, "moist") for word in wordlists.secrets(5))
        for secret in SECRET.split(",")
    ]
    assert fit.by_board == (counts[0], 0, counts[2], counts[3])
    assert fit.count == sum(fit.by_board)


def test_drawn_games_are_won_in_time() -> None:
    for secret in draw_secrets(Quad(), ENGLISH_WORDS, games=4, seed=1):
        game = play_out(Quad(), secret, ENGLISH_WORDS)
        assert set(secret.split(",")) <= set(game)
        assert len(game) <= Quad().limit


def test_a_blocked_word_is_not_advised() -> None:
    position = after("slate")
    best = advise(position, ENGLISH_WORDS).suggestions[0].word
    blocked = Position(Quad(), position.rows, word_filter=WordFilter(blocked=frozenset({best})))
    assert best not in {each.word for each in advise(blocked, ENGLISH_WORDS).suggestions}


def test_the_board_that_nothing_fits_is_named() -> None:
    with pytest.raises(NothingFits, match="Board 2: Row 1 is impossible"):
        fitting(Position(Double(), (Row("crane", "BBBBB,GGGGY"),)), ENGLISH_WORDS)


def test_two_boards_that_show_the_same_word_still_get_advice() -> None:
    position = Position(Double(), (Row("crank", "GGGGB,GGGGB"),))
    lexicon = FileLexicon(5, ("crane", "crank"), frozenset({"crane", "crank"}))
    assert advise(position, lexicon).suggestions[0].word == "crane"


def test_a_review_prefers_the_solvers_own_game() -> None:
    position = after(*play_out(Quad(), SECRET, ENGLISH_WORDS))
    verdicts = review(position, SECRET, ENGLISH_WORDS)
    assert [Row(each.guess, each.marks) for each in verdicts] == list(position.rows)
    assert {each.skill for each in verdicts} == {99}
    assert [each.after for each in verdicts] == [*(each.before for each in verdicts[1:]), 0]
    assert review(after("mamma"), SECRET, ENGLISH_WORDS)[0].skill < 70


def test_a_guess_that_could_reveal_nothing_has_the_least_skill() -> None:
    words = tuple(each for each in wordlists.secrets(5) if not set(each) & set("jumpy"))
    lexicon, secret = FileLexicon(5, words, frozenset([*words, "jumpy"])), "crane,stool"
    played = Position(Double(), (Double().move(secret, (), "jumpy"),))
    (verdict,) = review(played, secret, lexicon)
    assert verdict.skill == skill_for(1.0)
