"""The rules of Word Code itself, which are also the base class of every variant."""

from collections.abc import Collection, Iterable, Sequence, Set
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, NamedTuple, NoReturn, Protocol

from bot.game.draw import Choose, fresh
from bot.game.errors import BadOption, NextStep, NotACode, Unlisted, WrongLength
from bot.game.language import ENGLISH, Language
from bot.game.list_entry import MAX_LETTERS, MIN_LETTERS, letters_of
from bot.game.marks import ABSENT, ELSEWHERE, RIGHT, Row, mark
from bot.game.messages import N_, Message, Plural
from bot.game.typed import MAX_TYPED, fold

LENGTHS = (3, 4, 5, 6)
"""The lengths that every language has words of."""
ALL_LENGTHS = tuple(range(3, 12))
LIMITS = (6, 8, 10, 12)
MAX_LIMIT = 20
"""No variant may allow more guesses than this, because a board has no room for more rows."""
TRIED = "?"
"""The mark for a played letter in a variant whose feedback is only a count."""


class Lexicon(Protocol):
    """The words of one language, such as a `wordlists.word_list.WordList`.

    A subclass must supply the guesses, secrets and slurs. Its other lists are empty by default.
    """

    def guesses(self, length: int) -> Set[str]:
        """Return every word of this length that is accepted as a guess."""

    def secrets(self, length: int) -> tuple[str, ...]:
        """Return the familiar words from which the bot chooses secrets, in alphabetical order."""

    def slurs(self) -> frozenset[str]:
        """Return the words that are refused everywhere."""

    def everyday(self) -> frozenset[str]:
        """Return the guesses that are never secrets but that most people know, such as plurals."""
        return frozenset()

    def sensitive(self) -> frozenset[str]:
        """Return the valid guesses that double as slurs, which the solver avoids advising."""
        return frozenset()

    def profanity(self) -> frozenset[str]:
        """Return the words that are obscene in nearly every use, which no clue may have."""
        return frozenset()

    def rude(self) -> frozenset[str]:
        """Return the milder or ambiguous words that a family-friendly server refuses as well."""
        return frozenset()

    def mature(self) -> frozenset[str]:
        """Return the secrets about drink, drugs or violence, which family-friendly play skips."""
        return frozenset()

    def spelling(self, word: str) -> str:
        """Return a word as a dictionary spells it, such as `árbol` for `arbol`."""
        return word

    def meaning(self, word: str) -> str | None:
        """Return a one-line definition of a secret, if there is one."""
        return None


class ListChoice(NamedTuple):
    """One of a server's own word lists."""

    id: int
    version: int
    any_length: bool
    """Whether each game takes the length of whichever word is drawn."""


@dataclass(frozen=True)
class Rules:
    """Rules say which codes are valid and what feedback a guess gets.

    A variant subclasses this and overrides what differs. The fields are stored by name with each
    puzzle, so renaming one would break stored games.
    """

    name: ClassVar[str] = "word"
    title: ClassVar[str] = N_("Word Code")
    noun: ClassVar[str] = "word"
    unit: ClassVar[str] = "letters"
    lengths: ClassVar[tuple[int, ...]] = ALL_LENGTHS
    positional: ClassVar[bool] = True
    """Whether each mark refers to the letter at the same place. If not, only counts are shown."""
    boards: ClassVar[int] = 1
    """How many secrets must be found."""
    why_not_settable: ClassVar[str | None] = None
    """Why a player or a server's list cannot supply the secret, or None if they can."""
    has_par: ClassVar[bool] = True
    has_luck: ClassVar[bool] = True
    """Whether the secret is chosen by chance, so that a review can rate luck."""
    uses_words: ClassVar[bool] = True
    """Whether the codes come from a word list, and so have a language."""
    ranked: ClassVar[bool] = True
    """Whether games count on leaderboards."""

    length: int = 4
    limit: int = 10
    hard: bool = False
    language: Language = field(default=ENGLISH, kw_only=True, repr=False)

    word_list: ListChoice | None = field(default=None, kw_only=True, repr=False)
    custom: bool = field(default=False, kw_only=True, repr=False)
    """Whether a player set the secret, and was free to choose one that is in no list."""
    shape: str = field(default="", kw_only=True, repr=False)
    """Where a list's entry has spaces, hyphens or apostrophes, as `bot.game.phrases` writes it."""

    @property
    def has_own_words(self) -> bool:
        """Whether the secret may be missing from the language's dictionary."""
        return self.custom or self.word_list is not None

    @property
    def is_phrase_or_long(self) -> bool:
        """Whether the secret is of a kind that no dictionary has, so that the solver is no help."""
        return bool(self.shape) or self.length > max(ALL_LENGTHS)

    @property
    def allowed_lengths(self) -> tuple[int, ...]:
        """Only English has a dictionary of the longer words, and only a list has the longest."""
        if self.word_list is not None and self.positional and self.lengths == ALL_LENGTHS:
            return tuple(range(MIN_LETTERS, MAX_LETTERS + 1))
        if self.language.is_english or self.has_own_words:
            return self.lengths
        return tuple(each for each in self.lengths if each in LENGTHS)

    def options(self) -> dict[str, Any]:
        """Return the fields as plain data. A keyword-only field at its default is left out."""
        values = {
            each.name: getattr(self, each.name)
            for each in fields(self)
            if not each.kw_only or getattr(self, each.name) != each.default
        }
        return values | ({"language": self.language.code} if "language" in values else {})

    def validate(self) -> None:
        if self.length not in (*self.lengths, *self.allowed_lengths):
            self._refuse_length()
        if self.length not in self.allowed_lengths:
            low, high = min(self.allowed_lengths), max(self.allowed_lengths)
            if low == high:
                raise BadOption(
                    Plural(
                        "In {language}, words have {count} letter.",
                        "In {language}, words have {count} letters.",
                        low,
                        language=self.language,
                    )
                )
            raise BadOption(
                Plural(
                    "In {language}, words have {low} to {count} letter.",
                    "In {language}, words have {low} to {count} letters.",
                    high,
                    language=self.language,
                    low=low,
                )
            )
        if self.has_own_words:
            self.check_settable()
        if self.has_own_words and not self.uses_words:
            raise BadOption(
                "{game} is played without words, so it can't use your own.",
                game=Message(self.title),
            )
        if not (self.uses_words or self.language.is_english):
            raise BadOption(
                "{game} is played without words, so it has no language.", game=Message(self.title)
            )
        if self.hard and not self.positional:
            if self.uses_words:
                raise BadOption(
                    "{game} has no hard mode: its feedback is only a count, so it doesn't show "
                    "which letters you would have to reuse.",
                    game=Message(self.title),
                )
            raise BadOption(
                "{game} has no hard mode: its feedback is only a count, so it doesn't show which "
                "pegs you would have to reuse.",
                game=Message(self.title),
            )

    def _refuse_length(self) -> NoReturn:
        game = Message(self.title)
        low, high = min(self.allowed_lengths), max(self.allowed_lengths)
        if not self.uses_words:
            raise BadOption(
                Plural(
                    "{game} is played with {low} to {count} peg.",
                    "{game} is played with {low} to {count} pegs.",
                    high,
                    low=low,
                    game=game,
                )
            )
        if low == high:
            raise BadOption(
                Plural(
                    "{game} is played with {count} letter.",
                    "{game} is played with {count} letters.",
                    low,
                    game=game,
                )
            )
        raise BadOption(
            Plural(
                "{game} is played with {low} to {count} letter.",
                "{game} is played with {low} to {count} letters.",
                high,
                low=low,
                game=game,
            )
        )

    def check_settable(self) -> None:
        if self.why_not_settable is not None:
            raise BadOption(self.why_not_settable, next_step=NextStep.RACE_A_FRIEND)

    def sizes(self) -> str:
        """Describe the allowed lengths, for example "3 to 6 letters"."""
        low, high = min(self.allowed_lengths), max(self.allowed_lengths)
        return f"{low} {self.unit}" if low == high else f"{low} to {high} {self.unit}"

    @property
    def alphabet(self) -> str:
        return self.language.alphabet

    def guesses(self, lexicon: Lexicon) -> Collection[str]:
        """Return every code that is accepted as a guess."""
        return lexicon.guesses(self.length)

    def secrets(self, lexicon: Lexicon) -> Sequence[str]:
        """Return the codes from which the bot chooses a secret."""
        return lexicon.secrets(self.length)

    def read(self, text: str) -> str:
        """Convert typed text to a code. Use `check` to find out whether the code is valid."""
        try:
            return self.language.read_word(text)
        except NotACode:
            if self.word_list is None:
                raise
            return self._read_phrase(text)

    def unreadable(self) -> NotACode:
        """Return the refusal that says which characters a guess is made of."""
        return self.language.unreadable()

    def _read_phrase(self, text: str) -> str:
        """Several words of the wrong length are no code at all, because they may be chat."""
        is_short = len(text) <= MAX_TYPED
        code = self.language.read_word(letters_of(text, self.language) if is_short else text)
        if all(len(each) != self.length for each in self.language.readings(code)):
            raise NotACode(
                Plural(
                    "This game takes {count} letter, not {found}.",
                    "This game takes {count} letters, not {found}.",
                    self.length,
                    found=len(code),
                )
            )
        return code

    def read_guess(self, text: str, lexicon: Lexicon) -> str:
        """Like `read`, but GRUESSE becomes GRÜẞE if only that has the right length."""
        code = self.read(text)
        if len(code) == self.length:
            return code
        fitting = (each for each in self.language.readings(code) if len(each) == self.length)
        return next((each for each in fitting if each in self.guesses(lexicon)), code)

    def upper(self, code: str) -> str:
        return self.language.upper(code)

    def is_bare_guess(self, text: str, lexicon: Lexicon) -> bool:
        """Return whether a chat message is one code of the right length, and nothing else."""
        try:
            return self.is_unpunctuated(text) and len(self.read_guess(text, lexicon)) == self.length
        except NotACode:
            return False

    def is_unpunctuated(self, text: str) -> bool:
        return fold(text).isalpha()

    def check(self, code: str, lexicon: Lexicon) -> None:
        """Raise a `Refusal` that names the cause if the code is not a valid guess."""
        if code in lexicon.slurs():
            raise Unlisted("That word isn't allowed here. Try another.")
        self.check_length(code)
        # If the language has no dictionary of this length, nothing can say that a word is wrong.
        if (accepted := self.guesses(lexicon)) and code not in accepted:
            raise Unlisted(
                "{guess} isn't in the word list. Try another word.", guess=self.upper(code)
            )

    def check_length(self, code: str) -> None:
        if len(code) != self.length:
            if self.uses_words:
                raise WrongLength(
                    Plural(
                        "This game takes {count} letter, not {found}.",
                        "This game takes {count} letters, not {found}.",
                        self.length,
                        found=len(code),
                    )
                )
            raise WrongLength(
                Plural(
                    "This game takes {count} peg, not {found}.",
                    "This game takes {count} pegs, not {found}.",
                    self.length,
                    found=len(code),
                )
            )

    def reveal(self, marks: str) -> str:
        """Convert the full marks to those that the player is shown. Only a win may be all G."""
        return marks

    def feedback(self, secret: str, guess: str) -> str:
        return self.reveal(mark(secret, guess))

    def draw_secret(self, pool: Sequence[str], recent: Collection[str], choose: Choose) -> str:
        """Return what a new puzzle stores as its secret. Only these rules need understand it."""
        return fresh(pool, recent, choose)

    def move(self, secret: str, rows: Sequence[Row], guess: str) -> Row:
        """Mark a valid guess, after these rows."""
        return Row(guess, self.feedback(secret, guess))

    def winning_codes(self, secret: str, rows: Sequence[Row]) -> Sequence[str]:
        """Return the codes that could be right. They stay valid if the word list drops them."""
        return (secret,)

    def answers(self, secret: str, rows: Sequence[Row]) -> tuple[str, ...]:
        """Return the code to reveal for each board, if the game ends after these rows."""
        return (secret,)

    def rows_by_board(self, rows: Sequence[Row]) -> tuple[tuple[Row, ...], ...]:
        """Return the rows of each board, up to the one that solves it."""
        return (tuple(rows),)

    def count_fitting(self, secret: str, rows: Sequence[Row]) -> int | None:
        """Return how many codes still fit, if these rules tell the player."""
        return None

    def given(self, secret: str) -> str:
        """Return the first letters of the secret, if the player sees any before guessing."""
        return ""

    def known(self, rows: Iterable[Row]) -> dict[str, str]:
        """Return the best mark that each played letter has earned, or TRIED if that is hidden."""
        played = [pair for row in rows for pair in zip(row.guess, row.marks, strict=True)]
        if not self.positional:
            return {letter: TRIED for letter, _ in played}
        worst_first = (ABSENT, ELSEWHERE, RIGHT)
        # A letter's better marks come later, so they replace its worse ones.
        return dict(sorted(played, key=lambda pair: worst_first.index(pair[1])))
