"""Every route of the API, found from the app itself, so that a new one is tested unasked."""

import re
from typing import NamedTuple

from bot.web.bodies import Body


class Route(NamedTuple):
    method: str
    pattern: str
    fields: dict
    """The fields of the body that its handler reads."""

    def path(self, id_=1):
        return re.sub(r"\{\w+\}", lambda _: str(id_), self.pattern)


def api_routes(site):
    return [
        Route(each.method, each.resource.canonical, _fields_read_by(each.handler))
        for each in site.app.router.routes()
        if each.resource.canonical.startswith("/api/") and each.method != "HEAD"
    ]


def _fields_read_by(handler):
    named = (handler.__globals__.get(name) for name in handler.__code__.co_names)
    models = (each for each in named if isinstance(each, type) and issubclass(each, Body))
    return next((each.model_fields for each in models), {})
