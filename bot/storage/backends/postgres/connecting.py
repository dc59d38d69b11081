"""Opening a connection, and describing failures without giving away the URL's password.

PostgreSQL's own messages are never repeated. They can quote a row, and so a secret. If a password
has an `@` or a `/` in it, they quote part of it as the host or the port.
"""

from typing import Any

import psycopg
from psycopg.abc import Buffer
from psycopg.conninfo import conninfo_to_dict
from psycopg.types.numeric import Int8Dumper
from psycopg.types.string import StrDumperUnknown

from bot.storage.errors import DatabaseUnavailable, UnusableDatabase

Connection = psycopg.Connection[Any]

DEFAULTS = {
    "connect_timeout": "3",
    # A server that vanishes without closing the connection is given up on after ten seconds.
    "keepalives_idle": "4",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "10000",
    "application_name": "wordcode",
}
"""The URL can override these."""

_BAD_URL = "the URL cannot be read. In a password, write @ as %40, / as %2F and % as %25"
_REFUSALS = {
    "authentication failed": "the server refused the user name or the password",
    "no password supplied": "the server wants a password, and the URL has none",
    "does not exist": "the server has no such database or user. Create it first",
    "pg_hba.conf": "the server's pg_hba.conf does not let this machine in",
    "permission denied": "this user may not connect to that database",
    "certificate": "the server's certificate could not be verified",
    "does not support ssl": "the URL asks for SSL, which the server does not offer",
    '"port"': _BAD_URL,
    "invalid port": _BAD_URL,
    "invalid": "an option after the ? in the URL has a value that PostgreSQL does not know",
}
_OUTAGES = {
    "resolve host": "the host's name cannot be found",
    "timeout": "the server did not answer in time",
    "too many": "the server has no connection to spare",
    "the database system is": "the server is starting or stopping",
}


class _TextDumper(StrDumperUnknown):
    def dump(self, obj: str) -> Buffer | None:
        """PostgreSQL cannot store a NUL character."""
        return obj.replace("\0", "").encode()


def connect(url: str) -> Connection:
    """Raise `UnusableDatabase` if the URL must be corrected, or else `DatabaseUnavailable`."""
    try:
        options: dict[str, Any] = DEFAULTS | conninfo_to_dict(url) | {"client_encoding": "UTF8"}
        if "@" in options.get("host", "") + options.get("dbname", ""):
            raise UnusableDatabase(_BAD_URL)
        connection = psycopg.connect(**options, autocommit=True)
    except (psycopg.ProgrammingError, UnicodeError):
        raise UnusableDatabase(_BAD_URL) from None
    except psycopg.Error as error:
        if refusal := _explain(error, _REFUSALS):
            raise UnusableDatabase(refusal) from None
        outage = _explain(error, _OUTAGES) or "the server cannot be reached"
        raise DatabaseUnavailable(outage) from None
    connection.adapters.register_dumper(int, Int8Dumper)
    connection.adapters.register_dumper(str, _TextDumper)
    return connection


def describe_error(error: psycopg.Error) -> str:
    if error.sqlstate is None:
        return "the connection to PostgreSQL was lost"
    return f"PostgreSQL reported {type(error).__name__}, code {error.sqlstate}"


def _explain(error: psycopg.Error, sentences: dict[str, str]) -> str | None:
    return next((ours for theirs, ours in sentences.items() if theirs in str(error).lower()), None)
