"""A server's own word list, and the games that were played on it."""

from typing import NamedTuple


class StoredList(NamedTuple):
    id: int
    server_id: int
    name: str
    language: str
    size: int
    version_id: int | None
    """This is None once the list has been removed."""


class ListOrigin(NamedTuple):
    """What a board says about the list that its secret came from."""

    name: str
    clue: str | None


class ListPreview(NamedTuple):
    """An upload that waits for its uploader to save it as a list."""

    id: int
    server_id: int
    player_id: int
    by_manager: bool
    """Whether the uploader had Manage Server. If not, they were granted the command."""
    name: str
    language: str
    created_at: float
