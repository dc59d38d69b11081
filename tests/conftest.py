import logging
from functools import cache

import pytest
from hypothesis import settings

from bot.services.hints import solver_queue
from bot.ui.publishers import channel_boards
from tests.harness import open_world

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_errors_logged(request, caplog):
    """Fail a test that logs an error. The bot catches its own bugs, so only the log shows them."""
    yield
    errors = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    if not request.node.get_closest_marker("logs_errors"):
        assert [each.getMessage() for each in errors] == []


@pytest.fixture(autouse=True, scope="session")
def cache_par():
    """Many tests set the same few words, and working out par takes longer than the test itself."""
    solver_guesses = solver_queue.solver_guesses
    cached = cache(lambda *game: tuple(solver_guesses(*game)))

    def cached_guesses(*game):
        yield from cached(*game)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(solver_queue, "solver_guesses", cached_guesses)
        yield


@pytest.fixture
async def world(request, tmp_path, monkeypatch):
    # Pacing takes real seconds, so it is left to the tests of the real process.
    monkeypatch.setattr(channel_boards, "SEND_EVERY", 0)
    marker = request.node.get_closest_marker("bot")
    async with open_world(tmp_path / "test.db", **(marker.kwargs if marker else {})) as opened:
        yield opened


@pytest.fixture
def ann(world):
    return world.ann


@pytest.fixture
def bob(world):
    return world.bob


@pytest.fixture
def cat(world):
    return world.cat


@pytest.fixture
def admin(world):
    return world.player("Admin", manage_guild=True, manage_messages=True)
