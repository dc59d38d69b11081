import pytest

from tests.services.matches.table import Table
from tests.storage.audit import broken_rules


@pytest.fixture
async def table(store):
    async with store.open() as database:
        yield Table(database)
    with store.snapshot() as db:
        assert broken_rules(db) == {}
