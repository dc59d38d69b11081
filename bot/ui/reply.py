"""A message or a form as plain data, and its translation for discord.py."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import discord
from discord import ButtonStyle

PRIMARY = ButtonStyle.primary
SECONDARY = ButtonStyle.secondary
DANGER = ButtonStyle.danger

BLURPLE = 0x5865F2
GREEN = 0x3BA55C
GREY = 0x80848E

MAX_DESCRIPTION = 4096


@dataclass(frozen=True)
class Button:
    label: str | None
    custom_id: str
    style: ButtonStyle = SECONDARY
    emoji: str | None = None
    disabled: bool = False
    row: int | None = None


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    alt: str | None = None


@dataclass(frozen=True)
class Reply:
    text: str | None = None
    embed: discord.Embed | None = None
    buttons: Sequence[Button] = ()
    file: File | None = None
    ping: int | None = None
    """The one user whom this message may notify."""

    def to_send(self) -> dict[str, Any]:
        fields = {name: value for name, value in self.to_edit().items() if value is not None}
        if self.file is not None:
            fields["file"] = discord.File(
                BytesIO(self.file.data), self.file.name, description=self.file.alt
            )
        if self.ping is not None:
            fields["allowed_mentions"] = discord.AllowedMentions(users=[discord.Object(self.ping)])
        return fields

    def to_edit(self) -> dict[str, Any]:
        return {"content": self.text, "embed": self.embed, "view": self._view()}

    def _view(self) -> discord.ui.View | None:
        if not self.buttons:
            return None
        view = discord.ui.View(timeout=None)
        for button in self.buttons:
            view.add_item(discord.ui.Button(**vars(button)))
        # discord.py keeps no stopped view. Presses are routed by custom id, even after a restart.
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

    def to_modal(self) -> discord.ui.Modal:
        modal = discord.ui.Modal(title=self.title, custom_id=self.custom_id)
        modal.add_item(
            discord.ui.TextInput(
                label=self.label,
                custom_id="text",
                placeholder=self.placeholder,
                max_length=self.max_length,
            )
        )
        modal.stop()
        return modal


def panel(
    title: str, description: str, footer: str | None = None, colour: int = BLURPLE
) -> discord.Embed:
    """The one layout of everything that is longer than a notice."""
    embed = discord.Embed(title=title, description=description, colour=colour)
    return embed.set_footer(text=footer) if footer else embed
