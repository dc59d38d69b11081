"""The log for aiohttp's own errors. Its usual entries name a visitor's address and quote them."""

import logging

from aiohttp import web
from aiohttp.http import HttpProcessingError

from bot.web.errors import log_failure

_VISITORS_FAULTS = (HttpProcessingError, web.RequestPayloadError, ConnectionError)


def _log_only_our_faults(record: logging.LogRecord) -> bool:
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, Exception) and not isinstance(error, _VISITORS_FAULTS):
        log_failure("Serving the page", error)
    return False


SERVER_LOG = logging.getLogger(__name__)
SERVER_LOG.addFilter(_log_only_our_faults)
