"""Double and Quad, in which each guess is played on several boards at once."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from bot.game.draw import Choose, fresh
from bot.game.errors import BadOption
from bot.game.marks import BETWEEN_BOARDS, SOLVED, Row, mark
from bot.game.messages import N_, Message, Plural
from bot.game.rules import Rules


@dataclass(frozen=True)
class SeveralBoards(Rules):
    """The stored secret is each board's word, with commas between them."""

    lengths = (5,)
    ranked = False
    has_par = False
    why_not_settable = N_("Double and Quad have several secrets, and I choose them all myself.")

    length: int = 5

    def validate(self) -> None:
        if self.hard:
            raise BadOption(
                "{game} has no hard mode: no guess could reuse every board's letters.",
                game=Message(self.title),
            )
        if self.limit != type(self).limit:
            raise BadOption(
                Plural(
                    "{game} always has {count} guess.",
                    "{game} always has {count} guesses.",
                    type(self).limit,
                    game=Message(self.title),
                )
            )
        super().validate()

    def draw_secret(self, pool: Sequence[str], recent: Collection[str], choose: Choose) -> str:
        words: list[str] = []
        for _ in range(self.boards):
            words.append(fresh([each for each in pool if each not in words], recent, choose))
        return BETWEEN_BOARDS.join(words)

    def move(self, secret: str, rows: Sequence[Row], guess: str) -> Row:
        played = {row.guess for row in rows}
        words = self.answers(secret, rows)
        marks = (SOLVED if word in played else mark(word, guess) for word in words)
        return Row(guess, BETWEEN_BOARDS.join(marks))

    def winning_codes(self, secret: str, rows: Sequence[Row]) -> Sequence[str]:
        return self.answers(secret, rows)

    def answers(self, secret: str, rows: Sequence[Row]) -> tuple[str, ...]:
        return tuple(secret.split(BETWEEN_BOARDS))

    def rows_by_board(self, rows: Sequence[Row]) -> tuple[tuple[Row, ...], ...]:
        split = [(row.guess, row.marks.split(BETWEEN_BOARDS)) for row in rows]
        return tuple(
            tuple(Row(guess, marks[board]) for guess, marks in split if marks[board] != SOLVED)
            for board in range(self.boards)
        )


@dataclass(frozen=True)
class Double(SeveralBoards):
    name = "double"
    title = N_("Double")
    boards = 2

    limit: int = 7


@dataclass(frozen=True)
class Quad(SeveralBoards):
    name = "quad"
    title = N_("Quad")
    boards = 4

    limit: int = 9
