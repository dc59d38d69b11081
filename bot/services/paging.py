"""Cutting a list into pages."""

from collections.abc import Sequence
from math import ceil
from typing import TypeVar

T = TypeVar("T")


def page_of(items: Sequence[T], page: int, size: int) -> tuple[Sequence[T], int, int]:
    """Return the page's items, its number from 0, and the number of pages.

    A page number past the end gives the last page.
    """
    pages = max(1, ceil(len(items) / size))
    page = min(page, pages - 1)
    return items[page * size : (page + 1) * size], page, pages
