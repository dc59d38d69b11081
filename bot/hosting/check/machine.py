"""The checks of this machine: its settings, its database and its clock."""

import time
from contextlib import AbstractContextManager
from datetime import timedelta
from pathlib import Path

from babel.dates import format_timedelta

from bot.hosting import env_file
from bot.hosting.check.findings import Finding, Skipped, Status
from bot.hosting.check.installation import Installation
from bot.hosting.misspelt_settings import misspelt_settings
from bot.hosting.open_storage import describe_database, stopping_if_unusable
from bot.hosting.settings import Settings
from bot.hosting.tokens import TOKEN, is_in_environment, token_in
from bot.storage.errors import DatabaseUnavailable, UnusableDatabase
from bot.storage.inspection import Inspection, inspect_postgres, inspect_sqlite

CLOCK_TOLERANCE = timedelta(seconds=30)
PERIODS = {"day": timedelta(days=1), "week": timedelta(weeks=1)}


async def check_settings(installation: Installation) -> Finding:
    installation.load_settings()
    installation.settings.shards()
    if misspelt := misspelt_settings():
        return Finding(Status.WARN, " ".join(misspelt), "Correct it, and restart the bot.")
    saved = env_file.saved_token()
    if saved and is_in_environment() and saved != token_in(installation.settings):
        return Finding(
            Status.WARN,
            f"{TOKEN} in the environment overrides a different token in .env.",
            f"To use the one in .env, run `unset {TOKEN}`.",
        )
    if saved and env_file.others_can_read():
        return Finding(
            Status.WARN, "Other users can read the token in .env.", "Run `chmod 600 .env`."
        )
    return Finding(Status.OK, "The settings are valid.")


async def check_database(installation: Installation) -> Finding:
    settings = installation.settings
    with stopping_if_unusable(settings), _inspect(settings, verify=True) as found:
        owner = found.application_id()
    name = describe_database(settings)
    if not found.format:
        return Finding(
            Status.WARN,
            f"{name} has no data yet. The bot creates its tables when it first starts.",
            "If the bot has run before, run this in its folder and with its settings.",
        )
    if owner and installation.application_id not in (None, owner):
        return Finding(
            Status.WARN,
            f"{name} belongs to another application, whose id is {owner}.",
            "Give each application its own WORDCODE_DATABASE.",
        )
    if found.format < found.latest_format:
        return Finding(
            Status.WARN,
            f"{name} has the older format {found.format}. "
            f"The bot migrates it to format {found.latest_format} when it next starts.",
            "Make a backup first.",
        )
    return Finding(Status.OK, f"{name} is usable, and has the current format {found.format}.")


async def check_clock(installation: Installation) -> Finding:
    if (skew := installation.clock.skew()) is None:
        raise Skipped("This needs an answer from Discord with the date on it.")
    if abs(skew) <= CLOCK_TOLERANCE.total_seconds():
        return Finding(Status.OK, "This machine's clock agrees with Discord's.")
    lead = format_timedelta(timedelta(seconds=skew), locale="en")
    wrong = f"This machine's clock is {lead} {'ahead of' if skew > 0 else 'behind'} Discord's"
    mend = "Set it from the network, as with `timedatectl set-ntp true`."
    if installation.clock.is_wrong():
        return Finding(Status.FAIL, f"{wrong}, so the bot would wait and play nothing.", mend)
    return Finding(Status.WARN, f"{wrong}, so days and rounds end at the wrong time.", mend)


async def count_play(installation: Installation) -> Finding:
    try:
        with _inspect(installation.settings, verify=False) as found:
            used = {
                name: found.usage_since(time.time() - period.total_seconds())
                for name, period in PERIODS.items()
            }
    except (UnusableDatabase, DatabaseUnavailable) as error:
        raise Skipped(f"Play cannot be counted, as the database is unreadable: {error}.") from None
    sentences = (
        f"In the last {name}, {counted(each.players, 'player')} guessed in "
        f"{counted(each.games, 'game')}."
        for name, each in used.items()
    )
    counts = {name: each._asdict() for name, each in used.items()}
    return Finding(Status.OK, " ".join(sentences), counts=counts)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _inspect(settings: Settings, *, verify: bool) -> AbstractContextManager[Inspection]:
    if isinstance(settings.database, Path):
        return inspect_sqlite(settings.database, verify=verify)
    return inspect_postgres(settings.database.get_secret_value())
