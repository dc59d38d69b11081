"""Putting the page's routes together."""

from aiohttp import web

from bot.services.accounts import web_links
from bot.web import limits
from bot.web.api import (
    activity,
    challenges,
    games,
    guests,
    hints,
    leaderboard,
    live,
    matches,
    privacy,
    results,
    review,
    session,
    settings,
    share,
    solve,
    stats,
    strings,
)
from bot.web.memberships import MEMBERSHIPS, Memberships
from bot.web.middleware import add_headers, guard_request
from bot.web.open_pages import close_pages, follow_events
from bot.web.site import SIGNER, SITE, Site
from bot.web.static_files import StaticFiles

FEATURES = (
    activity,
    challenges,
    games,
    guests,
    hints,
    leaderboard,
    live,
    matches,
    privacy,
    results,
    review,
    session,
    settings,
    share,
    solve,
    stats,
    strings,
)


def build_app(site: Site) -> web.Application:
    app = web.Application(middlewares=[guard_request], client_max_size=limits.MAX_BODY)
    app[SITE] = site
    app[limits.LIMITER] = limits.Limiter()
    app[MEMBERSHIPS] = Memberships(site, app[limits.LIMITER])
    app.on_startup.append(_load_signer)
    app.cleanup_ctx.append(follow_events)
    app.on_shutdown.append(close_pages)
    app.on_response_prepare.append(add_headers)
    for feature in FEATURES:
        app.add_routes(feature.routes)
    app.add_routes(StaticFiles().routes())
    return app


async def _load_signer(app: web.Application) -> None:
    app[SIGNER] = await app[SITE].services.read(web_links.load_signer, app[SITE].token)
