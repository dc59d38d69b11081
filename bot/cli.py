"""The `wordcode` command. Each command imports what it needs, so that the others start quickly."""

import asyncio
import gc
import logging
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from bot import terminal
from bot.hosting.settings import CannotStart, load_settings, looks_like_postgres, postgres_url
from bot.storage.backends.sqlite import backup as copies

_TOKEN = re.compile(r"[\w-]{23,}\.[\w-]{6,7}\.[\w-]{27,}")
_CHANNEL = re.compile(r"(?:https://[\w.]+/channels/[0-9]+/|<#)?([0-9]{1,19})(?:>|/[0-9]*)?")
"""A channel's id, its mention, its link, or the link of one of its messages."""


class _Commands(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Refuse a misplaced secret first, because the parser's errors quote their argument."""
        words = [each for each in args if each != "--"]
        is_copy_to_url = len(words) == 2 and words[0] == "copy" and not words[1].startswith("-")
        with _one_line_errors():
            if not is_copy_to_url and any(map(looks_like_postgres, words)):
                raise CannotStart(
                    "A database's URL goes in WORDCODE_DATABASE. The only command that takes one "
                    "is `wordcode copy URL`, with no other argument."
                )
            if any(map(_TOKEN.search, words)):
                raise CannotStart("The bot's token goes in DISCORD_TOKEN, and not in a command.")
        return super().parse_args(ctx, args)


OBJECTS_BETWEEN_COLLECTIONS, COLLECTIONS_BETWEEN_FULL_ONES = 10_000, 100
THREADS_SWITCH_EVERY = 0.001

app = typer.Typer(
    cls=_Commands,
    help="Word Code: a word game for Discord.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


@contextmanager
def _one_line_errors() -> Iterator[None]:
    try:
        yield
    except (CannotStart, copies.CannotCopy) as error:
        typer.echo(f"wordcode: {error}", err=True)
        raise typer.Exit(1) from None


def _set_up_logging(level: int) -> None:
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # This logger announces each login and the lack of voice support, which would hide the one line
    # that explains a failed start.
    logging.getLogger("discord.client").setLevel(logging.ERROR)


def _keep_pauses_short() -> None:
    # By default, a thousand open pages cause a pause of a third of a second every ten seconds.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS, 0, COLLECTIONS_BETWEEN_FULL_ONES)
    # SQLite lets other threads run at each step, and by default then waits 5 ms for its next turn.
    sys.setswitchinterval(THREADS_SWITCH_EVERY)


def _clean_up_on_signals() -> None:
    """Treat SIGTERM and a closed terminal like Ctrl+C, so that temporary copies are removed."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Windows has no SIGHUP, and under nohup it must stay ignored.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, signal.default_int_handler)


def _sqlite_file(advice_for_postgres: str) -> Path:
    database = load_settings().database
    if not isinstance(database, Path):
        raise CannotStart(f"WORDCODE_DATABASE is on PostgreSQL. {advice_for_postgres}")
    return database


def _channel_id(text: str) -> int:
    found = _CHANNEL.fullmatch(text.strip())
    if found is None or not 0 < int(found[1]) < 2**63:
        raise typer.BadParameter("Choose Copy Link in the channel's menu, and give that link.")
    return int(found[1])


def _print_version(asked: bool) -> None:  # noqa: FBT001 (Typer calls this.)
    if asked:
        typer.echo(f"wordcode {version('wordcode-bot')}")
        raise typer.Exit


@app.callback()
def _options(
    *,
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Declare the options that come before a command."""


# Typer's own error for an extra argument would repeat it, and it may well be the token.
@app.command(context_settings={"allow_extra_args": True})
def setup(
    context: typer.Context,
    *,
    yes: Annotated[bool, typer.Option("--yes", help="Make the changes without asking.")] = False,
) -> None:
    """Take the bot's token, configure its application, and print the invite link."""
    from bot.hosting.setup.dialogue import set_up

    _set_up_logging(logging.ERROR)
    with _one_line_errors():
        if context.args:
            raise CannotStart("This takes no argument. It asks for the token, and keeps it hidden.")
        is_complete = set_up(ask_first=not yes)
    if not is_complete:
        raise typer.Exit(1)
    typer.echo("\nThen start the bot with `wordcode run` or `make run`.")


@app.command()
def check(
    *,
    channel: Annotated[
        int | None,
        typer.Option(
            metavar="ID",
            parser=_channel_id,
            help="Also post, edit and react in this channel. Give its id or its link.",
        ),
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")] = False,
) -> None:
    """Test the installation, and say how to mend it. This is safe while the bot runs."""
    from bot.hosting.check import findings
    from bot.hosting.check.checks import run_checks

    def show(name: str, finding: findings.Finding) -> None:
        if not json:
            typer.echo(findings.as_line(name, finding))

    _set_up_logging(logging.ERROR)
    _clean_up_on_signals()
    found = asyncio.run(run_checks(channel, show))
    typer.echo(findings.as_json(found) if json else findings.summary(found))
    if not findings.can_serve(found):
        raise typer.Exit(1)


@app.command()
def run() -> None:
    """Connect to Discord and serve. With no token, it offers to run the setup first."""
    from bot.hosting.serve import serve
    from bot.hosting.setup.dialogue import offer_setup

    _set_up_logging(logging.INFO)
    with _one_line_errors():
        offer_setup()
        _keep_pauses_short()
        asyncio.run(serve(load_settings()))


@app.command()
def web(
    *,
    port: Annotated[
        int | None,
        typer.Option(
            min=0, max=65535, help="The default is WORDCODE_WEB_PORT, or 8080. 0 is any free port."
        ),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the URL.")] = False,
) -> None:
    """Serve the page alone, open to guests. It needs no Discord and no token."""
    from bot.hosting.page_alone import serve_page_alone

    _set_up_logging(logging.WARNING)
    with _one_line_errors():
        _keep_pauses_short()
        asyncio.run(serve_page_alone(load_settings(), port=port, browser=not no_browser))


@app.command()
def demo(
    *,
    dm: Annotated[bool, typer.Option("--dm", help="Show a DM with the bot.")] = False,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="The default is any free port.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the URL.")] = False,
) -> None:
    """Play in a browser, against a simulated Discord. It needs no token."""
    with _one_line_errors():
        if find_spec("simcord") is None:
            raise CannotStart('The demo needs the demo extra: pip install ".[demo]" in a clone.')
        from bot.demo import run_demo

        _set_up_logging(logging.WARNING)
        with suppress(KeyboardInterrupt):
            asyncio.run(
                run_demo(
                    dm=dm,
                    port=port or None,
                    browser=not no_browser,
                    letter_tiles=load_settings().letter_tiles,
                )
            )


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="The file to write.", readable=False)],
    *,
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Copy the database to a file. This is safe while the bot runs, and needs no token."""
    _clean_up_on_signals()
    with _one_line_errors():
        database = _sqlite_file("Back it up with `pg_dump --format=custom --file=FILE URL`.")
        copies.back_up(database, file, overwrite=force)
    typer.echo(f"Backed up {database} to {file}")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A file that `backup` wrote.", readable=False)],
) -> None:
    """Check a backup and make it the database, keeping what it replaces. Stop the bot first."""
    _clean_up_on_signals()
    with _one_line_errors():
        database = _sqlite_file(
            "Restore a file from `pg_dump` with `pg_restore --dbname=URL FILE`, "
            "into an empty database."
        )
        kept = copies.restore(database, file, datetime.now(UTC))
    typer.echo(f"Restored {file} to {database}")
    if kept is not None:
        typer.echo(f"The database that it replaced is kept as {kept}")


@app.command()
def copy(
    url: Annotated[str, typer.Argument(help="The postgresql:// URL of an empty database.")],
) -> None:
    """Copy the SQLite database into PostgreSQL, and check every table. Stop the bot first."""
    _clean_up_on_signals()
    with _one_line_errors():
        database = _sqlite_file("Set it to the SQLite file that you want to copy.")
        target = postgres_url(url, "The argument").get_secret_value()
        from bot.storage.copy_to_postgres import copy_to_postgres
        from bot.terminal.progress import progress_bar

        with progress_bar(f"Reading {database.name}") as track:
            counts = copy_to_postgres(database, target, track)
    typer.echo(f"Copied and checked {sum(counts.values()):,} rows in {len(counts)} tables.")
    typer.echo("Now set WORDCODE_DATABASE to that URL, and start the bot.")


app.command()(terminal.solve)
app.command()(terminal.letters)
app.command()(terminal.evaluate)
