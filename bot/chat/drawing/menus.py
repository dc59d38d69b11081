"""Drop-down menus as plain data. A menu's handler gets the chosen value as its last argument."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import discord


@dataclass(frozen=True)
class Menu:
    custom_id: str
    placeholder: str
    options: Mapping[Any, str]
    """The label of each value. A value is a string, or a member of a `StrEnum`."""
    chosen: str | None = None

    def to_item(self, row: int) -> discord.ui.Item[Any]:
        options = [
            discord.SelectOption(label=label, value=str(value), default=value == self.chosen)
            for value, label in self.options.items()
        ]
        return discord.ui.Select(
            custom_id=self.custom_id, placeholder=self.placeholder, options=options, row=row
        )


@dataclass(frozen=True)
class ChannelMenu:
    """A menu of the server's text channels. Its value is the channel's id."""

    custom_id: str
    placeholder: str

    def to_item(self, row: int) -> discord.ui.Item[Any]:
        return discord.ui.ChannelSelect(
            custom_id=self.custom_id,
            placeholder=self.placeholder,
            channel_types=[discord.ChannelType.text],
            row=row,
        )
