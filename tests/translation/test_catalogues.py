"""No translation breaks its message, and the translated commands obey Discord's rules."""

import ast
import asyncio
import json
import re
from collections import Counter
from gettext import c2py
from itertools import product
from string import Formatter

import pytest
from babel.messages import Catalog
from discord import AppCommandType, Locale

from bot.chat.dispatch.command_translator import CommandTranslator
from bot.locales.catalogues import catalogue, is_translated, translated_locales
from bot.locales.translation import match_locale
from tests.translation.catalogues import (
    SCRIPTS,
    SOURCES,
    extract_messages,
    offline_bot,
    read_catalogue,
    refusal_names,
)

each_locale = pytest.mark.parametrize("locale", translated_locales())
LONGEST = {"button": 80, "form": 45, "form label": 45, "choice": 100, "menu": 100}


@pytest.fixture(scope="module")
def messages():
    return asyncio.run(extract_messages())


def forms(text):
    return text if isinstance(text, tuple | list) else (text,)


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def test_the_promised_locales_are_there():
    assert [match_locale(each) for each in ("es-419", "pt-BR", "fr", "de", "en-GB", "ja")] == [
        *("es", "pt_BR", "fr", "de", "en", None)
    ]


def mismatches(catalog):
    """Return the translations that would break a message. A gap is never shown, so it cannot."""

    def differs(message, translated):
        english = forms(message.id)[-1]
        may_omit = {"count"} if message.pluralizable else set()
        return (
            placeholders(translated) | may_omit != placeholders(english) | may_omit
            or Counter(re.findall(r"`/[^`]*`", translated))
            != Counter(re.findall(r"`/[^`]*`", english))
            or translated.count("**") % 2
            or translated.count("`") % 2
            or len(translated) > LONGEST.get(message.context, 2000)
        )

    shown = [each for each in catalog if each.id and is_translated(each)]
    return [text for each in shown for text in forms(each.string) if differs(each, text)]


@each_locale
def test_placeholders_commands_and_markup_match(locale):
    assert mismatches(read_catalogue(locale)) == []


def test_a_wrong_placeholder_fails_but_a_gap_does_not():
    catalog = Catalog("de")
    catalog.add("{name} won.", "{Name} hat gewonnen.")
    catalog.add("{name} lost.", "{player} hat verloren.", flags=["fuzzy"])
    catalog.add("{name} left.", "")
    assert mismatches(catalog) == ["{Name} hat gewonnen."]


def wrong_plurals(catalog):
    """Return the plurals that lack a form, or that omit a count which their form does not imply."""
    form_for = c2py(catalog.plural_expr)
    for_many = {form_for(count) for count in range(2, 200)}
    return [
        each.string
        for each in catalog
        if each.pluralizable and is_translated(each)
        if len(each.string) != catalog.num_plurals
        or ("{count}" in each.id[1] and any("{count}" not in each.string[at] for at in for_many))
    ]


@each_locale
def test_each_plural_has_its_forms_and_shows_its_count(locale):
    assert wrong_plurals(read_catalogue(locale)) == []


def test_the_first_russian_form_needs_its_count_because_it_also_serves_21():
    catalog, forms = Catalog("ru"), ("один день", "{count} дня", "{count} дней")
    catalog.add(("{count} day", "{count} days"), forms)
    assert wrong_plurals(catalog) == [forms]


def marked_texts():
    """Yield the place and the syntax tree of each template, found without Babel's help."""
    position = dict.fromkeys(
        ["gettext", "ngettext", "N_", "Message", "Plural", *refusal_names()], 0
    )
    position["pgettext"] = 1
    for path in SOURCES:
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call):
                at = position.get(getattr(call.func, "id", getattr(call.func, "attr", None)))
                if at is not None and len(call.args) > at:
                    yield f"{path.name}:{call.lineno}", call.args[at]


def test_every_template_is_a_literal_that_was_extracted(messages):
    extracted = {forms(each.id)[0] for each in messages}
    missed = [
        place
        for place, text in marked_texts()
        if isinstance(text, ast.JoinedStr | ast.BinOp | ast.IfExp)
        or (isinstance(text, ast.Constant) and text.value not in extracted)
    ]
    assert missed == []


def test_every_sentence_of_the_page_is_a_literal_that_was_extracted(messages):
    call = re.compile(r'(?<!function )(?<![\w.])tn?\(\s*("(?:[^"\\]|\\.)*"(?=\s*[,)]))?')
    extracted = {
        forms(each.id)[0]
        for each in messages
        if not each.context and any(path.endswith(".js") for path, _ in each.locations)
    }
    found = [
        (path.name, literal and json.loads(literal))
        for path in SCRIPTS
        for literal in call.findall(path.read_text(encoding="utf-8"))
    ]
    assert found
    assert [(name, text) for name, text in found if text not in extracted] == []


def check_siblings(siblings, tag):
    """Check commands or options that stand side by side, and return their total length."""

    def text(item, field):
        return (item.get(f"{field}_localizations") or {}).get(tag, item.get(field, ""))

    total = 0
    for item in siblings:
        name, description = text(item, "name"), text(item, "description")
        if "description" in item:
            assert re.fullmatch(r"[-_'\w]{1,32}", name) and name == name.lower(), name
            assert 1 <= len(description) <= 100, description
        assert 1 <= len(name) <= 32, name
        others = [each for each in siblings if each is not item]
        assert name not in {
            other for each in others for other in (each["name"], text(each, "name"))
        }
        choices = [text(each, "name") for each in item.get("choices", [])]
        assert all(1 <= len(each) <= 100 for each in choices) and len(set(choices)) == len(choices)
        size = (
            len(name + description)
            + sum(map(len, choices))
            + check_siblings(item.get("options", []), tag)
        )
        assert size <= 8000, name
        total += size
    return total


@pytest.fixture(scope="module")
def commands():
    """The commands of each kind as Discord gets them, with every locale's names."""

    async def translated():
        tree, translator = (await offline_bot()).tree, CommandTranslator()
        return [
            [await each.get_translated_payload(tree, translator) for each in siblings]
            for siblings in (tree.get_commands(type=kind) for kind in AppCommandType)
        ]

    return asyncio.run(translated())


@each_locale
def test_the_localised_commands_obey_discords_rules(commands, locale):
    tags = [each.value for each in Locale if match_locale(each.value) == locale]
    assert tags, "Discord has no such locale"
    for tag, payloads in product(tags, commands):
        check_siblings(payloads, tag)
        for each in payloads:
            if english := each.get("description"):
                shown = each.get("description_localizations", {}).get(tag, english)
                assert shown == catalogue(locale).gettext(english)
