"""Passing the browser's requests on to the simulator's own server."""

import aiohttp
from aiohttp import hdrs, web
from yarl import URL

LARGEST_REQUEST = 27 * 1024 * 1024
"""This is just above the simulator's own limit on an upload."""
_OF_ONE_CONNECTION = (hdrs.CONNECTION, hdrs.CONTENT_LENGTH, hdrs.TRANSFER_ENCODING)


async def relay(session: aiohttp.ClientSession, request: web.Request, server: URL) -> web.Response:
    """Only the port in Host and Origin changes, so the simulator still refuses other sites."""
    headers = request.headers.copy()
    headers[hdrs.HOST] = f"{request.url.host}:{server.port}"
    if headers.get(hdrs.ORIGIN) == f"http://{request.host}":
        headers[hdrs.ORIGIN] = f"http://{headers[hdrs.HOST]}"
    for name in _OF_ONE_CONNECTION:
        headers.popall(name, None)
    url = server.with_path(request.path).with_query(request.query)
    body = await request.read() or None
    try:
        async with session.request(
            request.method, url, headers=headers, data=body, allow_redirects=False
        ) as answer:
            headers = answer.headers.copy()
            for name in _OF_ONE_CONNECTION:
                headers.popall(name, None)
            return web.Response(status=answer.status, headers=headers, body=await answer.read())
    except aiohttp.ClientConnectionError:
        # The simulator's server has closed, because the page is moving or the demo has ended.
        raise web.HTTPGone from None
