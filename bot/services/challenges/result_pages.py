"""Cutting the games of a challenge into pages that Discord shows whole."""

from collections.abc import Iterable

from bot.game.rules import Rules
from bot.model.challenges import Entry

GAMES_A_PAGE = 3
"""A page has so few games that their rows fit in one message in the text theme."""
NODES_A_PAGE = 168
"""Discord cuts a message at about 200 emoji and other markdown nodes. The rest is for headings."""

Page = list[tuple[Entry, range]]
"""Each game on a page, with the turns of it that the page shows."""


def split(entries: Iterable[Entry], rules: Rules) -> list[Page]:
    """A game is spread over several pages only if it is too long for one."""
    # The widest row has an emoji for each peg and for each mark, and two spans of text.
    rows_a_page = NODES_A_PAGE // (2 * rules.length * rules.boards + 2)
    pages: list[Page] = [[]]
    for entry in entries:
        for first in range(0, max(entry.guesses, 1), rows_a_page):
            turns = range(first, min(first + rows_a_page, entry.guesses))
            used = sum(len(shown) for _, shown in pages[-1])
            if len(pages[-1]) == GAMES_A_PAGE or used + len(turns) > rows_a_page:
                pages.append([])
            pages[-1].append((entry, turns))
    return pages
