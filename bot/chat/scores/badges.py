"""The announcements of badges, and the list of them in `/stats`."""

from collections.abc import Collection, Sequence

from bot.chat.daily import finishers
from bot.chat.drawing.text import labelled, lines
from bot.locales.translation import gettext, translate
from bot.model.scores import Badge
from bot.services.scores.badge_looks import LOOKS


def announcement(badge: Badge, names: Sequence[str] | None, *, text_only: bool = False) -> str:
    """Give `names` on a public message. Without them, this speaks to the reader."""
    label, reason = _label(badge, text_only=text_only), translate(LOOKS[badge].reason)
    if names is None:
        return gettext("You earned a badge: {label}. {reason}", label=label, reason=reason)
    return gettext(
        "New badge for {names}: {label}. {reason}",
        names=finishers.names(names),
        label=label,
        reason=reason,
    )


def earned(badges: Collection[Badge], *, text_only: bool) -> str:
    return lines(
        gettext("**Badges** ({earned} of {total})", earned=len(badges), total=len(Badge)),
        ", ".join(_label(each, text_only=text_only, bold=False) for each in Badge if each in badges)
        or gettext("`/help` says how to earn them."),
    )


def catalogue(*, text_only: bool) -> str:
    return lines(
        *(
            labelled(_label(each, text_only=text_only), translate(LOOKS[each].reason))
            for each in Badge
        )
    )


def _label(badge: Badge, *, text_only: bool, bold: bool = True) -> str:
    emoji, name = LOOKS[badge].emoji, translate(LOOKS[badge].name)
    name = f"**{name}**" if bold else name
    return name if text_only else f"{emoji}\N{NO-BREAK SPACE}{name}"
