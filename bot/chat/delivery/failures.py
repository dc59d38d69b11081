"""Classifying failures, and logging them without leaking private text."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.services.clock import ClockIsWrong
from bot.storage.errors import DatabaseUnavailable

DISCORD_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
UNKNOWN_CHANNEL = 10003

log = logging.getLogger(__name__)


class Undeliverable(Exception):
    """A request cannot succeed until something changes. The cause has already been recorded."""

    def __init__(self, code: int | None = None, retry_in: float | None = None) -> None:
        super().__init__()
        self.code = code
        """Discord's code for the error, or None if the bot knew better than to ask."""
        self.retry_in = retry_in
        """The seconds until another try is worthwhile, even if nothing is seen to change."""


class UploadsLimited(Exception):
    """Discord takes no files in this server for now, so the message must be drawn without one."""


def describe_failure(error: BaseException) -> str:
    """Describe an exception without its message, which could quote a token, secret or player."""
    if isinstance(error, discord.HTTPException):
        return f"Discord answered {error.status} (code {error.code})"
    if isinstance(error, DatabaseUnavailable):
        return f"the database is unavailable ({error})"
    return type(error).__name__


def log_failure(doing: str, error: BaseException) -> None:
    if isinstance(error, ClockIsWrong):
        # The log says so once, and not for each job that waits.
        return
    if isinstance(error, (DatabaseUnavailable, Undeliverable, *DISCORD_FAILURES)):
        log.warning("%s failed: %s", doing, describe_failure(error))
    else:
        stack = "".join(traceback.format_tb(error.__traceback__))
        log.error("%s failed: %s\n%s", doing, describe_failure(error), stack.rstrip())


@contextmanager
def log_and_continue(doing: str) -> Iterator[None]:
    """Log any exception in the block and carry on, for work that must not stop anything else."""
    try:
        yield
    except Exception as error:
        log_failure(doing, error)


def is_permanent_failure(error: BaseException) -> bool:
    """Whether Discord refused the call, so that repeating it would be pointless."""
    return isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429


def is_passing_failure(error: BaseException) -> bool:
    """Whether trying again may work: after a 5xx, a timeout, a lost connection or an outage."""
    kinds = (DatabaseUnavailable, UploadsLimited, *DISCORD_FAILURES)
    return isinstance(error, kinds) and not is_permanent_failure(error)
