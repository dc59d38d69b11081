"""A player's request: who made it, how to run its use case, and how to reply."""

from abc import ABC, abstractmethod
from contextlib import suppress
from typing import ParamSpec, TypeVar

import discord

from bot.chat.delivery.failures import Undeliverable
from bot.chat.delivery.feedback import Feedback
from bot.chat.delivery.sender import Sender
from bot.chat.dispatch.advice import explain
from bot.chat.drawing.reply import Reply
from bot.game.errors import Refusal
from bot.locales.translation import current_locale
from bot.model.players import Person
from bot.services.context import Actor, Place
from bot.services.play import lookup
from bot.services.runner import PlayerUseCase, Services

P = ParamSpec("P")
T = TypeVar("T")


def person_of(user: discord.User | discord.Member, *, in_server: bool) -> Person:
    name = user.global_name or user.name
    return Person(user.id, name, user.display_name if in_server else name)


class Request(ABC):
    def __init__(self, services: Services, actor: Actor) -> None:
        self.services = services
        self.actor = actor
        assert actor.place.channel_id is not None
        self.channel_id = actor.place.channel_id
        self.saved = False
        self.answered = False
        self.replies_are_hidden = False
        """Whether Discord shows even a public reply to this player alone."""
        self.in_group_dm = False
        self.can_reply_privately = actor.place.dm
        self.may_attach = True
        self.pressed_message: discord.Message | None = None
        """The message whose button was pressed."""

    @property
    def can_edit_private_message(self) -> bool:
        """Whether the reply can edit a pressed message that only this player sees."""
        return (
            self.pressed_message is not None
            and self.pressed_message.flags.ephemeral
            and not self.answered
        )

    async def write(self, use_case: PlayerUseCase[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a use case that changes something. A request may do this only once."""
        result = await self.services.write_as(self.actor, use_case, *args, **kwargs)
        self.saved = True
        return result

    async def note_use(self, game_id: int) -> None:
        """Call this for a button that only reads a game. It bears on where the next word goes."""
        await self.services.write(lookup.use_game, self.actor, game_id)

    async def read(self, use_case: PlayerUseCase[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a use case that only reads."""
        return await self.services.read(use_case, self.actor, *args, **kwargs)

    @abstractmethod
    async def reply_publicly(self, reply: Reply) -> int | None:
        """Reply with a message that everyone here can see, and return its id."""

    @abstractmethod
    async def reply_privately(self, reply: Reply) -> None:
        """Reply so that only this player sees it."""

    async def edit_pressed_message(self, reply: Reply) -> bool:
        """Reply by editing the pressed message. Returns False if that is no longer possible."""
        return False

    async def refuse(self, refusal: Refusal) -> None:
        await self.reply_privately(Reply(explain(refusal)))

    async def channel_locale(self) -> str:
        """Return the locale in which to draw a reply for `reply_publicly`."""
        return current_locale.get()

    async def acknowledge_silently(self) -> bool:
        """Answer with no message. Returns False if Discord requires one."""
        return True

    async def edit_again(self, reply: Reply) -> None:
        """Change the pressed message once more, after `edit_pressed_message`."""
        raise NotImplementedError

    async def send_to_channel(self, reply: Reply) -> int | None:
        """Like `reply_publicly`, but as a plain message that refers to no other, if possible."""
        return await self.reply_publicly(reply)

    async def edit_or_reply_privately(self, reply: Reply) -> None:
        """Edit the pressed message if only this player sees it, or else reply privately."""
        mine = self.can_edit_private_message or self.actor.place.dm
        if not (mine and await self.edit_pressed_message(reply)):
            await self.reply_privately(reply)


class MessageRequest(Request):
    """A request that arrived as an ordinary message. Every reply goes to its channel."""

    def __init__(
        self, services: Services, message: discord.Message, sender: Sender, feedback: Feedback
    ) -> None:
        server_id = message.guild.id if message.guild else None
        place = Place(message.channel.id, server_id, dm=server_id is None)
        person = person_of(message.author, in_server=server_id is not None)
        super().__init__(services, Actor(person, place, message.id))
        self._message = message
        self._sender = sender
        self._feedback = feedback

    async def reply_publicly(self, reply: Reply) -> int | None:
        """In a server, such replies have a budget, because anyone there can provoke them."""
        self.answered = True
        if self.actor.place.dm or await self._feedback.spend(self._message):
            with suppress(Undeliverable):
                return await self._sender.post(self.channel_id, reply)
        return None

    async def reply_privately(self, reply: Reply) -> None:
        await self.reply_publicly(reply)
