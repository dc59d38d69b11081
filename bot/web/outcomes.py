"""What the page says of a finished game: who won, the answers, the points and the streak."""

from collections.abc import Iterator
from typing import Any

from bot.game.colours import PEGS
from bot.game.messages import N_
from bot.locales.translation import gettext, ngettext, translate
from bot.model.games import Status
from bot.model.scores import COUNTED_A_DAY, Badge, Uncounted
from bot.services.lists.lexicons import Answer
from bot.services.play.boards import Board
from bot.services.scores.badge_looks import LOOKS
from bot.wording.names import translated_name

_ENDINGS = {
    Status.LOST: N_("Out of guesses."),
    Status.GIVEN_UP: N_("Given up."),
    Status.EXPIRED: N_("Time ran out."),
    Status.VOID: N_("This game was cut short, so it is not scored."),
}


def outcome_json(board: Board) -> dict[str, Any]:
    streak = board.streak
    # Someone who plays alone and solves only some of the boards is listed as a helper.
    points = board.points + (0 if board.shared else sum(each.points for each in board.helpers))
    return {
        "headline": _headline(board),
        "answers": [_answer(board, each) for each in board.answers],
        "answer_label": _answer_label(board),
        "lines": list(_lines(board)),
        "points": points,
        "streak": {"current": streak.current, "best": streak.best} if streak else None,
        "next_daily_at": board.next_daily_at,
        "badges": [_badge(board, *each) for each in board.badges],
    }


def _headline(board: Board) -> str:
    if board.status is not Status.WON:
        return gettext(_ENDINGS[board.status])
    used = len(board.rows)
    if board.rules.boards > 1:
        return ngettext("All found in {count} guess!", "All found in {count} guesses!", used)
    if board.shared:
        return ngettext(
            "{player} got it in {count}!",
            "{player} got it in {count}!",
            used,
            player=translated_name(board.authors[-1]),
        )
    return ngettext("You got it in {count}!", "You got it in {count}!", used)


def _answer(board: Board, answer: Answer) -> dict[str, Any]:
    rules = board.rules
    has_entry = rules.uses_words and answer.in_dictionary
    # A teacher's clue may be about another sense of the word.
    has_own_clue = bool(board.origin and board.origin.clue)
    return {
        "word": rules.upper(answer.spelling),
        "pegs": None if rules.uses_words else answer.spelling,
        "spoken": answer.spelling if rules.uses_words else _peg_names(answer.spelling),
        "link": rules.language.link(answer.spelling) if has_entry else None,
        "meaning": None if has_own_clue else answer.meaning,
    }


def _peg_names(code: str) -> str:
    return ", ".join(gettext(PEGS[key].name) for key in code)


def _badge(board: Board, badge: Badge, earners: tuple[str, ...]) -> dict[str, Any]:
    look = LOOKS[badge]
    return {
        "emoji": look.emoji,
        "name": translate(look.name),
        "reason": translate(look.reason),
        "earners": earners if board.shared else (),
    }


def _answer_label(board: Board) -> str:
    if board.secret is None and board.challenge and board.challenge.match:
        return gettext("The word is shown when the round ends.")
    if board.secret is None:
        return gettext("The answer stays hidden until the race closes.")
    if board.fitting is not None and board.fitting != 1:
        return ngettext(
            "{count} word was still possible, such as this:",
            "{count} words were still possible, such as this:",
            board.fitting,
        )
    return ""


def _lines(board: Board) -> Iterator[str]:
    if board.assisted and board.status is Status.WON:
        yield gettext("Assisted, so no points.")
    if board.help_ends_streak:
        yield gettext("An assisted daily ends your streak.")
    for helper in board.helpers if board.shared else ():
        yield ngettext(
            "{player} helped: +{count} point",
            "{player} helped: +{count} points",
            helper.points,
            player=translated_name(helper.name),
        )
    if board.challenge and board.challenge.par is not None:
        yield gettext("Par is {par}: the guesses that the solver needs.", par=board.challenge.par)
    if board.challenge and (rivalry := board.challenge.rivalry):
        yield gettext(
            "Running score: {player} {points} – {rival_points} {rival}",
            player=translated_name(rivalry.player),
            points=rivalry.points,
            rival_points=rivalry.rival_points,
            rival=translated_name(rivalry.rival),
        )
    if board.uncounted:
        yield _why_uncounted(board, *board.uncounted)


def _why_uncounted(board: Board, reason: Uncounted, names: tuple[str, ...]) -> str:
    if reason is Uncounted.RACED_ALONE:
        return gettext(
            "These points don't count on the leaderboard unless another player also solves this "
            "race or uses every guess."
        )
    if reason is Uncounted.GUESTS_ALLOWED:
        return gettext("These points don't count on the leaderboard, because guests could join.")
    if reason is Uncounted.SAME_SETTER:
        return gettext(
            "These points don't count on the leaderboard, because only one challenge a day from "
            "the same person does."
        )
    if board.shared:
        return ngettext(
            "The points of {players} don't count on the leaderboard, because only a "
            "player's first {count} game of each day does.",
            "The points of {players} don't count on the leaderboard, because only a "
            "player's first {count} games of each day do.",
            COUNTED_A_DAY,
            players=tuple(map(translated_name, names)),
        )
    return ngettext(
        "These points don't count on the leaderboard, because only your first {count} "
        "challenge or race of each day does.",
        "These points don't count on the leaderboard, because only your first {count} "
        "challenges and races of each day do.",
        COUNTED_A_DAY,
    )
