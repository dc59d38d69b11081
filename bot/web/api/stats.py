"""A player's own figures, recent dailies and badges."""

from typing import Any

from aiohttp import web

from bot.game import days
from bot.game.family import FAMILY
from bot.game.rules import LIMITS, Rules
from bot.locales.translation import gettext, translate
from bot.services.scores import stats
from bot.services.scores.badge_looks import LOOKS
from bot.services.scores.stats import Stats, Tally
from bot.web.visitors import visitor_of

routes = web.RouteTableDef()


@routes.get("/api/stats")
async def own_stats(request: web.Request) -> web.Response:
    visitor = await visitor_of(request)
    found = await visitor.read(stats.player_stats, visitor.actor.id)
    played = {Rules.name: found.standard} | found.variants
    tallies = [
        _tally_json(gettext(kind.title), played[name])
        for name, kind in FAMILY.items()
        if name in played
    ]
    if found.wordle.played:
        tallies.append(_tally_json(gettext("Wordle (self-reported)"), found.wordle))
    badges = [
        {
            "emoji": look.emoji,
            "name": translate(look.name),
            "reason": translate(look.reason),
            "earned": badge in found.badges,
        }
        for badge, look in LOOKS.items()
    ]
    return web.json_response(
        {
            "tallies": tallies,
            "matches_won": found.matches_won,
            "daily": None if visitor.is_guest else _daily_json(found),
            "badges": sorted(badges, key=lambda each: not each["earned"]),
        }
    )


def _tally_json(title: str, tally: Tally) -> dict[str, Any]:
    most_guesses = max([min(LIMITS), *tally.spread])
    return {
        "title": title,
        "played": tally.played,
        "won": tally.won,
        "win_rate": tally.win_rate,
        "points": tally.points,
        "spread": [tally.spread.get(used, 0) for used in range(1, most_guesses + 1)],
    }


def _daily_json(found: Stats) -> dict[str, Any]:
    daily = found.daily
    return {
        "streak": daily.streak.current,
        "best": daily.streak.best,
        "days": [
            {
                "date": days.date_of(number).isoformat(),
                "today": number == daily.today,
                "won_in": score.won_in if (score := daily.scores.get(number)) else None,
                "assisted": score is not None and score.assisted,
            }
            for number in found.calendar
            if number <= daily.today
        ],
    }
