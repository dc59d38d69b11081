"""Reading what a browser sends, which may be anything."""

import asyncio
from typing import Annotated, TypeVar

from aiohttp import web
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bot.game.errors import Refusal
from bot.web.limits import BODY_SECONDS

M = TypeVar("M", bound=BaseModel)

Id = Annotated[int, Field(ge=1, lt=2**53)]
"""The id of a game or challenge. A larger number would not fit the database or JavaScript."""
Page = Annotated[int, Field(ge=0, lt=2**31)]

GAME = "/api/games/{game:[1-9][0-9]{0,14}}"
"""The start of each route that concerns one game."""


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class Query(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Malformed(Refusal):
    def __init__(self) -> None:
        super().__init__("I couldn't read that request. Reload the page, and try again.")


def game_id_of(request: web.Request) -> int:
    return int(request.match_info["game"])


def read_query(request: web.Request, model: type[M]) -> M:
    try:
        return model.model_validate(dict(request.query))
    except ValidationError:
        raise Malformed from None


async def read_body(request: web.Request, model: type[M]) -> M:
    try:
        async with asyncio.timeout(BODY_SECONDS):
            data = await request.read()
    except (TimeoutError, ConnectionError, web.RequestPayloadError):
        raise Malformed from None
    return parse(data, model)


def parse(data: bytes | str, model: type[M]) -> M:
    # PostgreSQL cannot store the character NUL, and JSON has only this way to write it.
    if "\\u0000" in (data if isinstance(data, str) else data.decode(errors="replace")):
        raise Malformed
    try:
        return model.model_validate_json(data, strict=True)
    except ValidationError:
        raise Malformed from None
