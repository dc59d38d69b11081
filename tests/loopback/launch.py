"""Run an unmodified bot against a loopback Discord, cut off from every other address.

Usage: python -m tests.loopback.launch URL [MODULE:FUNCTION [ARGUMENT ...]]
The default entry point is `bot.cli:app run`.
Set LOOPBACK_PACE_IDENTIFIES to keep the real wait between identifies on PostgreSQL.
Set LOOPBACK_LIMITS_REQUESTS to keep the bot under 50 requests a second. `BotProcess` sets it
for a Discord that has `limit_requests`.
"""

import ipaddress
import os
import pkgutil
import sys
from contextlib import suppress

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import HTTPClient
from discord.state import ConnectionState


def check_host(host):
    """Refuse any host but a loopback one. No name is looked up."""
    try:
        allowed = host == "localhost" or ipaddress.ip_address(str(host)).is_loopback
    except ValueError:
        allowed = False
    if not allowed:
        raise PermissionError(f"Refused {host!r}: this process may reach loopback only.")


def guard(event, arguments):
    """An audit hook, so that it covers every library that uses Python's sockets."""
    if event in ("socket.connect", "socket.sendto", "socket.sendmsg"):
        if (address := arguments[1]) is not None:
            check_host(address[0] if isinstance(address, tuple) else address)
    elif event in ("socket.getaddrinfo", "socket.gethostbyname") and arguments[0] is not None:
        check_host(arguments[0])


def redirect(url):
    check_host(url.host)
    discord.http.Route.BASE = str(url / "api/v10")
    DiscordWebSocket.DEFAULT_GATEWAY = url.with_scheme("ws")


def sign_requests():
    """End the user agent with the process id, so that the server can tell processes apart."""
    construct = HTTPClient.__init__

    def construct_signed(self, *arguments, **options):
        construct(self, *arguments, **options)
        self.user_agent += f" pid/{os.getpid()}"

    HTTPClient.__init__ = construct_signed


def skip_startup_waits():
    """Skip discord.py's waits: 5 s between shards, and 2 s for more servers before `on_ready`."""
    construct = ConnectionState.__init__

    def construct_impatient(self, **options):
        construct(self, **options | {"guild_ready_timeout": 0.05})

    async def identify_at_once(self, shard_id, *, initial=False):
        pass

    ConnectionState.__init__ = construct_impatient
    discord.Client.before_identify_hook = identify_at_once


def shorten_identify_turns():
    """Processes on PostgreSQL still take turns to identify, but the turns are brief."""
    on_postgres = os.environ.get("WORDCODE_DATABASE", "").startswith("postgres")
    if on_postgres and "LOOPBACK_PACE_IDENTIFIES" not in os.environ:
        # Without psycopg, the bot itself must be the one to say what is missing.
        with suppress(ImportError):
            pkgutil.resolve_name("bot.storage.backends.postgres.coordinator:").IDENTIFY_EVERY = 0.01


def lift_the_request_limit():
    """The loopback Discord has no limit for the whole bot, unless a test asks for one."""
    if "LOOPBACK_LIMITS_REQUESTS" not in os.environ:
        gate = pkgutil.resolve_name("bot.chat.delivery.gate:")
        gate.REQUESTS_A_SECOND = gate.BURST = gate.SERVER_SHARE = 1_000_000


def main():
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    sys.addaudithook(guard)
    redirect(yarl.URL(sys.argv[1]))
    sign_requests()
    skip_startup_waits()
    shorten_identify_turns()
    lift_the_request_limit()
    entry, *arguments = sys.argv[2:] or ["bot.cli:app", "run"]
    sys.argv = ["wordcode", *arguments]
    sys.exit(pkgutil.resolve_name(entry)())


if __name__ == "__main__":
    main()
