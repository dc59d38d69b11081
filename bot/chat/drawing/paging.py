"""Splitting a long description into pages, and the buttons that turn them."""

from collections.abc import Callable, Iterable

from bot.chat.drawing.reply import MAX_DESCRIPTION, Button
from bot.chat.drawing.text import MAX_NODES, markdown_nodes, paragraphs, size
from bot.locales.translation import gettext, pgettext


def fill_pages(parts: Iterable[str], ending: str) -> list[str]:
    """Put as many paragraphs on each page as Discord will show, and close each with `ending`."""
    pages: list[list[str]] = [[]]
    for part in parts:
        text = paragraphs(*pages[-1], part, ending)
        if size(text) > MAX_DESCRIPTION or markdown_nodes(text) > MAX_NODES:
            pages.append([])
        pages[-1].append(part)
    return [paragraphs(*page, ending) for page in pages]


def page_label(page: int, pages: int) -> str | None:
    """Pages are counted from 0. A single page has no label."""
    return gettext("Page {page} of {pages}", page=page + 1, pages=pages) if pages > 1 else None


def page_buttons(page: int, pages: int, custom_id: Callable[[int], str]) -> list[Button]:
    if pages == 1:
        return []
    return [
        Button(pgettext("button", "Previous"), custom_id(max(0, page - 1)), disabled=page == 0),
        Button(
            pgettext("button", "Next"),
            custom_id(min(pages - 1, page + 1)),
            disabled=page == pages - 1,
        ),
    ]
