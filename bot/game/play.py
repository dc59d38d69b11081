"""The state of one game, how a guess changes it, and what a win scores."""

from collections.abc import Container
from dataclasses import dataclass, field, replace

from bot.game import phrases
from bot.game.errors import AlreadyGuessed, GameOver, NotACode, RefusedGuess, Unlisted
from bot.game.hard import Demands
from bot.game.marks import Row
from bot.game.rules import LENGTHS, Lexicon, Rules
from bot.game.word_filter import NO_FILTER, WordFilter

WIN_POINTS = 13
"""A win scores this, minus the number of guesses."""


@dataclass(frozen=True)
class Play:
    rules: Rules
    secret: str = field(repr=False)
    rows: tuple[Row, ...] = field(default=(), repr=False)
    word_filter: WordFilter = NO_FILTER

    @property
    def won(self) -> bool:
        return bool(self.rows) and self.rows[-1].wins

    @property
    def over(self) -> bool:
        return self.won or len(self.rows) >= self.rules.limit

    @property
    def answers(self) -> tuple[str, ...]:
        return self.rules.answers(self.secret, self.rows)

    def guess(self, text: str, lexicon: Lexicon, also_accepted: Container[str] = ()) -> "Play":
        """Return the game after this guess. An invalid guess raises `Refusal` and uses no turn."""
        try:
            return self._guess(text, lexicon, also_accepted)
        except (NotACode, Unlisted) as refusal:
            if self.rules.uses_words:
                refusal.guess = RefusedGuess(text, self.rules.language.code)
            raise

    def _guess(self, text: str, lexicon: Lexicon, also_accepted: Container[str]) -> "Play":
        if self.over:
            raise GameOver("That game is over.")
        winning = self.rules.winning_codes(self.secret, self.rows)
        readings = self.rules.language.readings(self.rules.read(text))
        code = next((each for each in readings if each in winning), None)
        # The secret must still win if it was removed from the word list after the game began.
        if code is None:
            code = self.rules.read_guess(text, lexicon)
            self.word_filter.check(code, lexicon)
            if self.rules.word_list is not None:
                code = self._fitting_reading(code, also_accepted)
            if len(code) != self.rules.length or code not in also_accepted:
                self._check_unlisted(text, code, lexicon)
        if code in [row.guess for row in self.rows]:
            raise AlreadyGuessed(
                "{guess} was already guessed. Try another.", guess=self.rules.upper(code)
            )
        if self.rules.hard:
            Demands.of(self.rows, self.rules.given(self.secret)).check(code, self.rules.language)
        row = self.rules.move(self.secret, self.rows, code)
        return replace(self, rows=(*self.rows, row))

    def _fitting_reading(self, code: str, entries: Container[str]) -> str:
        """A list's entry may be typed with stand-ins, though no dictionary has it."""
        readings = self.rules.language.readings(code)
        fitting = (each for each in readings if len(each) == self.rules.length)
        return next((each for each in fitting if each in entries), code)

    def _check_unlisted(self, text: str, code: str, lexicon: Lexicon) -> None:
        """Check a guess that is not on the server's list. A phrase is checked word by word."""
        rules = self.rules
        if rules.word_list is not None and not self._has_the_shape(text):
            raise NotACode("Those words don't fit this board. Try another guess.")
        if rules.shape and len(code) == rules.length:
            words = phrases.split(rules.shape, code)
            for word in (code, *words):
                self.word_filter.check(word, lexicon)
                if word in lexicon.slurs():
                    raise Unlisted("That word isn't allowed here. Try another.")
            if all(_may_be_a_word(word, lexicon) for word in words):
                return
        rules.check(code, lexicon)

    def _has_the_shape(self, text: str) -> bool:
        """Whether the text is one word, or is divided as the board is. Anything else is chat."""
        language = self.rules.language
        try:
            language.read_word(text)
        except NotACode:
            words = phrases.words_of(text, language)
            typed = [sum(map(str.isalpha, word)) for word in words]
            return typed == phrases.word_lengths(self.rules.shape)
        return True


def _may_be_a_word(word: str, lexicon: Lexicon) -> bool:
    """No dictionary has the shortest words, such as `la`, and most have none of the longest."""
    accepted = lexicon.guesses(len(word)) if len(word) >= min(LENGTHS) else ()
    return not accepted or word in accepted


def points(won_in: int) -> int:
    """Score an unassisted game. A win scores `WIN_POINTS` minus its guesses, and at least 1.

    `won_in` is 0 for a loss, which scores nothing.
    """
    return max(1, WIN_POINTS - won_in) if won_in else 0
