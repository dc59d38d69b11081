"""The questions that setup asks, and what it says.

Questions are asked outside the event loop, so that Ctrl+C ends them at once.
"""

import asyncio
import sys
from contextlib import suppress
from getpass import getpass

import discord
import typer

from bot.hosting import env_file
from bot.hosting.application import (
    PORTAL,
    TokenRefused,
    application_of,
    invite_link,
    logged_in,
)
from bot.hosting.settings import CannotStart, Settings, load_settings
from bot.hosting.setup.changes import Change, make_changes, needed_changes
from bot.hosting.tokens import TOKEN, is_in_environment, tidy_token, token_in


def has_terminal() -> bool:
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))


def offer_setup() -> None:
    """Offer to set the bot up, if it has no token and somebody is there to answer."""
    if token_in(load_settings()) or not has_terminal():
        return
    if typer.confirm("The bot has no token yet. Set it up now?", default=True):
        set_up(ask_first=True)
        typer.echo("\nStarting the bot. Press Ctrl+C to stop it.")


def set_up(*, ask_first: bool) -> bool:
    """Return whether all went well. If not, what is left to do has been printed."""
    settings = load_settings()
    token, app = _working_token(settings, ask_first=ask_first)
    typer.echo(f"The token works. It belongs to {app.name}.")
    _save(token, is_from_environment=is_in_environment() and token == token_in(settings))
    is_configured = _configure(token, needed_changes(app, settings), ask_first=ask_first)
    if app.custom_install_url:
        typer.echo('"Add App" opens your custom install URL. Make sure that it has the bot scope.')
    typer.echo(f"\nOpen this link to add the bot to a server:\n{invite_link(app)}")
    if is_overridden := token_in(load_settings()) != token:
        typer.echo(
            f"\n{TOKEN} is also set in the environment, and overrides the token in .env. "
            f"Run `unset {TOKEN}`, and remove it from wherever it is set."
        )
    return is_configured and not is_overridden


def _working_token(settings: Settings, *, ask_first: bool) -> tuple[str, discord.AppInfo]:
    token, saved = token_in(settings), env_file.saved_token()
    # With --yes, a token that was given is never asked for again, even if it is refused.
    may_ask = has_terminal() and (ask_first or not token)
    if token:
        source = f"{TOKEN} in {'the environment' if is_in_environment() else '.env'}"
        try:
            return token, _fetch_application(token)
        except TokenRefused as refusal:
            problem = f"{source} does not work. {refusal}"
    else:
        problem = (
            f"There is no terminal in which to ask for the token. Get one at {PORTAL}, "
            f"set {TOKEN}, and run `wordcode setup --yes`."
        )
    if saved != token and (app := _application_if_accepted(saved)):
        return saved, app
    if not may_ask:
        raise CannotStart(problem)
    if token:
        typer.echo(f"{problem}\n")
    return _ask_for_token()


def _ask_for_token() -> tuple[str, discord.AppInfo]:
    typer.echo(
        f"Open {PORTAL} and choose New Application.\n"
        "Then, under Bot, choose Reset Token and copy the token.\n"
    )
    while True:
        # Typer's prompt appears a moment before the echo stops, which would show a quick paste.
        if token := tidy_token(getpass("Paste the token (it stays hidden): ")):
            try:
                return token, _fetch_application(token)
            except TokenRefused as refusal:
                typer.echo(refusal)


def _fetch_application(token: str) -> discord.AppInfo:
    async def fetch() -> discord.AppInfo:
        async with logged_in(token) as client:
            return application_of(client)

    return asyncio.run(fetch())


def _application_if_accepted(token: str) -> discord.AppInfo | None:
    with suppress(TokenRefused):
        return _fetch_application(token)
    return None


def _save(token: str, *, is_from_environment: bool) -> None:
    saved = env_file.saved_token()
    if saved == token and not env_file.others_can_read():
        return
    # Discord shows a token only once, so one that still works is never overwritten.
    if is_from_environment and saved != token and _application_if_accepted(saved):
        typer.echo(f"{TOKEN} in the environment overrides another token in .env, which is kept.")
        return
    try:
        env_file.save_token(token)
    except CannotStart:
        if not is_from_environment and saved != token:
            raise
        typer.echo(".env cannot be written, so it is left as it is.")
    else:
        typer.echo(f"It is saved in {env_file.ENV_FILE.absolute()}, which only its owner can read.")


def _configure(token: str, changes: list[Change], *, ask_first: bool) -> bool:
    if not changes:
        typer.echo("The application needs no changes.")
        return True
    typer.echo("\nThese changes to the application remove nothing that you have set:")
    for change in changes:
        typer.echo(f"  - {change.summary}")
    if ask_first and not has_terminal():
        typer.echo("There is no terminal in which to ask. Run `wordcode setup --yes` to make them.")
        return False
    if ask_first and not typer.confirm("Make these changes?", default=True):
        typer.echo("The application is unchanged. Run `wordcode setup` if you change your mind.")
        return True
    failures = asyncio.run(_make(token, changes))
    if made := len(changes) - len(failures):
        count = "1 change" if made == 1 else f"{made} changes"
        typer.echo(f"Made {count}. If the bot is already running, restart it.")
    for change, advice in failures.items():
        typer.echo(f"\nNot done: {change.summary}\n{advice}")
    return not failures


async def _make(token: str, changes: list[Change]) -> dict[Change, str]:
    # The application is read again, because its owner may have edited it while the question waited.
    async with logged_in(token) as client:
        return await make_changes(application_of(client), changes)
