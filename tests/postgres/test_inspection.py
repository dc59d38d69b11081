"""What `wordcode check` does to a PostgreSQL database that the bot has not migrated."""

from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from bot.storage.backends.postgres.connecting import connect
from bot.storage.backends.postgres.schema import table_names, version_of
from bot.storage.errors import DatabaseUnavailable
from bot.storage.inspection import inspect_postgres


def test_an_empty_database_stays_empty(postgres):
    url = postgres.new_database()
    with inspect_postgres(url) as found:
        assert (found.format, found.usage_since(0)) == (0, (0, 0))
    with closing(connect(url)) as db:
        assert table_names(db) == set()


def test_an_older_format_is_counted_and_cannot_be_written(postgres):
    url = postgres.new_database()
    with psycopg.connect(url, autocommit=True) as db:
        db.execute((Path(__file__).parent / "formats" / "v7.sql").read_bytes())
    with pytest.raises(DatabaseUnavailable, match="ReadOnly"), inspect_postgres(url) as found:
        assert found.format == 7 < found.latest_format and found.usage_since(0).games > 0
        found.db.execute("DELETE FROM guesses")
    with closing(connect(url)) as db:
        assert version_of(db) == 7
