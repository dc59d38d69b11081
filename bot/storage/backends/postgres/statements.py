"""Running the shared queries as prepared statements.

This uses `psycopg.pq`, psycopg's wrapper of libpq, in place of a cursor. A cursor gives up and
retakes the GIL several times for each query, which is slow beside a busy event loop.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import psycopg
from psycopg import errors
from psycopg.adapt import PyFormat, Transformer
from psycopg.pq import DiagnosticField, ExecStatus
from psycopg.pq.abc import PGresult

from bot.storage.backends.postgres.dialect import translate


class PreparedConnection:
    def __init__(self, connection: psycopg.Connection[Any]) -> None:
        self.raw = connection
        self._adapter = Transformer(connection)
        self._names: dict[tuple[bytes, tuple[int, ...] | None], bytes] = {}

    def execute(self, sql: str, values: Sequence[Any] | Mapping[str, Any] = (), /) -> "FetchedRows":
        query, names = translate(sql)
        if isinstance(values, Mapping):
            values = [values[name] for name in names]
        adapter = self._adapter
        dumped: Any = adapter.dump_sequence(values, [PyFormat.TEXT] * len(values))
        result = _checked(
            self.raw.pgconn.exec_prepared(self._prepare(query, adapter.types), dumped)
        )
        if not result.ntuples:
            return FetchedRows([], result.command_tuples or 0)
        adapter.set_pgresult(result)
        return FetchedRows(adapter.load_rows(0, result.ntuples, tuple), result.ntuples)

    def run_script(self, sql: str) -> None:
        _checked(self.raw.pgconn.exec_(sql.encode()))

    def _prepare(self, query: bytes, types: tuple[int, ...] | None) -> bytes:
        """Return the name of a query's statement. None as a value has no type of its own."""
        if (name := self._names.get((query, types))) is None:
            name = b"wordcode_%d" % len(self._names)
            _checked(self.raw.pgconn.prepare(name, query, types))
            self._names[query, types] = name
        return name


class FetchedRows:
    def __init__(self, rows: list[Any], rowcount: int) -> None:
        self._rows = rows
        self.rowcount = rowcount

    def fetchone(self) -> Any:
        return self._rows[0] if self._rows else None

    def fetchall(self) -> list[Any]:
        return self._rows

    def __iter__(self) -> Iterator[Any]:
        return iter(self._rows)


def _checked(result: PGresult) -> PGresult:
    if result.status in (ExecStatus.TUPLES_OK, ExecStatus.COMMAND_OK):
        return result
    state = result.error_field(DiagnosticField.SQLSTATE)
    kind = errors.lookup(state.decode()) if state else psycopg.OperationalError
    raise kind(result.get_error_message())
