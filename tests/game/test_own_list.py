"""Reading a word list as people save or paste it."""

from contextlib import suppress
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from hypothesis import example, given, seed, settings
from hypothesis import strategies as st

import wordlists
from bot.chat.lists.word_lists import words_file
from bot.game.errors import BadOption
from bot.game.list_entry import ListEntry
from bot.game.list_rows import BadList
from bot.game.own_list import MAX_WORDS, Reason, decode_file
from bot.game.word_filter import NO_FILTER
from bot.services.lists.own_lists import Draft
from bot.services.lists.previews import examine
from tests.harness import workbooks
from tests.harness.workbooks import ods_cell, ods_of_xml, ods_row, xlsx_of_xml
from wordlists.languages import language, language_codes
from wordlists.word_list import WordList

CLUES = {"osmosis": "Water, across a membrane", "cell": "A unit of life", "zelda": ""}
FILES = Path(__file__).with_name("lists")
OTTERS = ["otter", "lantern", "meadow", "harbour"]


def examined(data, code="en", chosen=0):
    draft = Draft("Words", language(code), WordList(code), NO_FILTER, replaces=False)
    data = data.encode() if isinstance(data, str) else data
    return examine(draft, decode_file(data, draft.language), chosen)


def read(data, code="en", chosen=0):
    return {each.spelling: each.clue for each in examined(data, code, chosen).words.entries}


@pytest.mark.parametrize(
    "text",
    [
        "osmosis\ncell\nzelda",
        "  osmosis \r\n\r\ncell\r\nzelda\r\nCELL\r\n",
        "osmosis\rcell\rzelda",
        "osmosis, cell, zelda",
        "osmosis;cell;zelda;",
        "osmosis cell zelda",
        "osmosis,\ncell,\nzelda,\n,\n",
        "1. osmosis\n2. cell\n3) zelda",
        "- osmosis\n- **cell**\n- zelda.",
        'Words\n"osmosis"\n"cell"\n"zelda"',
        "Spellings\nosmosis (n.)\ncell (biology)\nzelda",
        "Word,Level,Topic\nosmosis,hard,water\ncell,easy,life\nzelda,easy,games",
    ],
)
def test_words_without_clues(text):
    assert read(text) == dict.fromkeys(CLUES, "")


@pytest.mark.parametrize(
    "text",
    [
        'osmosis,"Water, across a membrane"\ncell,A unit of life\nzelda',
        "osmosis, Water, across a membrane\ncell, A unit of life\nzelda",
        "word,clue\nosmosis,Water, across a membrane\ncell,A unit of life\nzelda",
        "Word;Clue\r\nosmosis;Water, across a membrane\r\ncell;A unit of life\r\nzelda;\r\n;\r\n",
        "parola;indizio\nosmosis;Water, across a membrane\ncell;A unit of life\nzelda;",
        'Front,Back\nosmosis,"Water, across a membrane"\ncell,A unit of life\nzelda,',
        "osmosis\tWater, across a membrane\ncell\tA unit of life\nzelda\t",
        "osmosis: Water, across a membrane\ncell: A unit of life\nzelda",
        "osmosis - Water, across a membrane\ncell - A unit of life\nzelda",
        'Unit 3,,\n,,\n#,Definition,Term\n1,"Water,\nacross a membrane",osmosis\n'
        "2,A unit of life,cell\n3,,zelda",
        'osmosis,"Water, across a membrane",1\ncell,A unit of life,2\nzelda,,',
        '1,osmosis,"Water, across a membrane"\n2,cell,A unit of life\n3,zelda,',
        "```csv\nosmosis;Water, across a membrane\0\ncell;A unit of life\nzelda\n```",
        "Biology:\nosmosis – Water, across a membrane\ncell = A unit of life\nzelda",
        "osmosis, Water, across a membrane\ncell - A unit of life\nzelda",
        "osmosis; Water, across a membrane\ncell: A unit of life\nzelda",
        "word, clue\nosmosis: Water, across a membrane\ncell, A unit of life\nzelda",
        "osmosis:Water, across a membrane\ncell=A unit of life\nzelda",
        "osmosis- Water, across a membrane\ncell—A unit of life\nzelda",
        "osmosis (n.) - Water, across a membrane\ncell (n.) - A unit of life\nzelda (name)",
        "Name;Description\nosmosis;Water, across a membrane\ncell;A unit of life\nzelda;",
        "English meaning;Latin word\nWater, across a membrane;osmosis\nA unit of life;cell\n;zelda",
        "Clue (en);Word (Latin)\nWater, across a membrane;osmosis\nA unit of life;cell\n;zelda",
        "sep=;\nword;clue\nosmosis;Water, across a membrane\ncell;A unit of life\nzelda",
        "Vocabulary\nword,clue\nosmosis,Water, across a membrane\ncell,A unit of life\nzelda",
        "Vocabulary\nosmosis, Water, across a membrane\ncell, A unit of life\nzelda",
        "osmosis,Water, across a membrane;cell,A unit of life;zelda,",
        "osmosis\tWater,<br>across a membrane\ncell\tA unit&nbsp;of life\nzelda\t",
    ],
)
def test_words_with_clues(text):
    assert read(text) == CLUES


def test_a_first_line_with_its_own_separator_can_be_read_as_a_title_or_as_an_entry():
    text = "Spelling: this week\nwhale, A mammal\nshark, A fish"
    assert read(text) == {"whale": "A mammal", "shark": "A fish"}
    last = len(examined(text).readings) - 1
    assert read(text, chosen=last)["Spelling"] == "this week"


@pytest.mark.parametrize(
    ("name", "clues"),
    [
        ("anki-with-ids.txt", ["A river animal that eats fish", "A field of grass and flowers"]),
        ("anki-html.txt", ["A river animal that eats fish", "A field of grass"]),
        ("quizlet-semicolon-rows.txt", ["A river animal", "A field of grass"]),
        (
            "quizlet-two-line-definitions.txt",
            ["A river animal that eats fish", "A field of grass plural"],
        ),
    ],
)
def test_flashcards_give_their_fronts_and_backs(name, clues):
    found = read((FILES / name).read_bytes())
    assert found.pop("kettle", 'It boils "water"') == 'It boils "water"'
    assert list(found) == OTTERS and [found["otter"], found["meadow"]] == clues


@pytest.mark.parametrize(
    ("name", "code", "first", "size"),
    [
        ("teachers-table.csv", "en", ("bridge", "die Brücke"), 4),
        ("teachers-table.csv", "de", ("die Brücke", "bridge"), 4),
        ("heading-is-a-language.csv", "es", ("perro", "the dog"), 4),
    ],
)
def test_the_words_come_from_the_column_of_the_lists_language(name, code, first, size):
    found = read((FILES / name).read_bytes(), code)
    assert next(iter(found.items())) == first and len(found) == size


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "whale, A big, blue mammal\notter, A small, wet mammal\ntiger, A big, striped cat",
            {
                "whale": "A big, blue mammal",
                "otter": "A small, wet mammal",
                "tiger": "A big, striped cat",
            },
        ),
        ("whale, A big, blue mammal", {"whale": "A big, blue mammal"}),
        ("pizza, ice cream, pasta", {"pizza": "", "ice cream": "", "pasta": ""}),
        (
            "Our animals\n\notter,A swimmer\nmole,A digger",
            {"otter": "A swimmer", "mole": "A digger"},
        ),
        ("Words\ncat, dog, fish", {"cat": "", "dog": "", "fish": ""}),
        ("cafe\u0301\tCre\u0300me", {"café": "Crème"}),
        ("der Hund (m) - dog\nto run (v.) - laufen", {"der Hund": "dog", "to run": "laufen"}),
        ("well-known\nmother-in-law", {"well-known": "", "mother-in-law": ""}),
        ("espalda,back\npregunta,question", {"espalda": "back", "pregunta": "question"}),
        ("film\t'Apollo 13'", {"film": "'Apollo 13'"}),
        ("chien\tdog", {"chien": "dog"}),
        ("cell\nword\nterm", {"cell": "", "word": "", "term": ""}),
        ("term,A period at school\ncell,Tiny", {"term": "A period at school", "cell": "Tiny"}),
        ("word,clue\n", {}),
        ("grunge,'90s band\nfact,TRUE", {"grunge": "'90s band", "fact": "TRUE"}),
        ('otter\t"Tarka" was one\ncell\t"Tiny', {"otter": '"Tarka" was one', "cell": '"Tiny'}),
        ("otter\tWet; furry;cell\tTiny;", {"otter": "Wet; furry", "cell": "Tiny"}),
    ],
)
def test_the_best_guess(text, expected):
    assert read(text) == expected


def test_pairs_of_single_words_are_offered_in_both_ways():
    text = "perro,dog\ngato,cat"
    assert len(examined(text).readings) == 2
    assert read(text) == {"perro": "dog", "gato": "cat"}
    assert read(text, chosen=1) == dict.fromkeys(["perro", "dog", "gato", "cat"], "")


def test_entries_keep_their_authors_spelling():
    text = "murciélago\npapá\npapa\nla manzana\nphotosynthesis\nwell-known\ndon't\nBegoña"
    entries = examined(text, "es").words.entries
    assert [each.spelling for each in entries] == text.split("\n")
    assert " ".join(each.letters for each in entries) == (
        "murcielago papa papa lamanzana photosynthesis wellknown dont begoña"
    )


def test_each_problem_has_its_line_and_reason():
    text = (
        "word,clue\nok,\nh2o,\nelectroencephalogram,\ncell,Tiny\nCELL,\nretard,\nyou retard,\n"
        f",No word\nhospital,hospital\nsnow,See www.example.com\nmist,{'x' * 201}\n"
        "cell wall,A cell-wall is stiff\nfog,Oh shiiit"
    )
    found = examined(text).words
    assert {each.line: each.reason for each in found.skipped} == {
        2: Reason.LENGTH,
        3: Reason.NOT_A_WORD,
        4: Reason.LENGTH,
        6: Reason.REPEAT,
        7: Reason.NOT_ALLOWED,
        8: Reason.NOT_ALLOWED,
        9: Reason.NO_WORD,
    }
    assert {each.text: each.reason for each in found.without_clue} == {
        "hospital": Reason.CLUE_HAS_THE_WORD,
        "snow": Reason.CLUE_NOT_ALLOWED,
        "mist": Reason.CLUE_TOO_LONG,
        "cell wall": Reason.CLUE_HAS_THE_WORD,
        "fog": Reason.CLUE_NOT_ALLOWED,
    }
    assert [each.clue for each in found.entries] == ["Tiny", "", "", "", "", ""]


@pytest.mark.parametrize(
    ("code", "word", "clue"),
    [
        ("en", "café", "It’s for coffee"),
        ("es", "niño", "¿Quién es pequeño?"),
        ("de", "Größe", "Maß"),
        ("fr", "cœur", "Il bat à l’intérieur"),
        ("pt", "maçã", "É vermelha"),
        ("sv", "älg", "Ett djur på ön"),
        ("pl", "żółw", "Ma skorupę"),
        ("ru", "ёлка", "Зимнее дерево"),
        ("tr", "ağaç", "Yeşil ışık"),
    ],
)
def test_every_encoding_that_windows_saves(code, word, clue):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", language(code).code_page):
        assert read(f"{word}\t{clue}\r\n".encode(encoding), code) == {word: clue}, encoding
        assert read(word.encode(encoding), code) == {word: ""}, encoding


def test_utf8_wins_where_the_code_page_also_fits():
    assert list(read("Üzgün\r\nÇIÇEK", "tr")) == ["Üzgün", "ÇIÇEK"]


@pytest.mark.parametrize("clue", ["Dec 25", "3. Mai 2020", "July 4, 1776", "(5)", "50%"])
def test_a_clue_that_a_spreadsheet_would_convert_is_exported_as_text(clue):
    data = words_file([ListEntry("feast", clue, "feast")]).data
    assert f'"\'{clue}"' in data.decode() and read(data) == {"feast": clue}


def test_workbooks():
    rows = [("Word", "Clue"), *CLUES.items()]
    assert read(workbooks.xlsx(Words=rows)) == read(workbooks.ods(rows)) == CLUES
    values = [("fact", True), ("dozen", 12), ("half", 0.5)]
    both = workbooks.xlsx(Empty=[], Values=values, Words=rows)
    assert read(both) == CLUES
    assert read(both, chosen=1) == {"fact": "TRUE", "dozen": "12", "half": "0.5"}


def numbers_at(*addresses):
    return "".join(f'<row><c r="{each}"><v>1</v></c></row>' for each in addresses)


def with_part(name, content):
    """Return a workbook that could be read but for this part."""
    buffer = BytesIO(workbooks.xlsx(Words=[["cell"]]))
    with ZipFile(buffer, "a") as archive:
        archive.writestr(name, content)
    return buffer.getvalue()


BAD_FILES = {
    "rows": ("a\n" * 30_000, "over 20,000 entries"),
    "words": ("\n".join(sorted(wordlists.guesses(5))[: MAX_WORDS + 99]), "10,000 words"),
    "old Excel": (b"\xd0\xcf\x11\xe0 and more", "can't read that file"),
    "not text": (bytes(range(256)), "can't read that file"),
    "other zip": (workbooks.zipped({"word/document.xml": "<a/>"}), "can't read that file"),
    "cut short": (workbooks.xlsx(Words=[["cell"]])[:-40], "can't read that file"),
    "unpacked": (workbooks.xlsx(Words=[["a" * (11 << 20)]]), "over 10 MB when unpacked"),
    "sheets": (workbooks.xlsx(**{f"S{n}": [] for n in range(26)}), "over 25 sheets"),
    "sparse": (xlsx_of_xml({"Words": numbers_at("A1", "Z30000")}), "500,000 cells"),
    "no addresses": (
        xlsx_of_xml({"Words": f'<row r="30000">{"<c><v>1</v></c>" * 26}</row>'}),
        "500,000 cells",
    ),
    "bad address": (xlsx_of_xml({"Words": numbers_at("AAAA1")}), "can't read that file"),
    "binary Excel": (with_part("xl/workbook.bin", ""), "can't read that file"),
    "entities": (
        with_part("extra.xml", '<!DOCTYPE a [<!ENTITY b "c">]><sheetData/>'),
        "can't read that file",
    ),
    "claimed strings": (with_part("extra.xml", '<sst uniqueCount="600000"/>'), "over 10 MB"),
    "shared text": (workbooks.xlsx(Words=[["a" * 30_000]] * 200), "too much text"),
    "repeated cells": (ods_of_xml(ods_row(ods_cell("cell", 1000), 1000)), "500,000 cells"),
    "repeated text": (ods_of_xml(ods_row(ods_cell("a" * 5000), 1000)), "too much text"),
    "repeated spaces": (
        ods_of_xml(ods_row(ods_cell('a<text:s text:c="9000000"/>'))),
        "too much text",
    ),
    "far row": (
        ods_of_xml(ods_row("<table:table-cell/>", 900_000) + ods_row(ods_cell("cell"))),
        "500,000 cells",
    ),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_list_that_cannot_be_used_names_the_cause(name):
    data, cause = BAD_FILES[name]
    with pytest.raises(BadList, match=cause):
        read(data)


@seed(1)
@given(st.text('abc ,;:"\t\n\r-\0#<') | st.text() | st.binary())
def test_no_file_crashes_any_reading(data):
    with suppress(BadList):
        for reading in range(len(examined(data).readings)):
            entries = examined(data, chosen=reading).words.entries
            assert all(each.letters.isalpha() and 3 <= len(each.letters) <= 16 for each in entries)


AWKWARD = st.sampled_from(
    [*"'\"=+-@,;|\t\n #<>\\é’", "TRUE", "90s", "12", ": ", " - ", "<br>", "&amp;", "```", "clue"]
)
SPELLINGS = st.text("abcdeéñÑßıİжё '-’", min_size=3, max_size=16) | st.sampled_from(
    ["word", "true", "'tis", "English", "Front", "papá", "papa"]
)


@seed(1)
@settings(max_examples=200, deadline=None)
@given(
    st.lists(st.tuples(SPELLINGS, st.lists(AWKWARD).map("".join) | st.text()), max_size=8),
    st.sampled_from(language_codes()),
)
@example([("grunge", "'90s band"), ("fact", "TRUE"), ("true", "'TRUE"), ("sum", "'=1")], "en")
def test_a_list_passes_through_its_file_unchanged(pairs, code):
    def through_a_file(entries):
        return examined(words_file(entries).data, code).words

    # The first pass leaves only what a list can hold.
    stored = through_a_file([ListEntry.of(*pair, language(code)) for pair in pairs]).entries
    again = through_a_file(stored)
    assert again.entries == stored and not again.skipped and not again.without_clue
    text = words_file(stored).data.decode("utf-8-sig")
    starts = [line[1:] for line in text.splitlines()]
    starts += [line.partition('","')[2] for line in text.splitlines()]
    assert not any(each.startswith(tuple("=+-@\t")) for each in starts)


def test_a_reading_that_the_file_does_not_have_is_refused():
    with pytest.raises(BadOption, match="no longer offers"):
        read("cell", chosen=99)
