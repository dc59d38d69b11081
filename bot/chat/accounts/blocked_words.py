"""The answers to `/server block`, `/server unblock` and `/server blocked`."""

from bot.chat.drawing.reply import File, Reply
from bot.chat.drawing.text import lines
from bot.locales.translation import gettext, ngettext
from bot.services.accounts.blocked_words import MAX_BLOCKED, BlockChange

MAX_LIST_IN_MESSAGE = 1500


def blocked(change: BlockChange) -> Reply:
    return Reply(
        lines(
            ngettext("Blocked {count} word.", "Blocked {count} words.", change.changed),
            gettext("Already blocked: {unchanged}.", unchanged=change.unchanged)
            if change.unchanged
            else None,
            _summary(change),
        )
    )


def unblocked(change: BlockChange) -> Reply:
    return Reply(
        lines(
            ngettext("Unblocked {count} word.", "Unblocked {count} words.", change.changed),
            gettext("Not on this server's list: {unchanged}.", unchanged=change.unchanged)
            if change.unchanged
            else None,
            _summary(change),
        )
    )


def listing(words: frozenset[str]) -> Reply:
    if not words:
        return Reply(gettext("This server has blocked no words. `/server block` adds some."))
    heading = ngettext(
        "This server has blocked {total} of at most {count} word.",
        "This server has blocked {total} of at most {count} words.",
        MAX_BLOCKED,
        total=len(words),
    )
    listed = ", ".join(sorted(words))
    if len(listed) <= MAX_LIST_IN_MESSAGE:
        return Reply(lines(heading, f"||{listed}||"))
    data = lines(*sorted(words)).encode()
    return Reply(
        heading, file=File("blocked-words.txt", data, gettext("The blocked words, one a line"))
    )


def _summary(change: BlockChange) -> str:
    return ngettext(
        "The list has {total} of at most {count} word, and `/server blocked` shows it. "
        "Games that have already begun, and the daily, are not affected.",
        "The list has {total} of at most {count} words, and `/server blocked` shows it. "
        "Games that have already begun, and the daily, are not affected.",
        MAX_BLOCKED,
        total=change.total,
    )
