"""Classifying failures, and logging them without leaking private text."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.storage.errors import DatabaseUnavailable

DISCORD_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)

log = logging.getLogger(__name__)


def describe_failure(error: BaseException) -> str:
    """Describe an exception without its message, which could quote a token, secret or player."""
    if isinstance(error, discord.HTTPException):
        return f"Discord answered {error.status} (code {error.code})"
    if isinstance(error, DatabaseUnavailable):
        return f"the database is unavailable ({error})"
    return type(error).__name__


def log_failure(doing: str, error: BaseException) -> None:
    if isinstance(error, (DatabaseUnavailable, *DISCORD_FAILURES)):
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


@contextmanager
def unless_refused() -> Iterator[None]:
    """Carry on if Discord refuses a call for good. A failure that may pass is still raised."""
    try:
        yield
    except discord.HTTPException as error:
        if not is_permanent_failure(error):
            raise
