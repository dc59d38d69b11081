"""How far the bot has read each results channel, so that it can catch up after being away."""

from collections.abc import Iterable

from bot.game import days
from bot.services.context import Transaction
from bot.services.scores import wordle_results
from bot.services.scores.wordle_results import Post
from bot.storage.queries import servers

FIRST_LOOK_BACK = days.DAY
"""This is for a channel that was chosen before the bot kept track of its place."""


def read_until(tx: Transaction, server_id: int) -> dict[int, float]:
    marks = servers.results_read_until(tx.db, server_id)
    return {channel_id: at or tx.now - FIRST_LOOK_BACK for channel_id, at in marks.items()}


def mark_read(tx: Transaction, channel_ids: Iterable[int], until: float) -> None:
    for channel_id in channel_ids:
        servers.mark_results_read(tx.db, channel_id, until)


def record(tx: Transaction, server_id: int, post: Post) -> bool:
    """Return whether the post held a result that was not yet recorded."""
    report = wordle_results.record_unprompted(tx, server_id, post)
    return any(each.new for each in report.recorded)
