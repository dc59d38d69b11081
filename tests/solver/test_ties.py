"""Among equally good guesses, the solver prefers one that may win, and then a familiar one."""

from random import Random

import pytest

import wordlists
from bot.game.marks import Row
from bot.game.rules import Rules
from bot.solver import Position, advise
from bot.solver.candidates import FilteredPosition
from bot.solver.search import Search
from bot.solver.search_space import SearchSpace
from bot.solver.vocabulary import vocabulary_for
from bot.terminal.word_files import FileLexicon


def small_game(seed, limit, any_word):
    random = Random(seed)
    words = random.sample(sorted(each for each in wordlists.guesses(4) if "a" in each), 120)
    lexicon = FileLexicon(4, tuple(words[:40]), frozenset(words))
    rules = Rules(limit=limit)
    row = Row("quiz", rules.feedback(words[0], "quiz"))
    return Position(rules, (row,), any_word=any_word), lexicon


@pytest.mark.parametrize(("limit", "any_word"), [(10, False), (3, False), (2, True)])
def test_no_equally_good_guess_is_likelier_to_win_or_more_familiar(limit, any_word):
    # In the games with the last three seeds, the passes alone miss the guess that wins the tie.
    for seed in (0, 1, 84, 128, 136):
        position, lexicon = small_game(seed, limit, any_word)
        filtered = FilteredPosition.of(position, vocabulary_for(position.rules, lexicon))
        space = SearchSpace.of(filtered)
        ranks = {
            word: (
                Search(space).cost(word),
                not filtered.is_candidate(word),
                word not in lexicon.secrets(4),
            )
            for word in space.guesses
        }
        assert ranks[advise(position, lexicon).suggestions[0].word] == min(ranks.values()), seed
