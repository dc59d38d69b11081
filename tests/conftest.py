import gc
import logging
import os
import sys
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from importlib import import_module

import pytest
from hypothesis import settings
from xdist import is_xdist_worker

from bot.chat.channels import channel_publisher
from bot.chat.client import WordCode
from bot.chat.delivery import feedback
from bot.cli import OBJECTS_BETWEEN_COLLECTIONS
from bot.services.hints import solver_queue
from tests.harness import open_world
from tests.harness.order import with_waiting_files_spread
from tests.harness.store import new_sqlite_store

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="Run the tests on PostgreSQL.")
    parser.addoption("--browser", action="store_true", help="Collect the tests that need Chromium.")


def pytest_configure():
    """Keep bytecode even where Python is told not to, as it is in many containers.

    Otherwise each world compiles the cogs again, and each child process compiles the whole bot.
    """
    sys.dont_write_bytecode = False
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


def pytest_collection_finish():
    """The modules and the tests last to the end, so the garbage collector need not search them."""
    gc.freeze()


def pytest_ignore_collect(collection_path, config):
    if collection_path.name in ("postgres", "browser") and not config.getoption(
        collection_path.name
    ):
        return True
    return None


def pytest_collection_modifyitems(session, config, items):
    if config.getoption("postgres"):
        items[:] = [each for each in items if not each.get_closest_marker("sqlite_only")]
    if is_xdist_worker(session):
        items[:] = with_waiting_files_spread(items)


@pytest.fixture(scope="session")
def postgres():
    # Imported here, so that the other tests need neither psycopg nor a server.
    from tests.postgres.server import PostgresServer

    with PostgresServer() as server:
        yield server


@pytest.fixture
def new_store(request):
    """Return a context manager that makes a new database on the backend under test."""
    server = request.getfixturevalue("postgres") if request.config.getoption("postgres") else None

    @contextmanager
    def on_postgres():
        from tests.postgres.store import PostgresStore

        with closing(PostgresStore(server.new_database(empty=False))) as store:
            yield store
        server.drop_database(store.url)

    return on_postgres if server else new_sqlite_store


@pytest.fixture
def copied_to_postgres(postgres):
    """Return a function that copies a SQLite file into a new database, and returns its store."""
    from bot.storage.copy_to_postgres import copy_to_postgres
    from tests.postgres.store import PostgresStore

    def copy(path):
        url = postgres.new_database()
        copy_to_postgres(path, url, lambda rows, *_: rows)
        return stack.enter_context(closing(PostgresStore(url)))

    with ExitStack() as stack:
        yield copy


@pytest.fixture
def store(new_store):
    with new_store() as made:
        yield made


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


async def add_imported_cog(bot, name):
    """discord.py runs a cog's module anew for each bot. Only the real process needs that."""
    await import_module(name).setup(bot)


@pytest.fixture
async def world(request, store, monkeypatch):
    # Pacing takes real seconds, so it is left to the tests of the real process.
    monkeypatch.setattr(channel_publisher, "SEND_EVERY", 0)
    monkeypatch.setattr(feedback, "NOTICE_EVERY", 0)
    monkeypatch.setattr(WordCode, "load_extension", add_imported_cog)
    if "translation" not in request.path.parts:
        # Translating every command for Discord would take half of the time that a start takes.
        monkeypatch.setattr("bot.chat.client.CommandTranslator", lambda: None)
    marker = request.node.get_closest_marker("bot")
    async with open_world(store, **(marker.kwargs if marker else {})) as opened:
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
