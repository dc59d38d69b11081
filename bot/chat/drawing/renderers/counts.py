"""Drawing the games whose feedback is a count, and is not tied to any one letter."""

from collections.abc import Sequence

from bot.chat.drawing.renderers.letters import GameRenderer, letters_by_label
from bot.chat.drawing.renderers.theme import ThemeRenderer
from bot.chat.drawing.text import labelled
from bot.game.marks import ELSEWHERE, RIGHT, Row
from bot.game.rules import TRIED, Rules
from bot.locales.translation import gettext, ngettext, pgettext


class PegCountRenderer(GameRenderer):
    """Shows two counts, as in `2+1`: the symbols in the right place, and those elsewhere.

    Only the summary has black and white pegs. On a board they would make a row too wide for a
    phone, and a black peg cannot be seen on a dark screen.
    """

    def row(self, row: Row, theme: ThemeRenderer) -> str:
        if theme.text_only:
            return labelled(self.code(row.guess, theme), f"{self.counts_in_words(row.marks)}.")
        return f"{self.guess(row.guess, theme)}\N{EM SPACE}{self.counts(row.marks, theme)}"

    def guess(self, code: str, theme: ThemeRenderer) -> str:
        return "".join(map(theme.tile, code)) if theme.has_tiles else self.code(code, theme)

    def next_row(self, rules: Rules, draft: str, theme: ThemeRenderer) -> str | None:
        return super().next_row(rules, draft, theme) if theme.has_tiles else None

    def counts(self, marks: str, theme: ThemeRenderer) -> str:
        return f"`{marks.count(RIGHT)}+{marks.count(ELSEWHERE)}`"

    def explain_marks(self, marks: str, theme: ThemeRenderer) -> str | None:
        if theme.text_only:
            return None
        # Translators: The first value is a pair of numbers, such as 2+1.
        return gettext(
            "{counts} means {right} in the right place and {elsewhere} elsewhere.",
            counts=self.counts(marks, theme),
            right=marks.count(RIGHT),
            elsewhere=marks.count(ELSEWHERE),
        )

    def counts_in_words(self, marks: str) -> str:
        right, elsewhere = marks.count(RIGHT), marks.count(ELSEWHERE)
        return gettext("{right} right, {elsewhere} elsewhere", right=right, elsewhere=elsewhere)

    def legend(self, theme: ThemeRenderer) -> str:
        return gettext(
            "The first number counts those in the right place. "
            "The second counts those that belong elsewhere."
        )

    def known_letters(self, rules: Rules, rows: Sequence[Row], theme: ThemeRenderer) -> str:
        return letters_by_label(
            rules, rules.known(rows), {TRIED: gettext("Tried:"), None: gettext("Untried:")}
        )


class SharedCountRenderer(PegCountRenderer):
    """Shows one number: how many letters the guess and the secret have in common."""

    def counts(self, marks: str, theme: ThemeRenderer) -> str:
        return f"**{self.counts_in_words(marks)}**"

    def explain_marks(self, marks: str, theme: ThemeRenderer) -> str | None:
        return None

    def counts_in_words(self, marks: str) -> str:
        if RIGHT in marks:
            return pgettext("beside a guess", "found")
        # Translators: This counts the letters that a guess shares with the secret. Keep it short.
        return ngettext("{count} shared", "{count} shared", marks.count(ELSEWHERE))

    def legend(self, theme: ThemeRenderer) -> str:
        return gettext("A repeated letter counts as often as both words hold it.")
