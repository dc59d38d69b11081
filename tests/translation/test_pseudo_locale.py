"""Play every screen in a made-up locale, to find text that was never marked for translation.

That locale puts an accent on every vowel, so a word with a plain vowel was not translated.
"""

import re
from gettext import NullTranslations

import pytest
from babel import Locale

from bot.chat.accounts import zone_menu
from bot.locales import translation
from bot.services.accounts import cldr_names
from tests.harness.stories import STORIES, cast, in_a_dm
from wordlists.languages import language, language_codes

_ACCENTS = str.maketrans("aeiouy", "àèìòùý")
_GERMAN = Locale("de")
_NOT_OURS = [
    r"`[^`]*`|<[^<>]*>|\(https?://[^)]*\)",
    # The first line of a summary, and the meanings of English words, stay English.
    r"(?m)^Word Code\b.*\b[\dX]+/\d+.*$|(?<=Mèànìng: ).*",
    # The stories' own names, clues and words.
    r"Player|Pla\w*…|A mod[\w ]*",
    "Bring a coat|Biology|How water crosses a membrane|h2o",
    "Terms|natural selection|How the fittest survive",
    r"\((?:word|clue), [^)]*\)|osmosis|enzyme|It speeds a reaction",
    "Word Code|Wordle",
    language("de").invitation,
    *(re.escape(language(code).own_name) for code in language_codes()),
    # Babel supplies these.
    *(cldr_names.city_of(zone, "de") for zone in zone_menu.ZONES),
    *(_GERMAN.languages[code] for code in language_codes()),
    *(_GERMAN.days["format"]["wide"].values()),
    r"\bund\b|Jan\w*|Dez\w*",
]


class PseudoTranslations(NullTranslations):
    def gettext(self, message):
        parts = re.split(r"(\{\w*\}|`/[^`]*`)", message)
        return "".join(
            each if place % 2 else each.translate(_ACCENTS) for place, each in enumerate(parts)
        )

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)


def texts_of(seen):
    stored = seen.stored
    parts = [part for row in stored.components for part in row["components"]]
    yield seen.text
    yield from (each.get("description") for each in stored.attachments)
    for part in parts:
        yield from (part.get("label"), part.get("placeholder"))
        yield from (option["label"] for option in part.get("options", []))


def unmarked_words(text):
    for pattern in _NOT_OURS:
        text = re.sub(pattern, " ", text)
    return {word for word in re.findall(r"\w+", text) if re.search("[aeiouy]", word)}


@pytest.mark.slow
@pytest.mark.bot(read_messages=True)
@pytest.mark.parametrize("story", [*STORIES, in_a_dm], ids=lambda each: each.__name__)
async def test_every_text_is_marked(world, story, monkeypatch):
    monkeypatch.setattr(translation, "catalogue", lambda _: PseudoTranslations())
    found, players = {}, cast(world)

    async def capture(name, viewer, seen, whole_channel=False):
        if words := unmarked_words("\n".join(filter(None, texts_of(seen)))):
            found[name] = words

    with world.speaking("de"):
        await story(world, capture, *([players[0].dm] if story is in_a_dm else players))
    assert found == {}
