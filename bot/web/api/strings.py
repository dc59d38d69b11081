"""The page's sentences in the visitor's language, from the same catalogues as the bot's."""

import asyncio
import hashlib
import json
from functools import cache

from aiohttp import web
from babel import Locale

from bot.locales.catalogues import catalogue, translated_entries
from bot.locales.translation import ENGLISH, current_locale
from bot.web.static_files import TYPES, StaticFile
from bot.web.visitors import find_visitor

routes = web.RouteTableDef()


@routes.get("/api/strings")
async def strings(request: web.Request) -> web.Response:
    await find_visitor(request)
    file, version = await asyncio.to_thread(_strings_file, current_locale.get())
    return file.respond(request, version, "private, no-cache")


def page_strings(locale: str) -> dict[str, str | dict[str, str]]:
    """A plural is listed under its English singular, with a form for each CLDR category."""
    if locale == ENGLISH:
        return {}
    examples = {Locale.parse(locale).plural_form(count): count for count in range(200)}
    found: dict[str, str | dict[str, str]] = {}
    for entry in translated_entries(locale):
        if not any(path.endswith(".js") for path, _ in entry.locations):
            continue
        if isinstance(entry.id, str):
            found[entry.id] = str(entry.string)
        else:
            one, many = entry.id
            found[one] = {
                category: catalogue(locale).ngettext(one, many, count)
                for category, count in examples.items()
            }
    return found


@cache
def _strings_file(locale: str) -> tuple[StaticFile, str]:
    content = json.dumps(page_strings(locale), ensure_ascii=False).encode()
    return StaticFile(content, TYPES[".json"]), hashlib.sha256(content).hexdigest()[:12]
