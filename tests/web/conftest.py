import pytest

from tests.web.sites import open_site, serving


@pytest.fixture
async def site(request, store):
    """The page, with a fake Discord. `@pytest.mark.site` sets fields of `Site`."""
    marker = request.node.get_closest_marker("site")
    async with open_site(store, **(marker.kwargs if marker else {})) as running:
        yield running


@pytest.fixture
async def player(site):
    """A browser in which Ann is signed in, by a link from a channel of a server."""
    return await site.player("Ann")


@pytest.fixture
async def world_site(world, monkeypatch):
    """The page on the same services as the bot in the simulated Discord."""
    events = world.bot.services.events
    # The simulator waits for, and answers, only the tasks that were started as the bot's.
    monkeypatch.setattr(events, "publish", world.env._bot_scope()(events.publish))
    async with serving(world.bot.services, world.bot.solver) as running:
        yield running
