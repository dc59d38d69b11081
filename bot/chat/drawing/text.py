"""Helpers for writing the text of messages."""

import re

from bot.locales.translation import gettext
from bot.wording.names import translated_name

MAX_NODES = 189
"""Discord's clients silently cut a message or a description at about 200 markdown nodes."""

_SYMBOL = "[\u203c\u2049\u2139\u231a-\u23ff\u25aa-\u27bf\u2b05-\u2b55\U0001f000-\U0001faff]"
_MODIFIERS = "[\ufe0f\U0001f3fb-\U0001f3ff]*"
_EMOJI = (
    "[\U0001f1e6-\U0001f1ff]{2}"  # A flag is a pair of letters.
    "|[0-9]\ufe0f?\u20e3"  # A keycap is a digit in a frame.
    f"|{_SYMBOL}{_MODIFIERS}(?:\u200d{_SYMBOL}{_MODIFIERS})*"
)
_TOKENS = re.compile(
    rf"""
      (?P<escaped> \\(?:{_EMOJI}|.) )
    | (?P<paired> \*\* | __ | ~~ | \|\| )
    | `[^`\n]+`                           # A code span.
    | <(?:a?:|t:|@|\#|/)[^<>\n]+>         # A custom emoji, a time or a mention.
    | https?://[^\s)]+                    # A link.
    | ^(?:-\#|\#{{1,3}}|>|-|\d+\.)[ ]     # Small print, a heading, a quote or a list item.
    | {_EMOJI}
    """,
    re.VERBOSE | re.MULTILINE,
)
_UNICODE_EMOJI = re.compile(_EMOJI)
_ANY_EMOJI = re.compile(rf"<a?:\w+:\d+>|{_EMOJI}")
_MARKUP = re.compile(r"[\\*_~`|\[\]<]|^[>#-]")
_CONTROLS = re.compile("[\x00-\x1f\x7f\u202a-\u202e\u2066-\u2069]")
_DOT_IN_ADDRESS = re.compile(
    r"(?:(?<=discord)|(?<=discordapp)|(?<=www))\.(?=\w)|(?<=\w)\.(?=[a-z]{2,}+[/\\:])", re.I
)
"""Discord makes invites, templates and gifts of its own addresses, even with no `https://`."""
_BREAK = "\N{ZERO WIDTH SPACE}"


def escape(text: str, max_emoji: int = 3) -> str:
    """Make a user's text appear as it was typed, with no markdown, mention or link.

    If it has more than `max_emoji` emoji, they are escaped too. Discord then shows them as plain
    characters, which do not count towards `MAX_NODES`.
    """
    line = _DOT_IN_ADDRESS.sub(f"{_BREAK}.", _CONTROLS.sub("", " ".join(text.split())))
    line = _MARKUP.sub(_with_backslash, line)
    with_plain_emoji, found = _UNICODE_EMOJI.subn(_with_backslash, line)
    if found > max_emoji:
        line = with_plain_emoji
    return line.replace("@", f"@{_BREAK}").replace("://", f":{_BREAK}//")


def _with_backslash(found: re.Match[str]) -> str:
    return "\\" + found[0]


def player_name(name: str, max_emoji: int = 3) -> str:
    """Write a player's name for a message."""
    return escape(translated_name(name), max_emoji)


def relative_time(moment: float) -> str:
    """Write a timestamp that Discord shows like "in 5 minutes", and keeps up to date."""
    return f"<t:{moment:.0f}:R>"


def duration(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    if not hours:
        return f"{minutes}:{seconds:02}"
    # Translators: This is a length of time in hours and minutes, as short as it can be written.
    return gettext("{hours}h {minutes}m", hours=hours, minutes=minutes)


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def paragraphs(*parts: str | None) -> str:
    """Join paragraphs. The gap holds an invisible character, as an embed may drop an empty line."""
    return f"\n{_BREAK}\n".join(filter(None, parts))


def labelled(label: str, text: str) -> str:
    return gettext("{label}: {text}", label=label, text=text)


def join_with_dots(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def size(text: str) -> int:
    """Measure text in UTF-16 units, which is the strictest way that Discord may count it."""
    return len(text.encode("utf-16-le")) // 2


def width(text: str) -> int:
    """Estimate how many letters wide a line is on screen. An emoji is as wide as three."""
    return len(_ANY_EMOJI.sub("...", text).replace("**", ""))


def markdown_nodes(text: str) -> int:
    """Count what Discord draws specially: each emoji, bold span, code span, link and mention."""
    kinds = [token.lastgroup for token in _TOKENS.finditer(text)]
    return kinds.count(None) + kinds.count("paired") // 2
