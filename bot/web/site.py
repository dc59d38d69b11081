"""What the page's handlers share. Hosting builds it, and hands it to `build_app`."""

from dataclasses import dataclass, field
from typing import Protocol

from aiohttp import web

from bot.metrics import Metrics
from bot.model.players import Person
from bot.model.web import Membership
from bot.services.accounts.web_links import Signer
from bot.services.context import Actor, Place
from bot.services.hints.solver_queue import SolverQueue
from bot.services.play.boards import Board
from bot.services.runner import Services


class DiscordAccess(Protocol):
    """What the page needs from Discord. Each method raises `Busy` if Discord cannot be reached."""

    async def membership(
        self, server_id: int, channel_id: int | None, player_id: int
    ) -> Membership | None:
        """Return None if the player or the bot is no longer in the server."""

    async def post_summary(self, actor: Actor, board: Board) -> None:
        """Post a finished game in the actor's channel, or raise a `Refusal` that says why not."""


class ActivityAccess(Protocol):
    """What the Activity needs from Discord. Each method raises a `Refusal` if it gets no answer."""

    def application_id(self) -> int | None:
        """Return None until the bot has logged in."""

    async def identify(self, code: str, instance: str) -> tuple[Person, Place, str]:
        """Return whose code this is, where the instance is, and the player's access token."""

    async def present_in(self, instance: str) -> frozenset[int]:
        """Return the ids of the people who are in the instance now."""


@dataclass(frozen=True)
class Site:
    services: Services
    solver: SolverQueue
    metrics: Metrics
    public_url: str
    """The page's address, with no slash at its end."""
    open_to_guests: bool = False
    proxies: int = 0
    discord: DiscordAccess | None = None
    activity: ActivityAccess | None = None
    """It is None unless the operator has given the client secret."""
    token: str = field(default="", repr=False)
    """The bot's token, which is part of the key that signs links and cookies."""


SITE = web.AppKey("site", Site)
SIGNER = web.AppKey("signer", Signer)


def site_of(request: web.Request) -> Site:
    return request.app[SITE]
