"""Setting a word on the page, for friends who get its link or for a rival in Discord."""

from typing import Any

from aiohttp import web

from bot.game.family import FAMILY
from bot.game.riddle import MAX_CLUE
from bot.game.rules import Rules
from bot.locales.translation import gettext
from bot.locales.typed_terms import pegs_in_english
from bot.services.challenges import invitations, rematches
from bot.services.challenges.invitations import NewChallenge
from bot.services.play.game_options import GameOptions, rules_here
from bot.web import game_choices, keyboards, limits
from bot.web.api.guests import Text
from bot.web.bodies import Body, Id, Malformed, read_body
from bot.web.invitation_views import name_json
from bot.web.visitors import find_visitor, visitor_of
from wordlists.languages import language, language_codes

routes = web.RouteTableDef()


class Setting(Body):
    secret: Text
    clue: Text = ""
    name: Text | None = None
    rules: Text = Rules.name
    guesses: int | None = None
    hard: bool = False
    language: Text | None = None
    custom: bool = False
    rematch_of: Text | None = None
    answers_game: Id | None = None
    """A game whose setter gets this challenge in Discord. The challenge then has no link."""


@routes.get("/api/challenges/choices")
async def choices(request: web.Request) -> web.Response:
    visitor = await find_visitor(request)
    usual = await visitor.read(rules_here, GameOptions()) if visitor else Rules()
    return web.json_response(
        {
            "rules": [_rules_json(kind()) for kind in FAMILY.values() if not kind.why_not_settable],
            "languages": [
                {"code": code, "name": language(code).own_name} for code in language_codes()
            ],
            "language": usual.language.code,
            "max_clue": MAX_CLUE,
            "naming": name_json(visitor.actor.person if visitor else None),
        }
    )


@routes.post("/api/challenges")
async def set_challenge(request: web.Request) -> web.Response:
    body, visitor = await read_body(request, Setting), await visitor_of(request)
    if body.rules not in FAMILY or body.language not in (None, *language_codes()):
        raise Malformed
    if body.guesses not in (None, *game_choices.guess_limits(FAMILY[body.rules]())):
        raise Malformed
    limits.take(request, limits.NEW_GAMES)
    options = GameOptions(
        body.rules, limit=body.guesses, hard=body.hard, language=body.language, custom=body.custom
    )
    new = NewChallenge(options, pegs_in_english(body.secret), body.clue, body.name, body.rematch_of)
    if body.answers_game is None:
        challenge = await visitor.write(invitations.set_challenge, new)
    else:
        challenge = await visitor.write(rematches.challenge_back, body.answers_game, new)
    return web.json_response({"invitation": challenge.invitation})


def _rules_json(rules: Rules) -> dict[str, Any]:
    keys = () if rules.uses_words else (key for row in keyboards.keyboard(rules) for key in row)
    return {
        "name": rules.name,
        "title": gettext(rules.title),
        "guesses": rules.limit,
        "limits": game_choices.guess_limits(rules),
        "uses_words": rules.uses_words,
        "has_hard_mode": rules.positional,
        "pegs": [f"{key['label']} {key['name']}" for key in keys],
    }
