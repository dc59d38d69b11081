"""Reading an hour of the day, as people type it."""

import re

from bot.game.errors import BadOption
from bot.game.typed import MAX_TYPED, fold

OFF = "off"
_WORDS_FOR_OFF = {OFF, "no", "none", "never", "stop", "false"}
_NAMED = {"noon": 12, "midday": 12, "midnight": 0}
_HOUR = re.compile(r"(?:oclock)?([0-9]{1,2}?)(?:[:.h]?([0-9]{2}))??(am|pm|h|uhr|oclock)?")


def read_hour(text: str) -> int | None:
    """Return the hour meant by `18`, `18:00`, `1800` or `6 pm`, or None for `off`."""
    plain = re.sub(r"\s|['’]|\.(?![0-9])", "", fold(text[: MAX_TYPED + 1]))
    if plain in _WORDS_FOR_OFF:
        return None
    if plain in _NAMED:
        return _NAMED[plain]
    match = _HOUR.fullmatch(plain)
    if match and int(match[2] or 0):
        raise BadOption("Reminders come on the hour, so give a whole hour, such as `18` or `6pm`.")
    if match and match[3] in ("am", "pm"):
        if 1 <= int(match[1]) <= 12:
            return int(match[1]) % 12 + (12 if match[3] == "pm" else 0)
    elif match and int(match[1]) <= 24:
        return int(match[1]) % 24
    raise BadOption("Give an hour from 0 to 23, such as `18` or `6pm`, or give `off`.")


def complete_hour(text: str) -> list[str]:
    """Suggest the choice that the text means, and then those that contain it."""
    choices = [OFF, *(f"{hour:02}:00" for hour in range(24))]
    try:
        hour = read_hour(text)
    except BadOption:
        meant = []
    else:
        meant = [choices[0 if hour is None else hour + 1]]
    typed = text.strip().lower()
    return list(dict.fromkeys([*meant, *(each for each in choices if typed in each)]))
