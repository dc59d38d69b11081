"""Helpers for writing the text of messages."""

import re

_MARKUP = re.compile(r"[\\*_~`|\[\]<]|^[>#-]")
_CONTROLS = re.compile("[\x00-\x1f\x7f\u202a-\u202e\u2066-\u2069]")
_BREAK = "\N{ZERO WIDTH SPACE}"


def escape(text: str) -> str:
    """Make a user's text appear as it was typed, with no markdown, mention or link."""
    line = _CONTROLS.sub("", " ".join(text.split()))
    return _MARKUP.sub(r"\\\g<0>", line).replace("@", f"@{_BREAK}").replace("://", f":{_BREAK}//")


def count(number: int, noun: str) -> str:
    ending = "" if number == 1 else "es" if noun.endswith("s") else "s"
    return f"{number:,} {noun}{ending}"


def relative_time(moment: float) -> str:
    """Write a timestamp that Discord shows like "in 5 minutes", and keeps up to date."""
    return f"<t:{moment:.0f}:R>"


def duration(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}h {minutes}m" if hours else f"{minutes}:{seconds:02}"


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def paragraphs(*parts: str | None) -> str:
    """Join paragraphs. The gap holds an invisible character, as an embed may drop an empty line."""
    return f"\n{_BREAK}\n".join(filter(None, parts))


def join_with_dots(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def size(text: str) -> int:
    """Measure text in UTF-16 units, which is the strictest way that Discord may count it."""
    return len(text.encode("utf-16-le")) // 2
