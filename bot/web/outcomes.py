"""What the page says of a finished game: who won, the answers, the points and the streak."""

from collections.abc import Iterator
from typing import Any

from bot.locales.translation import gettext, ngettext, translate
from bot.model.games import Status
from bot.model.scores import Badge
from bot.services.lists.lexicons import Answer
from bot.services.play.boards import Board
from bot.services.scores.badge_looks import LOOKS
from bot.wording.names import peg_names, translated_name
from bot.wording.outcomes import ENDINGS, why_uncounted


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
        return gettext(ENDINGS[board.status])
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
        "spoken": answer.spelling if rules.uses_words else peg_names(answer.spelling),
        "link": rules.language.link(answer.spelling) if has_entry else None,
        "meaning": None if has_own_clue else answer.meaning,
    }


def _badge(board: Board, badge: Badge, earners: tuple[str, ...]) -> dict[str, Any]:
    look = LOOKS[badge]
    return {
        "emoji": look.emoji,
        "name": translate(look.name),
        "reason": translate(look.reason),
        "earners": earners if board.shared else (),
    }


def _answer_label(board: Board) -> str:
    if board.secret is None and board.match:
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
        reason, names = board.uncounted
        yield why_uncounted(board, reason, tuple(map(translated_name, names)))
