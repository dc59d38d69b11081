"""Small pieces of wording."""

import re

_MARKUP = re.compile(r"[\\*_~`|\[\]<]|^[>#-]")
_CONTROLS = re.compile("[\x00-\x1f\x7f\u202a-\u202e\u2066-\u2069]")
_BREAK = "\N{ZERO WIDTH SPACE}"


def escape(text: str) -> str:
    """A user's text as it was typed: no markdown, mention or link comes alive."""
    line = _CONTROLS.sub("", " ".join(text.split()))
    return _MARKUP.sub(r"\\\g<0>", line).replace("@", f"@{_BREAK}").replace("://", f":{_BREAK}//")


def count(number: int, noun: str) -> str:
    ending = "" if number == 1 else "es" if noun.endswith("s") else "s"
    return f"{number:,} {noun}{ending}"


def relative_time(moment: float) -> str:
    """Discord shows this as "in 5 minutes", and keeps it current."""
    return f"<t:{moment:.0f}:R>"


def duration(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}h {minutes}m" if hours else f"{minutes}:{seconds:02}"


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def paragraphs(*parts: str | None) -> str:
    """An embed may drop a line that is quite empty, so the gap holds an invisible character."""
    return f"\n{_BREAK}\n".join(filter(None, parts))


def join_with_dots(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def size(text: str) -> int:
    """In UTF-16 units, the strictest way in which Discord may count."""
    return len(text.encode("utf-16-le")) // 2
