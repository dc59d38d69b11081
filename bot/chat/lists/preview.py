"""The preview of `/list add`: what was read, the menus that change that, and `Save`."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import StringConstraints

from bot.chat.dispatch.actions import Action
from bot.chat.drawing.menus import Menu
from bot.chat.drawing.reply import PRIMARY, Button, File, Reply, panel
from bot.chat.drawing.text import escape, labelled, lines, paragraphs, relative_time
from bot.chat.lists.word_lists import facts
from bot.game.list_entry import MAX_LETTERS, MIN_LETTERS, ListEntry
from bot.game.list_layout import Layout
from bot.game.list_rows import Reading, Shape
from bot.game.list_upload import Upload
from bot.game.messages import Message, Plural
from bot.game.own_list import MAX_CLUE, ReadList, Reason, Skipped
from bot.locales.translation import gettext, ngettext, pgettext, translate
from bot.services.lists.previews import PREVIEW_LASTS, Examined, Pending

ENTRIES_SHOWN = 5
SKIPPED_SHOWN = 4
_LONGEST_QUOTED, _LONGEST_CLUE = 20, 100
_REASONS = {
    Reason.HEADING: Message("I took it for a heading."),
    Reason.NO_WORD: Message("It has nothing in the word's column."),
    Reason.NOT_A_WORD: Message("It has a digit, a symbol or a letter of another language."),
    Reason.LENGTH: Plural(
        "A word needs {low} to {count} letter.",
        "A word needs {low} to {count} letters.",
        MAX_LETTERS,
        low=MIN_LETTERS,
    ),
    Reason.NOT_ALLOWED: Message("That word isn't allowed here."),
    Reason.REPEAT: Message("It is a repeat."),
    Reason.CLUE_TOO_LONG: Plural(
        "Its clue has over {count} character.", "Its clue has over {count} characters.", MAX_CLUE
    ),
    Reason.CLUE_NOT_ALLOWED: Message("Its clue has a link, or a word that isn't allowed here."),
    Reason.CLUE_HAS_THE_WORD: Message("Its clue gives it away."),
}
_SHAPES = {
    Shape.COLUMNS: Message("Each line is a row of columns"),
    Shape.PAIRS: Message("Each line is a word, and the rest is its clue"),
    Shape.WRAPPED: Message("A clue may run on to the next line"),
    Shape.CARDS: Message("Semicolons separate the cards"),
    Shape.HTML: Message("Each line is a card, without its formatting"),
    Shape.WORDS: Message("Everything is a word, and there are no clues"),
}

LayoutKey = Annotated[str, StringConstraints(pattern=r"^[0-9]{1,2}(\.[0-9]+\.[0-9]*\.[0-9]+)?$")]
"""A layout in a custom id or a menu's value. A reading's number alone means its best guess."""


def layout_of(key: str) -> Layout | int:
    if "." not in key:
        return int(key)
    reading, word, clue, heading = key.split(".")
    return Layout(int(reading), int(word), int(clue) if clue else None, int(heading))


def _key(layout: Layout) -> str:
    return ".".join("" if part is None else str(part) for part in layout)


def preview(pending: Pending, found: Examined) -> Reply:
    """`Save` names the layout that is shown, so it stores exactly that."""
    words, preview_id = found.words, pending.preview.id
    menus = list(_menus(pending, found))
    text = paragraphs(
        _summary(pending, found),
        lines(*map(_entry, words.entries[:ENTRIES_SHOWN]), _more(words.entries)),
        _problems(gettext("**Skipped: {skipped}**", skipped=len(words.skipped)), words.skipped),
        _problems(
            gettext("**Taken without their clues: {found}**", found=len(words.without_clue)),
            words.without_clue,
        ),
        lines(
            gettext("I can read this in more than one way. The first menu offers each.")
            if len(found.readings) > 1
            else None,
            gettext("If this is not what you meant, change it below.") if menus else None,
            gettext("If the words are in another language, add the list again with `language`."),
            gettext(
                "Nothing is saved yet. This preview expires {when}.",
                when=relative_time(pending.preview.created_at + PREVIEW_LASTS),
            ),
        ),
    )
    save = Action.LIST_SAVE.id(preview_id, _key(found.layout))
    return Reply(
        embed=panel(pgettext("title", "Preview of a list"), text),
        menus=menus,
        buttons=[
            Button(pgettext("button", "Save"), save, PRIMARY, disabled=not words.entries),
            Button(pgettext("button", "Cancel"), Action.LIST_CANCEL.id(preview_id)),
        ],
        file=_report(words),
    )


def cancelled() -> Reply:
    return Reply(gettext("The list was not saved."))


def _summary(pending: Pending, found: Examined) -> str:
    draft, entries = pending.draft, found.words.entries
    if not entries:
        return gettext("I found no word that I could take, so nothing was changed.")
    heading = found.top_rows[found.layout.heading - 1 : found.layout.heading]
    return lines(
        ngettext(
            "I read **{count} word** for the list **{name}**.",
            "I read **{count} words** for the list **{name}**.",
            len(entries),
            name=escape(draft.name),
        ),
        facts(draft.language.code, entries),
        *(gettext("Line {line} is the heading.", line=str(row.line)) for row in heading),
        gettext("Saving replaces the words that this list has now.") if draft.replaces else None,
    )


def _entry(entry: ListEntry) -> str:
    word = f"**{escape(entry.spelling)}**"
    return labelled(word, escape(_short(entry.clue, _LONGEST_CLUE), 0)) if entry.clue else word


def _more(entries: Sequence[ListEntry]) -> str | None:
    if (left := len(entries) - ENTRIES_SHOWN) <= 0:
        return None
    return ngettext("There is {count} more.", "There are {count} more.", left)


def _problems(title: str, problems: Sequence[Skipped]) -> str | None:
    if not problems:
        return None
    return lines(
        title,
        *(_problem(each, escape(_short(each.text), 0)) for each in problems[:SKIPPED_SHOWN]),
        gettext("The file has all of them.") if len(problems) > SKIPPED_SHOWN else None,
    )


def _report(words: ReadList) -> File | None:
    if max(len(words.skipped), len(words.without_clue)) <= SKIPPED_SHOWN:
        return None
    problems = sorted(words.skipped + words.without_clue, key=lambda each: each.line)
    report = lines(*(_problem(each, _short(each.text)) for each in problems))
    return File("skipped.txt", report.encode())


def _problem(entry: Skipped, text: str) -> str:
    return gettext(
        "Line {line}, “{text}”: {reason}",
        line=str(entry.line),
        text=text,
        reason=translate(_REASONS[entry.reason]),
    )


def _short(text: str, most: int = _LONGEST_QUOTED) -> str:
    return text if len(text) <= most else f"{text[:most]}…"


def _menus(pending: Pending, found: Examined) -> Iterator[Menu]:
    """Each option's value is the whole layout that choosing it leads to."""
    layout, preview_id = found.layout, pending.preview.id

    def menu(name: str, placeholder: str, options: dict[Layout, str]) -> Menu:
        labels = {_key(each): label for each, label in options.items()}
        return Menu(Action.LIST_LAYOUT.id(preview_id, name), placeholder, labels, _key(layout))

    if len(found.readings) > 1:
        labels = {str(n): _reading(each, pending.upload) for n, each in enumerate(found.readings)}
        custom_id = Action.LIST_LAYOUT.id(preview_id, "reading")
        yield Menu(custom_id, gettext("How to read it"), labels, str(layout.reading))
    if len(found.columns) > 1:
        words, clues = {}, {layout._replace(clue=None): gettext("No clues")}
        for column in found.columns:
            values = {"number": str(column + 1), "example": _example(found, column)}
            # Choosing the clue's column for the words swaps the two.
            clue = layout.word if column == layout.clue else layout.clue
            words[layout._replace(word=column, clue=clue)] = gettext(
                "Words: column {number} ({example})", **values
            )
            if column != layout.word:
                clues[layout._replace(clue=column)] = gettext(
                    "Clues: column {number} ({example})", **values
                )
        yield menu("word", gettext("The word's column"), words)
        yield menu("clue", gettext("The clue's column"), clues)
    is_table = found.readings[layout.reading].shape is not Shape.WORDS
    if layout.heading or (is_table and len(found.top_rows) > 1):
        counts = sorted({0, 1, found.guess.heading, layout.heading})
        options = {layout._replace(heading=count): _heading(count) for count in counts}
        yield menu("heading", gettext("The heading"), options)


def _reading(reading: Reading, upload: Upload) -> str:
    if reading.shape is Shape.SHEET:
        return gettext("Sheet: {name}", name=_short(upload.sheets[reading.sheet].name, 40))
    label = translate(_SHAPES[reading.shape])
    return f"{label} ( {reading.separator} )" if reading.separator.strip() else label


def _example(found: Examined, column: int) -> str:
    cells = [cell for row in found.top_rows if (cell := row.cell(column))]
    return _short(", ".join(cells[:3]), 30) or "…"


def _heading(count: int) -> str:
    if not count:
        return gettext("There is no heading")
    return ngettext("The first row is a heading", "The first {count} rows are a heading", count)
