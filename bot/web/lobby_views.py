"""The list of games, and a report on homework, as the page gets them."""

from typing import Any

from bot.locales.translation import gettext, ngettext
from bot.model.challenges import Challenge
from bot.model.homework import Assignment
from bot.services.homework.progress import Report
from bot.services.lobby import Lobby
from bot.web import game_names, match_views
from bot.web.invitation_views import listed_json
from bot.web.views import summary_json


def lobby_json(lobby: Lobby) -> dict[str, Any]:
    daily = None
    if lobby.daily is not None:
        state = gettext("finished") if lobby.has_done_daily else gettext("ready to play")
        daily = {"title": game_names.daily_name(lobby.daily), "facts": [state]}
    return {
        "daily": daily,
        "matches": [match_views.listed_json(each) for each in lobby.matches],
        "games": [summary_json(board) for board in lobby.boards],
        "challenges": [_challenge_json(each) for each in lobby.challenges],
        "homework": [_homework_json(each) for each in lobby.homework],
    }


def report_json(report: Report) -> dict[str, Any]:
    return {
        "name": report.assignment.list_name,
        "found": report.found,
        "tried": report.tried,
        "missed": report.missed,
        "open": report.is_open,
    }


def _challenge_json(challenge: Challenge) -> dict[str, Any]:
    listed = listed_json(challenge)
    return {"id": challenge.id, "title": listed["title"], "facts": listed["facts"]}


def _homework_json(assignment: Assignment) -> dict[str, Any]:
    size = ngettext("{count} word", "{count} words", assignment.size)
    return {
        "id": assignment.id,
        "title": assignment.list_name,
        "facts": [gettext("Homework"), size],
    }
