"""Serving the page's files from memory, compressed.

index.html names them under a folder that changes with their content, so browsers keep them for
good. Modules import each other by relative paths, which stay inside that folder.
"""

import gzip
import hashlib
import re
from functools import cached_property
from pathlib import Path

from aiohttp import web

from bot.web import sdk_bundle
from bot.web.site import site_of

FOLDER = Path(__file__).parent / "static"
PAGES = ("/", "/play", "/solve", "/invite", "/match", "/screen")
# `mimetypes` is not used, because on Windows it can take a wrong type for .js from the registry.
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
MAY_BE_FRAMED = web.ResponseKey("may_be_framed", bool)
_FOR_THE_ACTIVITY = b"""  <link rel="stylesheet" href="/static/activity/activity.css">
    <script type="module" src="/static/activity/start.js"></script>
  </head>
  <body class="activity">"""


class StaticFile:
    def __init__(self, content: bytes, content_type: str) -> None:
        self._content = content
        self._type = content_type

    @cached_property
    def _compressed(self) -> bytes:
        return gzip.compress(self._content, mtime=0)

    def respond(self, request: web.Request, version: str, cache_control: str) -> web.Response:
        headers = {
            "Cache-Control": cache_control,
            "ETag": f'W/"{version}"',
            "Vary": "Accept-Encoding",
        }
        if request.headers.get("If-None-Match") == headers["ETag"]:
            return web.Response(status=304, headers=headers)
        headers["Content-Type"] = self._type
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            headers["Content-Encoding"] = "gzip"
            return web.Response(body=self._compressed, headers=headers)
        return web.Response(body=self._content, headers=headers)


class StaticFiles:
    def __init__(self) -> None:
        paths = sorted(each for each in FOLDER.rglob("*") if each.suffix in TYPES)
        contents = {each.relative_to(FOLDER).as_posix(): each.read_bytes() for each in paths}
        if sdk_bundle.is_made():
            contents["activity/sdk.js"] = sdk_bundle.PATH.read_bytes()
        self._version = hashlib.sha256(b"".join(contents.values())).hexdigest()[:12]
        page = contents["index.html"]
        contents["index.html"] = self._with_version(page)
        framed = re.sub(rb"</head>\s*<body>", _FOR_THE_ACTIVITY, page)
        self._activity = StaticFile(self._with_version(framed), TYPES[".html"])
        self._files = {
            name: StaticFile(content, TYPES[Path(name).suffix])
            for name, content in contents.items()
        }

    def routes(self) -> list[web.RouteDef]:
        return [
            *(web.get(path, self._page) for path in PAGES),
            web.get("/static/{version:[0-9a-f]{12}}/{name:.+}", self._file),
            web.get("/static/{name:.+}", self._file),
        ]

    def _with_version(self, document: bytes) -> bytes:
        return document.replace(b'"/static/', f'"/static/{self._version}/'.encode())

    async def _page(self, request: web.Request) -> web.Response:
        # Discord opens an Activity at the root, and names its frame in the query.
        if site_of(request).activity and request.path == "/" and "frame_id" in request.query:
            response = self._activity.respond(request, f"activity-{self._version}", "no-cache")
            response[MAY_BE_FRAMED] = True
            return response
        return self._files["index.html"].respond(request, self._version, "no-cache")

    async def _file(self, request: web.Request) -> web.Response:
        file = self._files.get(request.match_info["name"])
        if file is None:
            raise web.HTTPNotFound
        is_current = request.match_info.get("version") == self._version
        cache_control = "public, max-age=31536000, immutable" if is_current else "no-cache"
        return file.respond(request, self._version, cache_control)
