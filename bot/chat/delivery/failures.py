"""Classifying failures, and logging and counting them without leaking private text."""

import logging
import secrets
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.chat.delivery.gate import Purpose, purpose_of
from bot.metrics import count_failure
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


def kind_of_failure(error: BaseException) -> str:
    """Return the cause under which the metrics count this."""
    if isinstance(error, DatabaseUnavailable):
        return "database"
    is_discords = isinstance(error, (Undeliverable, UploadsLimited, *DISCORD_FAILURES))
    return "discord" if is_discords else "bug"


def log_failure(doing: str, error: BaseException) -> str:
    """Log and count an exception, and return the reference by which its entry can be found."""
    kind, reference = kind_of_failure(error), secrets.token_hex(3).upper()
    if not isinstance(error, Undeliverable):
        count_failure(kind)
    if isinstance(error, ClockIsWrong):
        # The log says so once, and not for each job that waits.
        return reference
    place = _describe_place(purpose_of(error))
    entry = f"{doing} failed: {describe_failure(error)} [{place}, reference {reference}]"
    if kind == "bug":
        log.error("%s\n%s", entry, "".join(traceback.format_tb(error.__traceback__)).rstrip())
    else:
        log.warning("%s", entry)
    return reference


def log_lasting_failure(purpose: Purpose, cause: str, *, is_repeat: bool) -> None:
    """Count a delivery that Discord does not allow, and log it unless that was done lately."""
    count_failure("discord")
    if not is_repeat:
        log.warning("%s failed: %s [%s]", purpose.name, cause, _describe_place(purpose))


def _describe_place(purpose: Purpose) -> str:
    return f"server {purpose.server_id or 'none'}, channel {purpose.channel_id or 'none'}"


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
