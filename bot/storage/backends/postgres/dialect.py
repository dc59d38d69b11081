"""Translating the shared queries for PostgreSQL.

The queries use SQL that both backends understand, apart from their parameters and the few
spellings that are listed here.
"""

import re
from functools import cache
from itertools import count

SPELLINGS = {
    # Rows are packed as JSON to save trips between Python and the database. Given no rows,
    # `json_group_array` returns an empty array and `json_agg` returns NULL.
    r"\bjson_array\(": "json_build_array(",
    r"\bjson_group_array\(": "json_agg(",
    r"\bjson_each\(": "json_array_elements_text(",
    r"\bjson\(": "(",
    # These only steer SQLite's query planner.
    r"\bCROSS JOIN\b": "JOIN",
    r" INDEXED BY \w+": "",
}
_TEXT_OR_PARAMETER = re.compile(r"'[^']*'|\?(?P<number>\d*)|:(?P<name>[a-z_]+)")


@cache
def translate(sql: str) -> tuple[bytes, tuple[str, ...]]:
    """Return a query with `$1` parameters, and the names of those parameters if they had names."""
    names: dict[str, int] = {}
    positions = count(1)

    def parameter(found: re.Match[str]) -> str:
        if name := found["name"]:
            return f"${names.setdefault(name, len(names) + 1)}"
        if found["number"] is None:
            return found[0]
        return f"${found['number'] or next(positions)}"

    for ours, theirs in SPELLINGS.items():
        sql = re.sub(ours, theirs, sql)
    return _TEXT_OR_PARAMETER.sub(parameter, sql).encode(), tuple(names)
