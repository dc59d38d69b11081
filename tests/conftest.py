import logging
from functools import cache

import pytest
from hypothesis import settings

from bot import solver
from tests.harness import open_world

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_errors_logged(request, caplog):
    """The bot answers its own bugs politely, so only its log gives them away."""
    yield
    errors = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    if not request.node.get_closest_marker("logs_errors"):
        assert [each.getMessage() for each in errors] == []


@pytest.fixture(autouse=True, scope="session")
def par_worked_out_once():
    """Dozens of stories set the same few words, and each search takes longer than its story."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(solver, "par", cache(solver.par))
        yield


@pytest.fixture
async def world(request, tmp_path):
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
