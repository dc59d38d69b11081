"""Wording a failed delivery for a manager. What is stored is the English text of the log."""

import re
from collections.abc import Iterable

from bot.chat.drawing.text import join_with_dots, lines, relative_time
from bot.game.messages import N_
from bot.locales.translation import gettext
from bot.model.messages import DeliveryFailure

_CHALLENGE_CARD = N_("I couldn't show the card of a challenge or a race.")
ACTIONS = {
    "Answering a player": N_("I couldn't answer a player."),
    "Posting a board": N_("I couldn't post a board."),
    "Starting a round": N_("I couldn't start a round."),
    "Checking a board": N_("I couldn't look for guesses that I had missed."),
    "Deleting an old board": N_("I couldn't delete an old board."),
    "Updating a card": _CHALLENGE_CARD,
    "Showing a race's progress": _CHALLENGE_CARD,
    "Updating a match's card": N_("I couldn't show the card of a match."),
    "Updating a homework card": N_("I couldn't show a homework card."),
    "Posting a summary": N_("I couldn't post a summary that a player shared from the page."),
    "Updating a daily card": N_("I couldn't show the daily's card."),
    "Posting a recap": N_("I couldn't post a recap."),
    "Posting a podium": N_("I couldn't post a podium."),
    "Posting a notice": N_("I couldn't post a notice."),
    "Posting the welcome": N_("I couldn't post my welcome."),
    "Reacting": N_("I couldn't react to a message."),
    "Importing results": N_("I couldn't import Wordle results."),
    "Catching up on results": N_("I couldn't look for Wordle results that I had missed."),
    "Changing the champion role": N_("I couldn't change the champion role."),
}
CAUSES = {
    "no public channel that the bot may post in": N_(
        "I had no public channel to post in. Choose a recap channel in `/server settings`."
    ),
    "it may already have been sent": N_(
        "I may have sent it already, so I didn't send it again. There is nothing to mend."
    ),
}
_DENIED = N_("Discord denied me permission. Check my role, and the channel's permissions.")
_AUTOMOD = N_("AutoMod blocked my message. Exempt my role from that rule in Server Settings.")
_BY_CODE = {
    10003: N_("The channel has been deleted. Choose another."),
    50001: _DENIED,
    50013: _DENIED,
    50083: N_("The thread was archived. Post in it to open it again."),
    60003: N_(
        "This server requires two-factor authentication. Ask this bot's owner to turn it on."
    ),
    160005: N_("The thread was locked. Unlock it, or choose another channel."),
    200000: _AUTOMOD,
    240000: _AUTOMOD,
    400001: N_("Discord has limited uploads in this server, so I leave pictures out for now."),
}
_CLOSED_DMS = (50007, 50278)
LEFT_OUT = ("Looking for a channel", "Leaving a server")
"""A manager has nothing to mend when one of these fails.

The first fails whenever a chosen channel has been deleted, and the bot then forgets the channel.
"""


def for_managers(failures: Iterable[DeliveryFailure]) -> list[DeliveryFailure]:
    """Leave out the failures that say nothing about the server."""
    return [
        each for each in failures if each.action not in LEFT_OUT and _code(each) not in _CLOSED_DMS
    ]


def permissions_missed(failure: DeliveryFailure) -> list[str]:
    before, _, names = failure.cause.partition("missing ")
    return [] if before else names.split(", ")


def describe(failure: DeliveryFailure, *, is_mended: bool) -> str:
    channel = f"<#{failure.channel_id}>" if failure.channel_id else None
    action = gettext(ACTIONS.get(failure.action) or N_("I couldn't finish a task."))
    return lines(
        "- " + join_with_dots(relative_time(failure.at), channel),
        f"  {action} {_cause(failure, is_mended=is_mended)}",
    )


def _cause(failure: DeliveryFailure, *, is_mended: bool) -> str:
    if names := ", ".join(map(gettext, permissions_missed(failure))):
        if is_mended:
            return gettext("I lacked: {permissions}. That has been mended.", permissions=names)
        return gettext(
            "I lacked: {permissions}. Allow that in the channel's permissions.", permissions=names
        )
    code = _code(failure)
    if known := CAUSES.get(failure.cause) or _BY_CODE.get(code):
        return gettext(known)
    if failure.cause.startswith("Discord answered 403") and not code:
        return gettext(_DENIED)
    return gettext(
        "Discord refused it with code {code}. If that goes on, tell this bot's operator.",
        code=str(code),
    )


def _code(failure: DeliveryFailure) -> int:
    found = re.search(r"\(code (\d+)\)", failure.cause)
    return int(found[1]) if found else 0
