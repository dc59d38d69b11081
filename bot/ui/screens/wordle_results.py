"""Recorded Wordle results, and the morning recap."""

from collections.abc import Sequence
from itertools import groupby

from bot.game.pasted import Result
from bot.game.rules import Rules
from bot.services.daily.recaps import Recap
from bot.services.scores.wordle_results import DAYS_TO_POST, Report, Unranked
from bot.storage.queries.results import Score
from bot.ui.dispatch.actions import Action
from bot.ui.reply import PRIMARY, Button, Reply, panel
from bot.ui.text import count, escape, join_with_dots, lines, paragraphs, size

_NAMES_A_LINE = 200
"""The most characters of names on a line. The message fits even if every line is full."""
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
    scores = [(each.name, Score(each.result.won_in, 1)) for each in report.recorded]
    return Reply(
        lines(
            f"Recorded {count(len(scores), 'result')}{number}.",
            _by_score(scores),
            f"I skipped these players, because they are not mentions: {_names(report.unlinked)}"
            if report.unlinked
            else None,
            *notes,
        )
    )


def recap(found: Recap) -> Reply:
    streak = f"This server's streak is **{count(found.streak, 'day')}**."
    description = paragraphs(
        _by_score(found.daily) or "Nobody here played yesterday's daily.",
        lines("**Wordle** (self-reported)", _by_score(found.wordle)) if found.wordle else None,
        f"🔥 {streak}" if found.streak else f"{streak} One win today starts it.",
    )
    return Reply(
        embed=panel(join_with_dots(Rules.title, f"Recap of daily {found.number}"), description),
        buttons=[Button("Play today's", Action.DAILY.id(), PRIMARY)],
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


def _by_score(scores: Sequence[tuple[str, Score]]) -> str:
    def order(entry: tuple[str, Score]) -> tuple[bool, bool, int]:
        score = entry[1]
        assisted = bool(score.won_in and not score.points)
        return not score.won_in, assisted, 0 if assisted else score.won_in

    drawn: list[str] = []
    for (lost, assisted, won_in), group in groupby(sorted(scores, key=order), key=order):
        label = "Assisted" if assisted else f"{'X' if lost else won_in}/6"
        crown = " 👑" if not drawn and won_in else ""
        drawn.append(f"**{label}** {_names([name for name, _ in group])}{crown}")
    return lines(*drawn)


def _names(names: Sequence[str]) -> str:
    shown: list[str] = []
    for name in (escape(each, max_emoji=0) for each in names):
        if size(", ".join([*shown, name])) > _NAMES_A_LINE:
            return f"{', '.join(shown)} and {len(names) - len(shown):,} more"
        shown.append(name)
    return ", ".join(shown)
