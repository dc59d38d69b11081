"""Suggest a guess for several boards: shortlist, estimate, and search if the end is near."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from math import prod
from typing import NamedTuple

import numpy as np

from bot.solver.advice import MAX_SUGGESTIONS, Strategy, Suggestion
from bot.solver.allowance import Allowance
from bot.solver.boards import Boards
from bot.solver.boards_endgame import Endgame, OutOfWork
from bot.solver.boards_model import expected_guesses
from bot.solver.codes import CodeArray, IntArray
from bot.solver.feedback import encoder_for
from bot.solver.openings import OpeningCache
from bot.solver.partitions import measure_partitions

MAX_GUESSES = 15_000
"""Only this many guesses are shortlisted from. The familiar words come first."""
SAMPLE = 80
"""The shortlist is judged on at most this many candidates of each board."""
OPENING_SAMPLE = 1000
SHORTLISTED_PROBES = 40
SHORTLISTED_CANDIDATES = 100
MAX_ENDGAME = 600
"""The position is searched if its boards' sizes multiply to no more than this."""
MAX_ENDGAME_WORDS = 50
ENDGAME_PROBES = 8
ENDGAME_GUESSES = 10
ENDGAME_WORK = 30_000


class Rated(NamedTuple):
    word: str
    mean: float
    risk: float | None
    """The fraction of games lost. It is None if the mean is only an estimate."""


_openings = OpeningCache[list[str]]()


def suggest_for_boards(
    boards: Boards, strategy: Strategy = Strategy.BEST
) -> tuple[Suggestion, ...]:
    if not boards.open:
        return ()
    if strategy == Strategy.FREQUENCY:
        nearest = min(boards.open.values(), key=lambda board: len(board.candidates))
        words = nearest.likeliest(MAX_SUGGESTIONS)
        words = [word for word in words if word not in boards.vocabulary.sensitive] or words
        return tuple(Suggestion(word, candidate=True, expected=None) for word in words)
    best, _ = rate(boards)
    return tuple(
        Suggestion(word, boards.is_candidate(word), None if risk is None else mean, risk)
        for word, mean, risk in best[:MAX_SUGGESTIONS]
    )


def rate(
    boards: Boards, played: Sequence[str] = (), work: Allowance | None = None
) -> tuple[list[Rated], list[Rated]]:
    """Return the best guesses, best first, and the played words as rated by the same method."""
    codes, sensitive = boards.vocabulary.codes, boards.vocabulary.sensitive
    known = [codes[each[0]] for each in boards.candidates if len(each) == 1]
    words = list(dict.fromkeys(known)) or _shortlist(boards)
    words = [word for word in words if word not in sensitive] or words
    means = _estimates(boards, [*words, *played])
    words.sort(key=lambda word: means[word])
    rated = {word: Rated(word, mean, None) for word, mean in means.items()}
    sizes = list(map(len, boards.candidates))
    if prod(sizes) <= MAX_ENDGAME and sum(sizes) <= MAX_ENDGAME_WORDS:
        with suppress(OutOfWork):
            rivals = words[:ENDGAME_GUESSES]
            probes = _shortlist(boards) if known and max(sizes) > 2 else words
            rated = _search(boards, [*rivals, *played], probes, work or Allowance(ENDGAME_WORK))
            words = sorted(rivals, key=lambda word: (rated[word].risk, rated[word].mean))
    return [rated[word] for word in words], [rated[word] for word in played]


def _estimates(boards: Boards, words: list[str]) -> dict[str, float]:
    codes, feedback = boards.vocabulary.codes, encoder_for(boards.position.rules)
    guesses = CodeArray.of(words, codes.length)
    tables = []
    for candidates in boards.candidates:
        secrets = codes.subset(candidates)
        if len(secrets) > 4 * len(words):
            tables.append(np.stack([feedback.answers(secrets, word) for word in words], axis=1))
        else:
            tables.append(feedback.table(secrets, guesses))
    return dict(zip(words, expected_guesses(tables, feedback.win).tolist(), strict=True))


def _search(
    boards: Boards, words: list[str], probes: list[str], work: Allowance
) -> dict[str, Rated]:
    codes, feedback = boards.vocabulary.codes, encoder_for(boards.position.rules)
    indices = np.unique(np.concatenate(boards.candidates))
    candidates = list(codes.subset(indices))
    probes = [word for word in probes if word not in candidates][:ENDGAME_PROBES]
    guesses = list(dict.fromkeys([*candidates, *probes, *words]))
    table = feedback.table(codes.subset(indices), CodeArray.of(guesses, codes.length))
    rows = [np.searchsorted(indices, each).tolist() for each in boards.candidates]
    endgame = Endgame(table, rows, feedback.win, work)
    if not endgame.games:
        # The clues give two boards the same word, so only the estimate can advise.
        raise OutOfWork
    left = boards.position.left
    return {word: Rated(word, *endgame.mean_and_risk(guesses.index(word), left)) for word in words}


def _shortlist(boards: Boards) -> list[str]:
    """Return the candidates, and then the other words, that divide the boards most finely."""
    if boards.position.rows:
        return _finest(boards, boards.candidates, SAMPLE)
    solve = partial(_finest, boards, boards.candidates[:1], OPENING_SAMPLE)
    return list(_openings.get(boards.vocabulary, boards.position, solve))


def _finest(boards: Boards, candidates: list[IntArray], sample: int) -> list[str]:
    codes, feedback = boards.vocabulary.codes, encoder_for(boards.position.rules)
    may_win = np.zeros(len(codes), np.bool_)
    may_win[np.concatenate(candidates)] = True
    columns = np.flatnonzero(may_win | (np.arange(len(codes)) < MAX_GUESSES))
    guesses = codes if len(columns) == len(codes) else codes.subset(columns)
    coarseness, chance = np.zeros(len(columns)), np.zeros(len(codes))
    for board in candidates:
        secrets = codes.subset(board[:: -(-len(board) // sample)])
        stats = measure_partitions(feedback.table(secrets, guesses), feedback.answer_count)
        coarseness += np.log1p(2.0 * stats.pairs / len(secrets)) - np.log(1.0 * stats.groups)
        chance[board] += 1 / len(board)
    # A likely win is worth more than a fine division, so no small board's word is left out.
    order = columns[np.argsort(np.round(coarseness - 10 * chance[columns], 9), kind="stable")]
    winners, probes = order[may_win[order]], order[~may_win[order]]
    return [
        *codes.subset(winners[:SHORTLISTED_CANDIDATES]),
        *codes.subset(probes[:SHORTLISTED_PROBES]),
    ]
