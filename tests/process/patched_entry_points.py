"""Entry points that change a constant, then run `wordcode` as usual."""

from datetime import datetime, timedelta
from pathlib import Path

from bot import cli
from bot.chat import client
from bot.chat.channels import channel_publisher, recovery
from bot.chat.delivery import deadlines
from bot.game import rules
from bot.hosting import clock_watch
from bot.services import clock
from bot.storage.backends.sqlite import database


def with_a_broken_cog():
    client.COGS += ("cogs.missing",)
    cli.app()


def waiting_long_for_locks():
    """Wait a minute for the database's lock, so that a test can delay a move by holding it."""
    database.LOCK_WAIT = 60
    cli.app()


def with_a_settable_clock():
    """The file `days ahead` says how wrong the machine's clock is."""

    class Settable(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + timedelta(days=int(Path("days ahead").read_text()))

    clock.datetime = Settable
    clock_watch.CHECK_EVERY = 0.1
    cli.app()


def deleting_old_boards_at_once():
    """Without Message Content, a replaced board would stay for longer than a test can wait."""
    channel_publisher.OLD_BOARD_STAYS = 0
    cli.app()


def giving_up_sooner():
    deadlines.ANSWER_WITHIN = 1
    recovery.RECORDED_WITHIN = 2
    cli.app()


def with_a_bug_in_marking():
    def broken(secret, guess):
        raise KeyError(guess)

    rules.mark = broken
    cli.app()
