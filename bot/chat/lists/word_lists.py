"""The replies and the form of `/list`."""

from bot.chat.dispatch.actions import Action
from bot.chat.drawing.reply import File, Form, Reply
from bot.chat.drawing.text import escape, lines
from bot.chat.lists.spreadsheet import as_text, csv_file
from bot.game import days
from bot.game.messages import Message
from bot.game.own_list import MAX_CLUE, ReadList, Reason, Skipped
from bot.game.rules import ALL_LENGTHS
from bot.locales.translation import gettext, ngettext, pgettext, translate
from bot.services.lists.own_lists import MAX_RESULTS, Contents, Draft, ListResults
from wordlists.languages import language

SKIPPED_IN_MESSAGE = 10
_LONGEST_QUOTED = 20
_REASONS = {
    Reason.HEADING: Message("I took it for a heading."),
    Reason.NOT_A_WORD: Message("It has a digit, a hyphen, an apostrophe or a foreign letter."),
    Reason.SEVERAL_WORDS: Message("It is more than one word."),
    Reason.LENGTH: Message(
        "A word needs {low} to {high} letters.", low=min(ALL_LENGTHS), high=max(ALL_LENGTHS)
    ),
    Reason.NOT_ALLOWED: Message("That word isn't allowed here."),
    Reason.REPEAT: Message("It is a repeat."),
    Reason.CLUE_TOO_LONG: Message("Its clue has over {limit} characters.", limit=MAX_CLUE),
    Reason.CLUE_NOT_ALLOWED: Message("Its clue has a link, or a word that isn't allowed here."),
    Reason.CLUE_HAS_THE_WORD: Message("Its clue gives it away."),
}


def paste_form(draft: Draft) -> Form:
    return Form(
        Action.LIST_FORM.id(draft.language.code, draft.name),
        # Translators: A form's title and its label each have at most 45 characters.
        pgettext("title", "Add a list"),
        pgettext("form label", "One word a line, with an optional clue"),
        # Translators: This example of a list has at most 100 characters.
        gettext("osmosis, How water crosses a membrane\nenzyme\nnucleus"),
        max_length=4000,
        multiline=True,
    )


def added(draft: Draft, words: ReadList, *, replaced: bool) -> Reply:
    name, skipped = escape(draft.name), words.skipped
    if words.clues:
        outcome = lines(
            ngettext(
                "I took **{count} word** for the list **{name}**.",
                "I took **{count} words** for the list **{name}**.",
                len(words.clues),
                name=name,
            ),
            _facts(draft.language.code, sum(map(bool, words.clues.values()))),
            gettext("This replaces its earlier words. Open games keep theirs.")
            if replaced
            else None,
            gettext("To play it, choose it as `list` in `/play`, `/race` or `/server channel`."),
        )
    else:
        outcome = gettext("I found no word that I could take, so nothing was changed.")
    text = lines(
        outcome,
        gettext("**Skipped: {skipped}**", skipped=len(skipped)) if skipped else None,
        *(_skipped(each, escape(_short(each.text), 0)) for each in skipped[:SKIPPED_IN_MESSAGE]),
    )
    if len(skipped) <= SKIPPED_IN_MESSAGE:
        return Reply(text)
    report = lines(*(_skipped(each, _short(each.text)) for each in skipped))
    return Reply(
        lines(text, gettext("The file has all of them.")), file=File("skipped.txt", report.encode())
    )


def shown(found: Contents) -> Reply:
    stored = found.stored
    text = lines(
        ngettext(
            "The list **{name}** has {count} word.",
            "The list **{name}** has {count} words.",
            stored.size,
            name=escape(stored.name),
        ),
        _facts(stored.language, sum(map(bool, found.clues.values()))),
        gettext("To change it, edit this file and add it again under the same name."),
    )
    return Reply(text, file=_words_file(found))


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
    return Reply(text, file=_words_file(found))


def results(found: ListResults) -> Reply:
    rows = [
        (
            as_text(each.player),
            as_text(each.word),
            each.guesses,
            "yes" if each.won else "no",
            days.local_date(each.ended_at, found.zone).isoformat(),
        )
        for each in found.rows
    ]
    text = lines(
        ngettext(
            "The list **{name}** has {count} result.",
            "The list **{name}** has {count} results.",
            len(rows),
            name=escape(found.name),
        ),
        gettext("Those are the newest. One file can hold no more.")
        if len(rows) == MAX_RESULTS
        else None,
        "-# " + gettext("A race's results appear once it has closed."),
    )
    heading = ("player", "word", "guesses", "won", "date")
    return Reply(text, file=File("results.csv", csv_file([heading, *rows])))


def _facts(code: str, clues: int) -> str:
    return gettext(
        "Language: {language}. Words with a clue: {clues}.", language=language(code), clues=clues
    )


def _words_file(found: Contents) -> File:
    rows = [(as_text(word), as_text(clue)) for word, clue in found.clues.items()]
    return File("words.csv", csv_file([("word", "clue"), *rows]))


def _short(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTED else f"{text[:_LONGEST_QUOTED]}…"


def _skipped(entry: Skipped, text: str) -> str:
    return gettext(
        "Line {line}, “{text}”: {reason}",
        line=str(entry.line),
        text=text,
        reason=translate(_REASONS[entry.reason]),
    )
