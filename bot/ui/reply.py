"""A message or a form as plain data, and its translation for discord.py."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle, ComponentType

PRIMARY = ButtonStyle.primary
SECONDARY = ButtonStyle.secondary
DANGER = ButtonStyle.danger

BLURPLE = 0x5865F2
GREEN = 0x3BA55C
GREY = 0x80848E

MAX_DESCRIPTION = 4096


class Button(NamedTuple):
    label: str
    custom_id: str
    style: ButtonStyle = SECONDARY
    emoji: str | None = None
    disabled: bool = False
    row: int = 0
    """Neighbours with the same number stand side by side, at most five of them."""

    def to_dict(self) -> dict[str, Any]:
        data = {
            "type": ComponentType.button.value,
            "style": self.style.value,
            "label": self.label,
            "custom_id": self.custom_id,
            "disabled": self.disabled,
        }
        return data if self.emoji is None else data | {"emoji": {"name": self.emoji}}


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
        return {
            "content": self.text,
            "embed": self.embed,
            "view": _Rows(self.buttons) if self.buttons else None,
        }


class _Rows(discord.ui.View):
    """Buttons with no callbacks. Presses are routed by custom id, so they outlive a restart."""

    def __init__(self, buttons: Sequence[Button]) -> None:
        super().__init__(timeout=None)
        self._buttons = buttons
        self.stop()  # discord.py keeps no stopped view.

    def to_components(self) -> list[dict[str, Any]]:
        return [
            {"type": ComponentType.action_row.value, "components": [each.to_dict() for each in row]}
            for _, row in groupby(self._buttons, key=attrgetter("row"))
        ]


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
