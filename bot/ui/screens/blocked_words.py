"""The answers to `/server block`, `/server unblock` and `/server blocked`."""

from bot.services.accounts.blocked_words import MAX_BLOCKED, BlockChange
from bot.ui.reply import File, Reply
from bot.ui.text import count, lines

MAX_LIST_IN_MESSAGE = 1500


def blocked(change: BlockChange) -> Reply:
    return Reply(
        lines(
            f"Blocked {count(change.changed, 'word')}.",
            f"Already blocked: {change.unchanged}." if change.unchanged else None,
            _summary(change),
        )
    )


def unblocked(change: BlockChange) -> Reply:
    return Reply(
        lines(
            f"Unblocked {count(change.changed, 'word')}.",
            f"Not on this server's list: {change.unchanged}." if change.unchanged else None,
            _summary(change),
        )
    )


def listing(words: frozenset[str]) -> Reply:
    if not words:
        return Reply("This server has blocked no words. `/server block` adds some.")
    heading = f"This server has blocked {len(words):,} of at most {MAX_BLOCKED:,} words."
    listed = ", ".join(sorted(words))
    if len(listed) <= MAX_LIST_IN_MESSAGE:
        return Reply(lines(heading, f"||{listed}||"))
    data = lines(*sorted(words)).encode()
    return Reply(heading, file=File("blocked-words.txt", data, "The blocked words, one a line"))


def _summary(change: BlockChange) -> str:
    return (
        f"The list has {change.total:,} of at most {MAX_BLOCKED:,} words, and `/server blocked` "
        "shows it. Games that have already begun, and the daily, are not affected."
    )
