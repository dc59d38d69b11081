"""Buttons that turn pages."""

from collections.abc import Callable

from bot.ui.reply import Button


def page_buttons(page: int, pages: int, custom_id: Callable[[int], str]) -> list[Button]:
    if pages == 1:
        return []
    return [
        Button("Previous", custom_id(max(0, page - 1)), disabled=page == 0),
        Button("Next", custom_id(min(pages - 1, page + 1)), disabled=page == pages - 1),
    ]
