"""Entry points that change one constant, then run `wordcode` as usual."""

from bot import cli
from bot.chat import client
from bot.storage.backends.sqlite import database


def with_a_broken_cog():
    client.COGS += ("cogs.missing",)
    cli.app()


def waiting_long_for_locks():
    """Wait a minute for the database's lock, so that a test can delay a move by holding it."""
    database.LOCK_WAIT = 60
    cli.app()
