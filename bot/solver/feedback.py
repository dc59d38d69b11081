"""Compute the feedback for many secrets and guesses at once.

An answer is a number that stands for what the player is shown. Where the rules show the full marks,
it is their own number (see `mark_numbers`). The variants that show only counts have short codes, so
a table built from `Rules.reveal` converts their full marks to answers.
"""

from collections import defaultdict
from functools import lru_cache
from itertools import chain

import numpy as np

from bot.game.marks import ELSEWHERE, RIGHT, Row
from bot.game.rules import Rules
from bot.solver.codes import BoolArray, CodeArray, IntArray, place_masks
from bot.solver.mark_numbers import (
    are_marks,
    contributions_by_guess_mask,
    contributions_by_secret_mask,
    decode,
    encode,
    number_type,
)

MAX_SHORT_LENGTH = 6
"""Longer words are handled in ways that take less memory."""
NO_ANSWER = -1


class FeedbackEncoder:
    """Computes answers under rules that show the full marks."""

    def __init__(self, rules: Rules) -> None:
        self._length = rules.length
        self._marks_type = self._answer_type = number_type(rules.length)
        self.long_words = rules.length > MAX_SHORT_LENGTH
        self.answer_count: int = 3**rules.length
        """Every answer is less than this."""
        self.win = encode(RIGHT * rules.length)
        """The answer to a correct guess. It is the highest answer under any rules."""

    def marks_of(self, answer: int) -> str:
        """Return the marks that the player is shown for this answer."""
        return decode(answer, self._length)

    def answer_of(self, marks: str) -> int:
        """Return the answer that is shown as these marks, or NO_ANSWER."""
        return encode(marks) if are_marks(marks, self._length) else NO_ANSWER

    def answers(self, secrets: CodeArray, guess: str) -> IntArray:
        """Return the answer that each secret gives to one guess."""
        marks = np.zeros(len(secrets), self._marks_type)
        for letter, mask in place_masks(guess).items():
            contributions = contributions_by_secret_mask(mask, self._length)
            marks += contributions.take(secrets.place_mask(letter))
        return self._revealed(marks)

    def fits(self, secrets: CodeArray, row: Row) -> BoolArray:
        """Return, for each secret, whether it would have produced exactly this row."""
        return np.equal(self.answers(secrets, row.guess), self.answer_of(row.marks))

    def table(self, secrets: CodeArray, guesses: CodeArray) -> IntArray:
        """Return a table of answers, with a row for each secret and a column for each guess."""
        if self.long_words:
            return self._marks_by_contribution(secrets, guesses)
        contributions = {
            part: self._summand(self._cached_contribution(guesses, *part))
            for part in set(chain(*secrets.spellings))
        }
        table = np.empty((len(secrets), len(guesses)), self._answer_type)
        for row, (first, *others) in zip(table, secrets.spellings, strict=True):
            row[:] = contributions[first]
            for other in others:
                row += contributions[other]
        return table

    def _marks_by_contribution(self, secrets: CodeArray, guesses: CodeArray) -> IntArray:
        """Add each contribution to every row that needs it, so that only one is held at a time.

        Long words have so many different contributions that together they outweigh the table.
        """
        table = np.zeros((len(secrets), len(guesses)), self._marks_type)
        rows_with = defaultdict(list)
        for row, spelling in zip(table, secrets.spellings, strict=True):
            for part in spelling:
                rows_with[part].append(row)
        for part, rows in rows_with.items():
            contribution = self._contribution(guesses, *part)
            for row in rows:
                row += contribution
        return table

    def _cached_contribution(self, guesses: CodeArray, letter: str, mask: int) -> IntArray:
        contribution = guesses.contributions.get((letter, mask))
        if contribution is None:
            contribution = self._contribution(guesses, letter, mask)
            # Repeated letters are not cached. They are rare, and caching them would take several
            # times as much memory.
            if mask.bit_count() <= 1:
                guesses.contributions[letter, mask] = contribution
        return contribution

    def _contribution(self, guesses: CodeArray, letter: str, mask: int) -> IntArray:
        return contributions_by_guess_mask(mask, self._length).take(guesses.place_mask(letter))

    def _revealed(self, marks: IntArray) -> IntArray:
        return marks

    def _summand(self, contribution: IntArray) -> IntArray:
        """Return a letter's contribution in the form in which `table` adds it up."""
        return contribution


class _CountEncoder(FeedbackEncoder):
    """Computes answers under rules that show only counts."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        full_marks = [decode(number, rules.length) for number in range(3**rules.length)]
        revealed = [rules.reveal(marks) for marks in full_marks]
        self._shown_marks = list(dict.fromkeys(revealed))
        self._answers = {marks: answer for answer, marks in enumerate(self._shown_marks)}
        self.answer_count = len(self._shown_marks)
        self.win = self._answers[RIGHT * rules.length]
        self._answer_type = np.min_scalar_type(self.answer_count - 1)
        self._reveal = np.array([self._answers[marks] for marks in revealed], self._answer_type)
        # A tally holds both counts in one byte. Tallies add up over letters as full marks do, and
        # translating bytes is several times faster than looking up the answers to full marks.
        tallies = [m.count(RIGHT) * (rules.length + 1) + m.count(ELSEWHERE) for m in full_marks]
        self._tallies = np.array(tallies, np.uint8)
        answers_by_tally = np.zeros(256, np.uint8)
        answers_by_tally[self._tallies] = self._reveal
        self._answers_by_tally = answers_by_tally.tobytes()
        self._tallies_suffice = np.array_equal(answers_by_tally[self._tallies], self._reveal)

    def table(self, secrets: CodeArray, guesses: CodeArray) -> IntArray:
        if self.long_words or not self._tallies_suffice:
            return self._revealed(self._marks_by_contribution(secrets, guesses))
        table = super().table(secrets, guesses)
        for row in table:
            row[:] = np.frombuffer(row.tobytes().translate(self._answers_by_tally), np.uint8)
        return table

    def marks_of(self, answer: int) -> str:
        return self._shown_marks[answer]

    def answer_of(self, marks: str) -> int:
        return self._answers.get(marks, NO_ANSWER)

    def _revealed(self, marks: IntArray) -> IntArray:
        return self._reveal.take(marks)

    def _summand(self, contribution: IntArray) -> IntArray:
        return self._tallies.take(contribution)


@lru_cache(maxsize=32)
def encoder_for(rules: Rules) -> FeedbackEncoder:
    return FeedbackEncoder(rules) if rules.positional else _CountEncoder(rules)
