"""These tests run only with `--browser`. They share one Chromium, and so one event loop."""

from pathlib import Path

import pytest
import pytest_asyncio

from tests.browser.pages import Tabs, open_chromium
from tests.web.sites import open_site


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.asyncio(loop_scope="session"), append=False)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def chromium():
    async with open_chromium() as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="session")
async def site(request, store):
    """The page, open to guests. `@pytest.mark.site` sets other fields of `Site`."""
    marker = request.node.get_closest_marker("site")
    options = {"open_to_guests": True} | (marker.kwargs if marker else {})
    async with open_site(store, **options) as running:
        yield running


@pytest_asyncio.fixture(loop_scope="session")
async def tabs(chromium, site):
    """A test fails if a script on any of its pages does."""
    opened = Tabs(chromium, site)
    yield opened
    await opened.close()
    assert opened.problems == []
