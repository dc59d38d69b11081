"""The replies about recorded Wordle results."""

from bot.game.pasted import Result
from bot.game.play import points
from bot.services.scores.wordle_results import DAYS_TO_POST, Report, Unranked
from bot.storage.queries.credits import Finisher
from bot.storage.queries.results import Score
from bot.ui.reply import Reply
from bot.ui.screens.finishers import by_score, names
from bot.ui.text import count, escape, lines

_UNRANKED = {
    Unranked.LATE: f"A result that is posted over {DAYS_TO_POST} days late earns no points.",
    Unranked.RESET: "A result from before this server's reset stays off the leaderboard.",
}


def recorded(report: Report) -> Reply:
    reasons = {each.unranked for each in report.recorded}
    notes = [note for reason, note in _UNRANKED.items() if reason in reasons]
    if len(report.recorded) == 1 and not report.unlinked:
        (only,) = report.recorded
        what = f"Wordle {only.result.number:,} for **{escape(only.name)}**: {_score(only.result)}"
        repeated = f"I already have {what}. The first result stands."
        return Reply(lines(f"Recorded {what}" if only.new else repeated, *notes))
    number = f" for Wordle {report.recorded[0].result.number:,}" if report.recorded else ""
    scores = [
        Finisher(each.name, Score(each.result.won_in, points(each.result.won_in)))
        for each in report.recorded
    ]
    return Reply(
        lines(
            f"Recorded {count(len(scores), 'result')}{number}.",
            by_score(scores),
            f"I skipped these players, because they are not mentions: {names(report.unlinked)}"
            if report.unlinked
            else None,
            *notes,
        )
    )


def import_progress(channel_id: int, read: int) -> Reply:
    return Reply(f"Reading <#{channel_id}>: {count(read, 'message')} so far…")


def import_done(channel_id: int, read: int, found: int, refused: int, cut: bool) -> Reply:
    return Reply(
        lines(
            f"Read {count(read, 'message')} in <#{channel_id}> and found {count(found, 'result')}.",
            f"I refused {count(refused, 'result')}. Use **Record result** on one to see why."
            if refused
            else None,
            "I stopped there, at my limit for one import." if cut else None,
        )
    )


def _score(result: Result) -> str:
    return escape(f"{result.won_in or 'X'}/6{'*' * result.hard}")
