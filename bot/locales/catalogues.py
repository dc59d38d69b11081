"""Reading the catalogues. They are compiled in memory, so that no install needs a build step."""

import re
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO, StringIO

from babel.messages import Catalog
from babel.messages import Message as Entry
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

ENGLISH = "en"
CATALOGUES = files("bot") / "locales"
COMMAND_NAME = "command name"
"""The context of the names of commands and their groups."""

_OF_COMMANDS = re.compile(r'^#:.* (cogs|\S+/command_translator\.py)( |$)|^"Content-Type:', re.M)
"""This finds the header, and the entries whose location is the command tree."""
_PLAIN_COMMAND = re.compile(r"(?<!\S)/([a-z]+)(?: ([a-z]+))?")


@cache
def translated_locales() -> tuple[str, ...]:
    """Return the names of the catalogues, such as `pt_BR`."""
    names = (each.name for each in CATALOGUES.iterdir())
    return tuple(sorted(name.removesuffix(".po") for name in names if name.endswith(".po")))


def is_translated(entry: Entry) -> bool:
    """Whether an entry of a catalogue has all its plural forms, and is not marked as fuzzy."""
    forms = entry.string if isinstance(entry.string, list | tuple) else [entry.string]
    return all(forms) and not entry.fuzzy


@cache
def catalogue(locale: str) -> NullTranslations:
    """Load a whole catalogue when its first reader needs it, and keep it."""
    return NullTranslations() if locale == ENGLISH else _compiled(translated_entries(locale))


def command_catalogue(locale: str) -> NullTranslations:
    """Load only the commands' texts, which Discord needs in every locale at each start."""
    blocks = _source(locale).split("\n\n")
    return _compiled(_parsed("\n\n".join(filter(_OF_COMMANDS.search, blocks))))


def translated_entries(locale: str) -> Catalog:
    return _parsed(_source(locale))


def _source(locale: str) -> str:
    return (CATALOGUES / f"{locale}.po").read_text(encoding="utf-8")


def _parsed(source: str) -> Catalog:
    """An entry that is not translated is left out, so gettext gives its English."""
    entries = read_po(StringIO(source))
    for gap in [each for each in entries if each.id and not is_translated(each)]:
        entries.delete(gap.id, gap.context)
    names = {str(each.id): str(each.string) for each in entries if each.context == COMMAND_NAME}
    for entry in entries:
        if isinstance(entry.id, str) and "/" in entry.id:
            entry.string = _with_command_names(entry.id, str(entry.string), names)
    return entries


def _with_command_names(english: str, translated: str, names: dict[str, str]) -> str:
    """A command with no backticks stands where it cannot be a mention, as in a footer or the page.

    So it gets the name that the reader sees in Discord.
    """
    for command, next_word in _PLAIN_COMMAND.findall(english):
        words = [command, next_word] if next_word in names else [command]
        own_name = " ".join(names.get(each, each) for each in words)
        translated = re.sub(rf"/{' '.join(words)}\b", f"/{own_name}", translated)
    return translated


def _compiled(entries: Catalog) -> GNUTranslations:
    compiled = BytesIO()
    write_mo(compiled, entries)
    compiled.seek(0)
    return GNUTranslations(compiled)
