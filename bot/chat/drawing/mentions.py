"""Turning each `/command` in a message into a mention that can be clicked.

Screens and catalogues write a command in English, between backticks. Users' text cannot pass for
one, because `escape` puts a backslash before each of its backticks.
"""

import re
from dataclasses import dataclass, field, replace

from bot.chat.drawing.reply import MAX_DESCRIPTION, MAX_EMBED, MAX_TEXT, Reply
from bot.chat.drawing.text import MAX_NODES, markdown_nodes, size

_CODE_SPANS = re.compile(r"\\.|```.*?```|`([^`\n]+)`", re.DOTALL)
"""Escaped characters and code blocks are matched only so that they are passed over."""
_MENTION = re.compile(r"<(/[\w -]+):\d+>")
_PASSED_ON = "/accept code:"
"""People copy this to a friend, and a mention cannot carry the code."""


@dataclass(frozen=True)
class KnownCommand:
    mention: str
    options: frozenset[str]


@dataclass
class CommandMentions:
    commands: dict[str, KnownCommand] = field(default_factory=dict)
    """Each command by its full name. This is empty until Discord has given their ids."""

    def added_to(self, reply: Reply) -> Reply:
        """Discord draws mentions in a message's text and in an embed's description."""
        embed = reply.embed
        if embed and embed.description and "`/" in embed.description:
            room = min(MAX_DESCRIPTION, MAX_EMBED - len(embed) + len(embed.description))
            embed = embed.copy()
            embed.description = self._within(room, embed.description or "")
        return replace(reply, text=reply.text and self._within(MAX_TEXT, reply.text), embed=embed)

    def _within(self, room: int, text: str) -> str:
        """Mentions are longer than names, so a text with no room for them keeps the names."""
        if "`/" not in text:
            return text
        linked = _CODE_SPANS.sub(self._mention, text)
        return linked if size(linked) <= room and markdown_nodes(linked) <= MAX_NODES else text

    def _mention(self, span: re.Match[str]) -> str:
        """A mention cannot hold an option, so `/play private:True` keeps its option beside it."""
        written = span[1] or ""
        if not written.startswith("/") or written.startswith(_PASSED_ON):
            return span[0]
        if command := self.commands.get(written[1:]):
            return command.mention
        name, _, option = written[1:].rpartition(" ")
        if (command := self.commands.get(name)) and option.partition(":")[0] in command.options:
            return f"{command.mention} `{option}`"
        return span[0]


def without_mentions(text: str) -> str:
    """Return a text in a form that is the same whether or not its commands had ids when sent."""
    return _MENTION.sub(r"\1", text).replace("`", "")
