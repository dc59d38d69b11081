"""Which columns of a list hold its words and clues, and the best guess at that."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.game.language import Language
from bot.game.list_cells import without_note
from bot.game.list_entry import MAX_LETTERS, MIN_LETTERS, letters_of
from bot.game.list_upload import Row
from bot.game.typed import fold

MAX_COLUMNS = 24
_ROWS_SAMPLED, _ROWS_ABOVE_HEADING = 200, 10
_WORD_HEADINGS = re.compile(
    r"(?:secret|vocab\w*|spelling|key)?[ _]?(?:words?|terms?|answers?)|secrets?|vocab\w*|front"
    r"|spellings|palabras?|palavras?|mots?|worte?r?|begriff|vokabeln?|parol[ae]|woord(?:en)?|ord|słow[oa]"
    r"|слов[оа]|kelime|termino|termo|termes?|termine|vorderseite|recto|anverso"
)
_CLUE_HEADINGS = re.compile(
    r"(?:clue|hint|definition|meaning|description|translation|question|pista|dica|indice)s?|back"
    r"|definicion|definicao|significado|traduccion|traducao|traduction|hinweis|bedeutung"
    r"|ubersetzung|ruckseite|verso|reverso|indizio|definizione|traduzione|aanwijzing|betekenis"
    r"|vertaling|ledtrad|betydelse|podpowiedz|definicja|подсказка|перевод|значение|ipucu|anlam"
)
_NEVER_A_CLUE = re.compile(r"(?:clue|definition|description)s?")
_OTHER_HEADINGS = re.compile(
    r"#|no\.?|nr\.?|id|(?:unit|level|topic|tag|note|lesson|chapter|week|example|sentence)s?"
    r"|category|date|difficulty|part of speech"
)


class Layout(NamedTuple):
    """All that a manager can choose about how an upload is read."""

    reading: int = 0
    """The place of the chosen reading among those that are offered."""
    word: int = 0
    clue: int | None = None
    heading: int = 0
    """How many rows at the top hold no entries. A title may stand above the columns' names."""


def columns_of(rows: Sequence[Row]) -> list[int]:
    """Return the first columns that have something in them."""
    used = {column for row in rows for column, cell in enumerate(row.cells) if cell}
    return sorted(used)[:MAX_COLUMNS]


def heading_rows(rows: Sequence[Row], language_names: Mapping[str, str]) -> int:
    """Count the rows at the top that seem to be titles, or the names of the columns."""
    top = [
        [_name(cell, language_names) for cell in row.filled[:MAX_COLUMNS]]
        for row in rows[:_ROWS_ABOVE_HEADING]
    ]
    widest_above = 0
    for count, names in enumerate(top, 1):
        known = sum(_is_known(name, language_names) for name in names)
        if known >= 2 and 2 * known >= len(names) > widest_above:
            return count
        widest_above = max(widest_above, len(names))
    # `term, A period at school` is an entry, and so is a lone WORD below the first row.
    if (
        len(rows) > 1
        and (
            any(map(_WORD_HEADINGS.fullmatch, top[0]))
            or any(map(_NEVER_A_CLUE.fullmatch, top[0][1:]))
        )
        and all(len(name.split()) <= 2 for name in top[0])
    ):
        return 1
    # A title has one cell, and an empty line sets it apart from the table.
    titles = next((count for count, names in enumerate(top) if len(names) > 1), 0)
    is_apart = titles > 0 and rows[titles].line > rows[titles - 1].line + 1
    return titles if is_apart and all(len(names) > 1 for names in top[titles:]) else 0


def guess_layout(
    rows: Sequence[Row], reading: int, language: Language, language_names: Mapping[str, str]
) -> Layout:
    """`language_names` gives the code of each folded name that a heading may call a language."""
    heading, columns = heading_rows(rows, language_names), columns_of(rows)
    names = {
        each: _name(rows[heading - 1].cell(each), language_names) if heading else ""
        for each in columns
    }
    body = rows[heading : heading + _ROWS_SAMPLED]
    unnamed = [each for each in columns if not _is_known(names[each], language_names)]
    in_a_language = [each for each in columns if names[each] in language_names]

    scores = {each: _likeness_to_words(body, each, language) for each in unnamed or columns}
    words = [
        *(each for each in columns if _WORD_HEADINGS.fullmatch(names[each])),
        *(each for each in in_a_language if language_names[names[each]] == language.code),
        *in_a_language,
        *(each for each in scores if scores[each] > 0.6 * max(scores.values())),
        *columns,
    ]
    word = words[0] if words else 0
    clues = [
        *(each for each in columns if _CLUE_HEADINGS.fullmatch(names[each])),
        *in_a_language,
        *(each for each in sorted(unnamed, key=lambda n: n < word) if _has_prose(body, each)),
    ]
    return Layout(reading, word, next((each for each in clues if each != word), None), heading)


def _name(cell: str, language_names: Mapping[str, str]) -> str:
    """Reduce a heading such as `Spanish word` or `Meaning (English)` to the part that matters."""
    name = without_note(fold(cell[:40]).strip(":*"))
    first, _, rest = name.partition(" ")
    is_qualified = len(first) > 2 and first in language_names and _is_known(rest, {})
    return rest if is_qualified else name


def _is_known(name: str, language_names: Mapping[str, str]) -> bool:
    headings = (_WORD_HEADINGS, _CLUE_HEADINGS, _OTHER_HEADINGS)
    return name in language_names or any(each.fullmatch(name) for each in headings)


def _likeness_to_words(rows: Sequence[Row], column: int, language: Language) -> float:
    """Count the different cells that could be entries. A longer phrase counts for half."""
    score = 0.0
    cells = (without_note(row.cell(column)[:100]) for row in rows)
    for cell in {re.sub(r"^\W*\d+[.)] ", "", each) for each in cells}:
        letters = letters_of(cell, language).strip('*•."')
        if letters.isalpha() and MIN_LETTERS <= len(letters) <= MAX_LETTERS:
            score += 1 if cell.count(" ") < 2 else 0.5
    return score


def _has_prose(rows: Sequence[Row], column: int) -> bool:
    """A column of numbers, or of ids such as `unit1`, holds no clues unless it is all there is."""
    cells = [cell for row in rows if (cell := row.cell(column))]
    prose = sum(" " in cell or not re.search(r"\d", cell) for cell in cells)
    is_second_of_two = column == 1 and not any(row.cell(2) for row in rows)
    return bool(cells) and (is_second_of_two or 2 * prose >= len(cells))
