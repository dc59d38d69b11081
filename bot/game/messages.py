"""Sentences as data: an English template and its values. The UI translates them for each reader."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Protocol, runtime_checkable


@runtime_checkable
class NamedLanguage(Protocol):
    """A `Language`. Its module raises refusals, so it cannot be imported here."""

    code: str
    name: str


@dataclass(frozen=True)
class Moment:
    """A time in a sentence. Each front end shows it as a distance from now, like "in 5 minutes"."""

    timestamp: float

    def __str__(self) -> str:
        return f"at {datetime.fromtimestamp(self.timestamp, UTC):%H:%M} UTC"


@dataclass(frozen=True)
class ChannelLink:
    """A channel in a sentence. Each front end names it in its own way."""

    channel_id: int

    def __str__(self) -> str:
        return f"channel {self.channel_id}"


def N_(text: str) -> str:
    """Mark a constant for the catalogues, without translating it. This is gettext's usual name."""
    return text


class Message:
    """A whole sentence, such as `Message("Row {row} is impossible.", row=3)`.

    The template must be a literal, so that it can be extracted. A value may be text, a number, a
    `Language`, a `Moment`, a `ChannelLink`, another message, or a list of those. Numbers and lists
    follow the reader's locale.
    """

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def __str__(self) -> str:
        """Return the sentence in English."""
        if not self.values:
            return self.template
        return self.template.format_map({key: _english(each) for key, each in self.values.items()})


def map_values(message: Message, convert: Callable[[object], object]) -> Message:
    """Copy a message with each of its values converted, also inside its lists and messages."""

    def converted(value: object) -> object:
        if isinstance(value, Message):
            return map_values(value, convert)
        if isinstance(value, list | tuple):
            return [converted(each) for each in value]
        return convert(value)

    copied = copy(message)
    copied.values = {name: converted(value) for name, value in message.values.items()}
    return copied


class Plural(Message):
    """A sentence that depends on a number, which both templates may show as `{count}`."""

    def __init__(self, one: str, many: str, count: int, /, **values: object) -> None:
        super().__init__(one if count == 1 else many, count=count, **values)
        self.one, self.many, self.count = one, many, count


def _english(value: object) -> str:
    if isinstance(value, NamedLanguage):
        return value.name
    if isinstance(value, list | tuple):
        *others, last = map(_english, value)
        return f"{', '.join(others)} and {last}" if others else last
    return f"{value:,}" if isinstance(value, int) else str(value)
