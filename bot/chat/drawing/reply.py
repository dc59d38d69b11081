"""Messages and forms as plain data, and their conversion to discord.py's objects."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from io import BytesIO
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle

from bot.chat.drawing.menus import ChannelMenu, Menu

PRIMARY = ButtonStyle.primary
SECONDARY = ButtonStyle.secondary
DANGER = ButtonStyle.danger

BLURPLE = 0x5865F2
GREEN = 0x3BA55C
GREY = 0x80848E

MAX_TEXT = 2000
MAX_DESCRIPTION = 4096
MAX_EMBED = 6000


class Button(NamedTuple):
    label: str
    custom_id: str
    style: ButtonStyle = SECONDARY
    emoji: str | None = None
    disabled: bool = False
    row: int = 0
    """Consecutive buttons with the same number share a row. A row holds at most five."""
    url: str | None = None


def link_button(label: str, url: str, row: int = 0) -> Button:
    """Discord opens the address itself, so the bot never hears of the press."""
    return Button(label, "", ButtonStyle.link, row=row, url=url)


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    alt: str | None = None

    def to_upload(self) -> discord.File:
        return discord.File(BytesIO(self.data), self.name, description=self.alt)


@dataclass(frozen=True)
class Reply:
    text: str | None = None
    embed: discord.Embed | None = None
    buttons: Sequence[Button] = ()
    file: File | None = None
    ping: int | None = None
    """The one user whom this message may notify."""
    menus: Sequence[Menu | ChannelMenu] = ()
    """Each takes a row above the buttons. A message holds five rows in all."""
    if_hidden: str | None = None
    """What the player can do instead, if this should be public but only they can see it."""

    def to_send(self) -> dict[str, Any]:
        """Return the arguments for a new message, which name only the parts that it has."""
        fields = self.to_edit()
        fields["files"] = fields.pop("attachments")
        if self.ping is not None:
            fields["allowed_mentions"] = discord.AllowedMentions(users=[discord.Object(self.ping)])
        return {name: value for name, value in fields.items() if value not in (None, [])}

    def to_edit(self) -> dict[str, Any]:
        """Return the arguments for an edit, which also clear the parts that this reply lacks."""
        return {
            "content": self.text,
            "embed": self.embed,
            "attachments": [self.file.to_upload()] if self.file else [],
            "view": _view_of(self.buttons, self.menus) if self.buttons or self.menus else None,
        }


def _view_of(buttons: Sequence[Button], menus: Sequence[Menu | ChannelMenu]) -> discord.ui.View:
    """The buttons have no callbacks: presses are routed by custom id, so they survive a restart."""
    view = discord.ui.View(timeout=None)
    for row, menu in enumerate(menus):
        view.add_item(menu.to_item(row))
    rows = groupby(buttons, key=attrgetter("row"))
    for row, (_, neighbours) in enumerate(rows, start=len(menus)):
        for each in neighbours:
            view.add_item(
                discord.ui.Button(
                    label=each.label,
                    custom_id=None if each.url else each.custom_id,
                    url=each.url,
                    style=each.style,
                    emoji=each.emoji,
                    disabled=each.disabled,
                    row=row,
                )
            )
    # discord.py does not keep a stopped view in memory after sending it.
    view.stop()
    return view


@dataclass(frozen=True)
class Form:
    """A form with one field."""

    custom_id: str
    title: str
    label: str
    placeholder: str | None = None
    max_length: int = 100
    multiline: bool = False
    text: str | None = None
    """Markdown that is shown above the field."""

    def to_modal(self) -> discord.ui.Modal:
        modal = discord.ui.Modal(title=self.title, custom_id=self.custom_id)
        if self.text:
            modal.add_item(discord.ui.TextDisplay(self.text))
        field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id="text",
            placeholder=self.placeholder,
            max_length=self.max_length,
            style=discord.TextStyle.long if self.multiline else discord.TextStyle.short,
        )
        modal.add_item(discord.ui.Label(text=self.label, component=field))
        # discord.py does not keep a stopped form, and the dispatcher handles its submission.
        modal.stop()
        return modal


def panel(
    title: str, description: str, footer: str | None = None, colour: int = BLURPLE
) -> discord.Embed:
    """Build the embed that is used for everything longer than a notice."""
    embed = discord.Embed(title=title, description=description, colour=colour)
    return embed.set_footer(text=footer) if footer else embed


def with_picture(reply: Reply, picture: File | None) -> Reply:
    """Show a picture at the foot of a reply's embed."""
    if picture is None or reply.embed is None:
        return reply
    embed = reply.embed.copy().set_image(url=f"attachment://{picture.name}")
    return replace(reply, embed=embed, file=picture)


def custom_ids_of(message: discord.Message) -> list[str | None]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return [component.custom_id for row in rows for component in row.children]
