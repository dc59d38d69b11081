"""The replies about recorded Wordle results."""

from bot.chat.daily.finishers import by_score, names
from bot.chat.dispatch.advice import explain
from bot.chat.drawing.reply import Reply
from bot.chat.drawing.text import escape, labelled, lines, player_name
from bot.game.errors import Refusal
from bot.game.messages import Message, Plural
from bot.game.pasted import Result
from bot.game.play import points
from bot.locales.translation import gettext, ngettext, number, translate
from bot.model.scores import Finisher, Score
from bot.services.scores.wordle_results import DAYS_TO_POST, Post, Report, Unranked

TOO_LATE = Plural(
    "A result that is posted over {count} day late earns no points.",
    "A result that is posted over {count} days late earns no points.",
    DAYS_TO_POST,
)
_UNRANKED = {
    Unranked.LATE: TOO_LATE,
    Unranked.RESET: Message("A result from before this server's reset stays off the leaderboard."),
}


def recorded(report: Report) -> Reply:
    notes = _notes(report)
    if len(report.recorded) == 1 and not report.unlinked:
        (only,) = report.recorded
        puzzle, name, score = (
            number(only.result.number),
            player_name(only.name),
            _score(only.result),
        )
        outcome = (
            gettext(
                "Recorded Wordle {puzzle} for **{name}**: {score}",
                puzzle=puzzle,
                name=name,
                score=score,
            )
            if only.new
            else gettext(
                "I already have Wordle {puzzle} for **{name}**: {score}. The first result stands.",
                puzzle=puzzle,
                name=name,
                score=score,
            )
        )
        return Reply(lines(outcome, *notes))
    scores = [
        Finisher(each.name, Score(each.result.won_in, points(each.result.won_in)))
        for each in report.recorded
    ]
    return Reply(
        lines(
            ngettext(
                "Recorded {count} result for Wordle {number}.",
                "Recorded {count} results for Wordle {number}.",
                len(scores),
                number=number(report.recorded[0].result.number),
            )
            if scores
            else ngettext("Recorded {count} result.", "Recorded {count} results.", 0),
            by_score(scores),
            gettext(
                "I skipped these players, because they are not mentions: {names}",
                names=names(report.unlinked),
            )
            if report.unlinked
            else None,
            *notes,
        )
    )


def refused(post: Post, refusal: Refusal) -> str:
    """Write the passing notice that goes with a warning in a results channel."""
    name = player_name((post.asked_by or post.author).nickname)
    return labelled(f"**{name}**", explain(refusal))


def why_not_counted(report: Report) -> str | None:
    """Write the passing notice for a recorded result that earns nothing, if this is one."""
    notes = _notes(report)
    if len(report.recorded) != 1:
        return lines(*notes) or None
    return recorded(report).text if notes or not report.recorded[0].agrees else None


def _notes(report: Report) -> list[str]:
    reasons = {each.unranked for each in report.recorded}
    return [translate(note) for reason, note in _UNRANKED.items() if reason in reasons]


def import_progress(channel_id: int, read: int) -> Reply:
    return Reply(
        ngettext(
            "Reading {channel}: {count} message so far…",
            "Reading {channel}: {count} messages so far…",
            read,
            channel=f"<#{channel_id}>",
        )
    )


def import_done(channel_id: int, read: int, found: int, refused: int, *, cut: bool) -> Reply:
    return Reply(
        lines(
            ngettext(
                "Read {count} message in {channel}.",
                "Read {count} messages in {channel}.",
                read,
                channel=f"<#{channel_id}>",
            )
            + " "
            + ngettext("Found {count} result.", "Found {count} results.", found),
            ngettext(
                "I refused {count} result. Use **Record result** on one to see why.",
                "I refused {count} results. Use **Record result** on one to see why.",
                refused,
            )
            if refused
            else None,
            gettext("I stopped there, at my limit for one import.") if cut else None,
        )
    )


def _score(result: Result) -> str:
    return escape(f"{result.won_in or 'X'}/6{'*' * result.hard}")
