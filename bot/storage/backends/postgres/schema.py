"""Check a PostgreSQL database's format version, and migrate it to the current one."""

from enum import IntEnum
from importlib.resources import files

from psycopg import errors

from bot.storage.backends.postgres.connecting import Connection
from bot.storage.errors import UnusableDatabase

OLDEST_SERVER = 15


class Lock(IntEnum):
    """The first key of each of the bot's advisory locks. They count up from "WDCD" in ASCII."""

    MIGRATION = int.from_bytes(b"WDCD")
    JOINING = MIGRATION + 1
    SHARD_COUNT = MIGRATION + 2
    SHARD = MIGRATION + 3
    LEADER = MIGRATION + 4
    PAGE_ALONE = MIGRATION + 5


def migrations() -> dict[int, bytes]:
    """Return the scripts in order, each under the format that it leads to.

    The formats have the same numbers as SQLite's. The first on PostgreSQL is 7.
    """
    folder = files("bot.storage") / "migrations" / "postgres"
    scripts = (each for each in folder.iterdir() if each.name.endswith(".sql"))
    return dict(sorted((int(each.name[:4]), each.read_bytes()) for each in scripts))


LATEST = max(migrations())


def version_of(db: Connection) -> int:
    """Return the format version, or 0 if there is none. Refuse the format of a newer release."""
    if db.execute("SELECT to_regclass('wordcode_format')").fetchone() == (None,):
        return 0
    try:
        [(version,)] = db.execute("SELECT version FROM wordcode_format")
    except errors.InsufficientPrivilege:
        raise UnusableDatabase("its tables belong to another user") from None
    if version > LATEST:
        raise UnusableDatabase(
            f"a newer release of Word Code wrote it (format {version}; this one reads {LATEST}). "
            "Upgrade this process"
        )
    return int(version)


def table_names(db: Connection) -> set[str]:
    """Return the tables in the bot's schema, apart from any that an extension put there."""
    found = db.execute(
        """SELECT relname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
           WHERE nspname = current_schema() AND relkind IN ('r', 'p')
               AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = c.oid AND deptype = 'e')"""
    )
    return {name for (name,) in found}


def is_in_use(db: Connection) -> bool:
    """Whether any process of a bot is running on this database."""
    found = db.execute(
        """SELECT 1 FROM pg_locks JOIN pg_database d ON d.oid = database
           WHERE locktype = 'advisory' AND datname = current_database()
               AND classid IN (%s::oid, %s::oid)""",
        (Lock.SHARD_COUNT.value, Lock.PAGE_ALONE.value),
    )
    return found.fetchone() is not None


def migrate(db: Connection) -> None:
    """Migrate in one transaction. Processes that start together take turns."""
    check_server(db)
    try:
        with db.transaction():
            db.execute("SELECT pg_advisory_xact_lock(%s::int, 0)", (Lock.MIGRATION.value,))
            current = version_of(db)
            for version, script in migrations().items():
                if version > current:
                    db.execute(script)
                    db.execute("UPDATE wordcode_format SET version = %s", (version,))
    except errors.DuplicateTable:
        raise UnusableDatabase("it holds another program's tables") from None
    except (errors.InsufficientPrivilege, errors.InvalidSchemaName):
        raise UnusableDatabase("this user may not create tables. Make it the owner") from None


def check_server(db: Connection) -> None:
    if db.info.server_version < OLDEST_SERVER * 10_000:
        raise UnusableDatabase(f"Word Code needs PostgreSQL {OLDEST_SERVER} or later")
    # SQL_ASCII stores whatever bytes it is given.
    if db.info.parameter_status("server_encoding") not in ("UTF8", "SQL_ASCII"):
        raise UnusableDatabase("its encoding is not UTF8")
    if db.execute("SHOW transaction_read_only").fetchone() == ("on",):
        raise UnusableDatabase("it is read-only")
