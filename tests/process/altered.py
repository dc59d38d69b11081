"""Entry points that change one constant, then run `wordcode` as usual."""

from bot import cli, client
from bot.storage.backends.sqlite import database


def with_a_broken_cog():
    client.COGS += ("cogs.missing",)
    cli.app()


def waiting_long_for_locks():
    """So that a test can make a move as slow as it likes, by holding the database's lock."""
    database.LOCK_WAIT = 60
    cli.app()
