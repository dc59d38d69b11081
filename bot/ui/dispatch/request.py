"""One player's request, from its arrival to its answers."""

from abc import ABC, abstractmethod
from typing import ParamSpec, TypeVar

import discord

from bot.services.context import Actor, Place
from bot.services.runner import PlayerUseCase, Services
from bot.storage.queries.players import Person
from bot.ui.reply import Reply

P = ParamSpec("P")
T = TypeVar("T")


def person_of(user: discord.User | discord.Member, in_server: bool) -> Person:
    name = user.global_name or user.name
    return Person(user.id, name, user.display_name if in_server else name)


class Request(ABC):
    def __init__(self, services: Services, actor: Actor) -> None:
        self.services = services
        self.actor = actor
        self.saved = False
        self.answered = False
        self.pressed_message: discord.Message | None = None
        """The message whose button was pressed."""

    @property
    def can_edit_private_message(self) -> bool:
        """Whether the answer can take the place of a message that only this player sees."""
        return (
            self.pressed_message is not None
            and self.pressed_message.flags.ephemeral
            and not self.answered
        )

    async def write(self, use_case: PlayerUseCase[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a use case that changes something. A request has at most one."""
        result = await self.services.write_as(self.actor, use_case, *args, **kwargs)
        self.saved = True
        return result

    async def read(self, use_case: PlayerUseCase[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a use case that only reads."""
        return await self.services.read(use_case, self.actor, *args, **kwargs)

    @abstractmethod
    async def reply_publicly(self, reply: Reply) -> int | None:
        """Answer with a message that stays, for all who are here. Returns its id."""

    @abstractmethod
    async def reply_privately(self, reply: Reply) -> None:
        """Answer this player alone."""

    async def edit_pressed_message(self, reply: Reply) -> bool:
        """Answer by changing the message whose button was pressed, if that is still possible."""
        return False

    async def edit_or_reply_privately(self, reply: Reply) -> None:
        """Answer this player alone, in place of the pressed message if only they can see it."""
        mine = self.can_edit_private_message or self.actor.place.dm
        if not (mine and await self.edit_pressed_message(reply)):
            await self.reply_privately(reply)


class MessageRequest(Request):
    """A DM, or a message in a server that is answered where it stands."""

    def __init__(self, services: Services, message: discord.Message) -> None:
        server_id = message.guild.id if message.guild else None
        place = Place(message.channel.id, server_id, dm=server_id is None)
        person = person_of(message.author, server_id is not None)
        super().__init__(services, Actor(person, place, message.id))
        self._message = message

    async def reply_publicly(self, reply: Reply) -> int | None:
        sent = await self._message.channel.send(**reply.to_send())
        self.answered = True
        return sent.id

    async def reply_privately(self, reply: Reply) -> None:
        await self.reply_publicly(reply)
