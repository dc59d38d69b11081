"""Drawing Code Breaker. The high-contrast theme adds letters, and the text theme names."""

from collections.abc import Sequence
from itertools import cycle, islice

from bot.chat.drawing.renderers.counts import PegCountRenderer
from bot.chat.drawing.renderers.letters import Key
from bot.chat.drawing.renderers.theme import Theme, ThemeRenderer
from bot.game.colours import PEGS
from bot.game.marks import Row
from bot.game.rules import Rules
from bot.locales.translation import gettext, ngettext
from bot.services.lists.lexicons import Answer
from bot.wording.names import peg_names


class ColourRenderer(PegCountRenderer):
    def code(self, code: str, theme: ThemeRenderer) -> str:
        if theme.text_only:
            return peg_names(code)
        pegs = "".join(PEGS[key].emoji for key in code)
        return f"{pegs} `{code.upper()}`" if theme.name == Theme.HIGH_CONTRAST else pegs

    def guess(self, code: str, theme: ThemeRenderer) -> str:
        return self.code(code, theme)

    def answer(self, answer: Answer, theme: ThemeRenderer) -> str:
        return self.code(answer.spelling, theme)

    def next_row(self, rules: Rules, draft: str, theme: ThemeRenderer) -> str | None:
        if theme.text_only:
            return (
                gettext("Your row so far: {pegs}.", pegs=self.code(draft, theme)) if draft else None
            )
        pegs = "".join(PEGS[key].emoji for key in draft).ljust(rules.length, "🔳")
        return f"{pegs} `{draft.upper()}`" if draft and theme.name == Theme.HIGH_CONTRAST else pegs

    def known_letters(self, rules: Rules, rows: Sequence[Row], theme: ThemeRenderer) -> str:
        known = rules.known(rows)
        untried = "".join(key for key in rules.alphabet if key not in known)
        return gettext("Untried:") + " " + self.code(untried, theme) if untried else ""

    def keys(self, rules: Rules, theme: ThemeRenderer) -> Sequence[Key]:
        if theme.text_only:
            return [Key(key, gettext(PEGS[key].name).capitalize(), None) for key in rules.alphabet]
        return [Key(key, key.upper(), PEGS[key].emoji) for key in rules.alphabet]

    def how_to_type(self, length: int, keys: str) -> str:
        # The example repeats a peg only if there are too few, and such a game allows duplicates.
        example = "".join(islice(cycle(key for key in PEGS if key in keys), length)).upper()
        if not example:
            return ngettext(
                "{count} peg as letters or emoji", "{count} pegs as letters or emoji", length
            )
        # Translators: A form's placeholder has at most 100 characters.
        return ngettext(
            "{count} peg as letters or emoji, such as {example}",
            "{count} pegs as letters or emoji, such as {example}",
            length,
            example=example,
        )
