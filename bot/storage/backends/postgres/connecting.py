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
_POOLER = (
    "it is behind a pooler in transaction mode, which loses the bot's locks. Use the direct URL "
    "(on Neon, the one without -pooler), or a pooler in session mode"
)
_NO_DATABASE = "the server has no such database or user. Create it first"
# The first match wins, so a missing file must come before a database that "does not exist".
_REFUSALS = {
    "root certificate file": (
        "the URL's sslmode needs a root certificate, and none could be read. Add sslrootcert= "
        "with the path of your provider's certificate"
    ),
    "certificate file": "the file that sslcert names cannot be read",
    "private key file": "the file that sslkey names cannot be read, or others may read it too",
    "unsupported startup parameter": "the pooler does not accept an option after the ? in the URL",
    "no such database": _NO_DATABASE,
    "authentication failed": "the server refused the user name or the password",
    "no password supplied": "the server wants a password, and the URL has none",
    "does not exist": _NO_DATABASE,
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
    except (psycopg.ProgrammingError, UnicodeError) as error:
        raise UnusableDatabase(_why_unreadable(url, error)) from None
    except psycopg.Error as error:
        if refusal := _explain(error, _REFUSALS):
            raise UnusableDatabase(refusal) from None
        outage = _explain(error, _OUTAGES) or "the server cannot be reached"
        raise DatabaseUnavailable(outage) from None
    connection.adapters.register_dumper(int, Int8Dumper)
    connection.adapters.register_dumper(str, _TextDumper)
    return connection


def refuse_transaction_pooler(url: str) -> None:
    """Such a pooler gives two clients the same server process, or one client several of them."""

    def process_of(db: Connection) -> Any:
        return db.execute("SELECT pg_backend_pid()", prepare=False).fetchone()

    with connect(url) as first, connect(url) as second:
        own = process_of(first)
        if process_of(second) == own or any(process_of(first) != own for _ in range(3)):
            raise UnusableDatabase(_POOLER)
        with second.transaction():
            if process_of(second) == own or process_of(first) != own:
                raise UnusableDatabase(_POOLER)


def _why_unreadable(url: str, error: Exception) -> str:
    # An @ after the ? means that the supposed option is part of a password.
    if "query parameter" not in str(error) or "@" in url.partition("?")[2]:
        return _BAD_URL
    if '"pgbouncer"' in str(error):
        return (
            "PostgreSQL has no option pgbouncer=true, which marks the URL of a pooler. "
            "Use the direct URL, without that option"
        )
    return "an option after the ? in the URL is not one of PostgreSQL's. Remove it"


def describe_error(error: psycopg.Error) -> str:
    if error.sqlstate is None:
        return "the connection to PostgreSQL was lost"
    return f"PostgreSQL reported {type(error).__name__}, code {error.sqlstate}"


def _explain(error: psycopg.Error, sentences: dict[str, str]) -> str | None:
    return next((ours for theirs, ours in sentences.items() if theirs in str(error).lower()), None)
