"""The list of checks, and running them. To add one, write its function and name it here."""

from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack

from bot.chat.delivery.failures import DISCORD_FAILURES, describe_failure
from bot.hosting.check import activity, machine, page, portal
from bot.hosting.check.channel import ChannelTrial
from bot.hosting.check.findings import Finding, Skipped, Status
from bot.hosting.check.installation import Installation
from bot.hosting.settings import CannotStart

Check = Callable[[Installation], Awaitable[Finding]]
"""A check may also raise `Skipped`, or `CannotStart` for a failure."""

CHECKS: dict[str, Check] = {
    # These two come first, because they load the settings and log in for the others.
    "settings": machine.check_settings,
    "token": portal.check_token,
    "database": machine.check_database,
    "clock": machine.check_clock,
    "intent": portal.check_intent,
    "install": portal.check_install,
    "commands": portal.check_commands,
    "tiles": portal.check_tiles,
    "page": page.check_page,
    "activity": activity.check_activity,
    "servers": portal.count_servers,
    "play": machine.count_play,
}


async def run_checks(
    channel_id: int | None, show: Callable[[str, Finding], None]
) -> dict[str, Finding]:
    """Call `show` with each finding as soon as it is made, and return them all by name."""
    findings = {}
    async with AsyncExitStack() as stack:
        installation = Installation(stack)

        async def run(checks: dict[str, Check]) -> None:
            for name, check in checks.items():
                findings[name] = await _finding_of(check, installation)
                show(name, findings[name])

        await run(CHECKS)
        if channel_id is not None:
            trial = ChannelTrial(channel_id)
            try:
                await run(
                    {
                        "channel": trial.find_channel,
                        "board": trial.post_board,
                        "picture": trial.post_picture,
                        "edit": trial.edit_board,
                        "reaction": trial.react,
                    }
                )
            finally:
                await run({"tidying": trial.tidy_up})
    return findings


async def _finding_of(check: Check, installation: Installation) -> Finding:
    try:
        return await check(installation)
    except Skipped as reason:
        return Finding(Status.SKIP, str(reason))
    except CannotStart as error:
        # Its first sentence says what is wrong, and any others say what to do.
        problem, stop, fix = str(error).partition(". ")
        return Finding(Status.FAIL, problem + stop.strip(), fix or "Correct that, and check again.")
    except DISCORD_FAILURES as error:
        problem = f"This could not be tested: {describe_failure(error)}."
        return Finding(Status.WARN, problem, "Run the check again.")
