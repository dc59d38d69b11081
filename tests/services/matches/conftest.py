import pytest

from tests.services.matches.table import Table


@pytest.fixture
async def table(store):
    async with store.open() as database:
        yield Table(database)
