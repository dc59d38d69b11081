"""Extract every message, bring the catalogues up to date, and list what is left to translate.

After adding or changing a text, run: make catalogues
To start a new locale, name it: make catalogues ARGS=ja
"""

import asyncio
import sys
from contextlib import redirect_stderr
from io import StringIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po
from discord import Locale
from discord.app_commands import Translator

from bot.chat.client import COGS, WordCode
from bot.chat.dispatch.command_translator import CONTEXTS
from bot.game.errors import Refusal
from bot.locales.catalogues import is_translated, translated_locales
from bot.services.runner import Services

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "bot" / "locales"
SOURCES = sorted(
    path
    for package in ("bot", "cogs")
    for path in (ROOT / package).rglob("*.py")
    if "terminal" not in path.parts and path.name != "board_clues.py"
)
"""The terminal's own texts stay English."""
SCRIPTS = sorted((ROOT / "bot" / "web" / "static").rglob("*.js"))


class Recorder(Translator):
    """Collects the texts of the commands, as discord.py asks for their translations."""

    def __init__(self, catalog):
        self.catalog = catalog

    async def translate(self, string, locale, context):
        if locale is Locale.french and not (string.message.isdigit() or string.extras):
            self.catalog.add(
                string.message, context=CONTEXTS.get(context.location), locations=[("cogs", None)]
            )


def refusal_names(kind=Refusal):
    return {kind.__name__}.union(*map(refusal_names, kind.__subclasses__()))


async def offline_bot():
    """A bot with its commands loaded. It has no database, and never connects."""
    bot = WordCode(Services(None, None), None, None, letter_tiles=False, read_messages=False)
    for cog in COGS:
        await bot.load_extension(cog)
    return bot


async def extract_messages():
    catalog, bot = Catalog(project="Word Code"), await offline_bot()
    for command in bot.tree.get_commands():
        await command.get_translated_payload(bot.tree, Recorder(catalog))

    keywords = dict.fromkeys(["gettext", "N_", "Message", *refusal_names()])
    keywords |= {"ngettext": (1, 2), "Plural": (1, 2), "pgettext": ((1, "c"), 2)}
    add_texts(catalog, "python", SOURCES, keywords)
    add_texts(catalog, "javascript", SCRIPTS, {"t": None, "tn": (1, 2)})
    return catalog


def add_texts(catalog, syntax, paths, keywords):
    options = {"parse_template_string": True, "jsx": False}
    for path in paths:
        place = [(path.relative_to(ROOT).as_posix(), None)]
        for _, text, comments, context in extract_from_file(
            syntax, path, keywords, ["Translators:"], options, strip_comment_tags=True
        ):
            catalog.add(text, locations=place, auto_comments=comments, context=context)


def read_catalogue(locale):
    with (FOLDER / f"{locale}.po").open("rb") as file:
        return read_po(file)


def update(locale, messages):
    """A changed text keeps its old translation, marked as fuzzy until someone corrects it."""
    path = FOLDER / f"{locale}.po"
    header = f"# Word Code's messages in {locale}. They are model-translated."
    catalog = (
        read_catalogue(locale)
        if path.exists()
        else Catalog(locale, header_comment=header, project="Word Code", version="", fuzzy=False)
    )
    catalog.version, catalog.msgid_bugs_address = "1", ""
    catalog.last_translator = catalog.language_team = "model-translated"
    catalog.revision_date = catalog.creation_date
    catalog.update(messages, update_creation_date=False)
    with path.open("wb") as file:
        write_po(file, catalog, width=100, ignore_obsolete=True, include_lineno=False)


def report_gaps(locale):
    """List the messages that a reader in this locale sees in English."""
    gaps = [each for each in read_catalogue(locale) if each.id and not is_translated(each)]
    print(f"{locale}: {len(gaps)} to translate")
    for gap in gaps:
        english = gap.id[0] if gap.pluralizable else gap.id
        print(f"  {'fuzzy' if gap.fuzzy else 'missing'}: {english!r}")


if __name__ == "__main__":
    # Babel warns of an f-string even if it is only a value. A test finds any that is a template.
    with redirect_stderr(StringIO()):
        extracted = asyncio.run(extract_messages())
    for name in sorted({*translated_locales(), *sys.argv[1:]}):
        update(name, extracted)
        report_gaps(name)
