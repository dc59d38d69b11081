"""The replies and the form of `/list`."""

from collections.abc import Sequence

from bot.chat.dispatch.actions import Action
from bot.chat.drawing.reply import File, Form, Reply
from bot.chat.drawing.text import escape, lines
from bot.chat.lists.spreadsheet import csv_file
from bot.game.list_cells import protect
from bot.game.list_entry import ListEntry
from bot.game.own_list import ReadList
from bot.locales.translation import gettext, ngettext, pgettext
from bot.services.lists.own_lists import Contents, Draft
from wordlists.languages import language

COLON_IN_ID = "\ue000"
"""A colon separates a custom id's parts. This stands for one, and no name can contain it."""


def paste_form(draft: Draft) -> Form:
    return Form(
        Action.LIST_FORM.id(draft.language.code, draft.name.replace(":", COLON_IN_ID)),
        # Translators: A form's title and its label each have at most 45 characters.
        pgettext("title", "Add a list"),
        pgettext("form label", "One word a line, with an optional clue"),
        # Translators: This example of a list has at most 100 characters.
        gettext("osmosis, How water crosses a membrane\nenzyme\nnucleus"),
        max_length=4000,
        multiline=True,
    )


def added(draft: Draft, words: ReadList, *, replaced: bool) -> Reply:
    text = lines(
        ngettext(
            "I saved **{count} word** as the list **{name}**.",
            "I saved **{count} words** as the list **{name}**.",
            len(words.entries),
            name=escape(draft.name),
        ),
        facts(draft.language.code, words.entries),
        gettext("This replaces its earlier words. Open games keep theirs.") if replaced else None,
        gettext(
            "To play it, choose it as `list` in `/play`, `/race`, `/match` or `/server channel`."
        ),
        gettext("To set it as homework, use `/list assign`."),
    )
    return Reply(text)


def shown(found: Contents) -> Reply:
    stored = found.stored
    text = lines(
        ngettext(
            "The list **{name}** has {count} word.",
            "The list **{name}** has {count} words.",
            stored.size,
            name=escape(stored.name),
        ),
        facts(stored.language, found.entries),
        gettext("To change it, edit this file and add it again under the same name."),
    )
    return Reply(text, file=words_file(found.entries))


def removed(found: Contents) -> Reply:
    channels = " ".join(f"<#{channel_id}>" for channel_id in found.former_channels)
    text = lines(
        gettext(
            "The list **{name}** is removed. Here is a copy of its words.",
            name=escape(found.stored.name),
        ),
        gettext("Open games keep their words, and `/list results` still works under that name."),
        gettext("These game channels go back to my own words: {channels}", channels=channels)
        if channels
        else None,
    )
    return Reply(text, file=words_file(found.entries))


def facts(code: str, entries: Sequence[ListEntry]) -> str:
    clues = sum(bool(each.clue) for each in entries)
    return gettext(
        "Language: {language}. Words with a clue: {clues}.", language=language(code), clues=clues
    )


def words_file(entries: Sequence[ListEntry]) -> File:
    rows = [(protect(each.spelling), protect(each.clue)) for each in entries]
    return File("words.csv", csv_file([("word", "clue"), *rows]))
