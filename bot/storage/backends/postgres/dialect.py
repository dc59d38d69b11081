"""Running the shared queries on PostgreSQL.

They use SQL that both backends understand, apart from their parameters and two hints for SQLite's
query planner.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bot.storage.backends.postgres.connecting import Connection
from bot.storage.database import Rows

_TEXT_OR_PARAMETER = re.compile(r"'[^']*'|\?|:(?P<name>[a-z]\w*)")


@dataclass(frozen=True)
class TranslatingConnection:
    connection: Connection

    def execute(self, sql: str, values: Sequence[Any] | Mapping[str, Any] = (), /) -> Rows:
        return self.connection.execute(translate(sql).encode(), values)


def translate(sql: str) -> str:
    """Drop SQLite's hints, and write `?` and `:name` as psycopg's `%s` and `%(name)s`."""
    sql = re.sub(r" INDEXED BY \w+", "", sql).replace("CROSS JOIN", "JOIN")
    return _TEXT_OR_PARAMETER.sub(_placeholder, sql.replace("%", "%%"))


def _placeholder(found: re.Match[str]) -> str:
    if found["name"]:
        return f"%({found['name']})s"
    return "%s" if found[0] == "?" else found[0]
