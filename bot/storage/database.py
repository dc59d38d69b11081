"""What the use cases and queries need from a database, whichever backend it has."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Protocol, TypeVar

T = TypeVar("T")
NamedRow = dict[str, Any]


class Rows(Protocol):
    @property
    def rowcount(self) -> int: ...

    @property
    def description(self) -> Any: ...

    def fetchone(self) -> Any: ...

    def fetchall(self) -> list[Any]: ...

    def __iter__(self) -> Iterator[Any]: ...


def named_rows(rows: Rows) -> list[NamedRow]:
    """Return the rows of a query, each keyed by the names of its columns."""
    found = rows.fetchall()
    names = [column[0] for column in rows.description] if found else []
    return [dict(zip(names, row, strict=True)) for row in found]


class Connection(Protocol):
    """An open transaction. Parameters are written as `?` or `:name`."""

    def execute(self, sql: str, values: Sequence[Any] | Mapping[str, Any] = (), /) -> Rows: ...


class Database(Protocol):
    damaged: bool
    """Whether any read or write has found the data to be corrupt."""

    async def read(self, work: Callable[[Connection], T]) -> T:
        """Run `work` on one consistent snapshot."""

    async def write(self, work: Callable[[Connection], T], order_key: int | None = None) -> T:
        """Run `work` atomically, and return once it is on disk. It may be run more than once.

        Writes with the same `order_key` run one at a time, in the order that they were asked for.
        """

    async def scrub(self) -> None:
        """Remove the copies of deleted rows, as far as the backend can."""

    async def retry_scrub(self) -> None:
        """Finish a scrub that could not be done at the time."""
