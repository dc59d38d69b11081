"""A player's own settings, which are the same as those of `/settings`."""

import asyncio
from typing import Any, Literal

from aiohttp import web
from pydantic import Field

from bot.game.language import ENGLISH
from bot.game.typed import MAX_TYPED
from bot.services.accounts import preferences, zone_names
from bot.services.accounts.preferences import Changes, Settings
from bot.services.lists import languages
from bot.web.bodies import Body, Malformed, read_body
from bot.web.visitors import Visitor, visitor_of
from bot.wording.zones import zone_name
from wordlists.languages import language, language_codes

routes = web.RouteTableDef()


class Changing(Body):
    theme: Literal["standard", "high-contrast", "text"] | None = None
    zone: str | None = Field(None, max_length=MAX_TYPED)
    challengeable: bool | None = None
    reminder: str | None = Field(None, max_length=MAX_TYPED)
    show_grid: bool | None = None
    language: str | None = None


@routes.get("/api/settings")
async def current(request: web.Request) -> web.Response:
    visitor = await visitor_of(request)
    return web.json_response(await _settings_json(visitor, await visitor.read(preferences.current)))


@routes.post("/api/settings")
async def change(request: web.Request) -> web.Response:
    body, visitor = await read_body(request, Changing), await visitor_of(request)
    if body.language not in (None, *language_codes()):
        raise Malformed
    changed = await visitor.write(preferences.change, Changes(**body.model_dump()))
    return web.json_response(await _settings_json(visitor, changed))


@routes.get("/api/settings/zones")
async def named_zones(request: web.Request) -> web.Response:
    """Give the visitor's name for each zone that a browser may know."""
    await visitor_of(request)
    return web.json_response(await asyncio.to_thread(_zone_names))


def _zone_names() -> dict[str, str]:
    return {zone: zone_name(zone) for zone in zone_names.official().values()}


async def _settings_json(visitor: Visitor, chosen: Settings) -> dict[str, Any]:
    usual = await visitor.read(languages.here) if visitor.is_guest else ENGLISH
    reminder, pending = chosen.reminder, chosen.pending_zone
    return {
        "theme": chosen.theme,
        "language": chosen.language or usual.code,
        "languages": {code: language(code).own_name for code in language_codes()},
        "zone": zone_name(chosen.zone),
        "pending_zone": pending and {"zone": zone_name(pending[0]), "at": pending[1]},
        "challengeable": chosen.challengeable,
        "show_grid": chosen.show_grid,
        "reminder": reminder.hour if reminder and reminder.stopped is None else None,
    }
