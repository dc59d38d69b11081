"""The calls that use the client secret or a player's access token. discord.py has none of them.

No error here holds Discord's answer, so neither secret can reach a log.
"""

import time
from collections.abc import Mapping
from typing import Any

import aiohttp
from discord.http import Route

LONGEST_PAUSE = 3600


class CodeRefused(Exception):
    """The code is forged, used or out of date."""


class SecretRefused(Exception):
    """Discord does not know this client secret."""


class OAuth:
    """A failure that may pass is raised as an `OSError` or an `aiohttp.ClientError`."""

    def __init__(self, client_secret: str) -> None:
        self._secret = client_secret
        self._paused_until = 0.0

    async def exchange(self, application_id: int, code: str) -> str:
        """Return the access token that a code from the SDK stands for."""
        form = {
            "client_id": str(application_id),
            "client_secret": self._secret,
            "grant_type": "authorization_code",
            "code": code,
        }
        status, answer = await self._call(Route("POST", "/oauth2/token"), data=form)
        if status == 401 or answer.get("error") == "invalid_client":
            raise SecretRefused
        if status != 200 or not isinstance(token := answer.get("access_token"), str):
            raise CodeRefused
        return token

    async def user_of(self, access_token: str) -> dict[str, Any]:
        headers = {"Authorization": f"Bearer {access_token}"}
        status, user = await self._call(Route("GET", "/users/@me"), headers=headers)
        if status != 200 or not {"id", "username"} <= user.keys():
            raise CodeRefused
        return user

    async def _call(self, route: Route, **options: Any) -> tuple[int, dict[str, Any]]:
        if time.monotonic() < self._paused_until:
            raise ConnectionError
        async with aiohttp.request(
            route.method, route.url, allow_redirects=False, **options
        ) as response:
            try:
                answer = await response.json()
            except (aiohttp.ContentTypeError, ValueError):
                answer = None
        if response.status == 429:
            self._paused_until = time.monotonic() + _pause_asked_for(response.headers)
        if response.status == 429 or response.status >= 500 or not isinstance(answer, dict):
            raise ConnectionError
        return response.status, answer


def _pause_asked_for(headers: Mapping[str, str]) -> float:
    try:
        return min(LONGEST_PAUSE, float(headers["Retry-After"]))
    except (KeyError, ValueError):
        return 5
