"""Reading a word list as people save or paste it."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordlists
from bot.game.language import ENGLISH
from bot.game.list_rows import BadList
from bot.game.own_list import MAX_WORDS, Reason, decode_file, read_list
from bot.game.word_filter import NO_FILTER
from wordlists.word_list import ENGLISH_WORDS

CLUES = {"osmosis": "Water, across a membrane", "cell": "A unit of life", "zelda": ""}


def read(text):
    return read_list(text, ENGLISH, ENGLISH_WORDS, NO_FILTER)


@pytest.mark.parametrize(
    "text",
    [
        "osmosis\ncell\nzelda",
        "  OSMOSIS \r\n\r\nCell\r\nzelda\r\ncell\r\n",
        "osmosis\rcell\rzelda",
        "osmosis, cell, zelda",
        "osmosis;cell;zelda;",
        "osmosis cell zelda",
        "osmosis,\ncell,\nzelda,\n,\n",
        "1. Osmosis\n2. Cell\n3) Zelda",
        "- osmosis\n- cell\n- zelda",
        'Words\n"osmosis"\n"cell"\n"zelda"',
    ],
)
def test_words_without_clues(text):
    assert read(text).clues == dict.fromkeys(CLUES, "")


@pytest.mark.parametrize(
    "text",
    [
        'osmosis,"Water, across a membrane"\ncell,A unit of life\nzelda',
        "osmosis, Water, across a membrane\ncell, A unit of life\nzelda",
        "Word;Clue\r\nosmosis;Water, across a membrane\r\ncell;A unit of life\r\nzelda;\r\n;\r\n",
        "osmosis\tWater, across a membrane\ncell\tA unit of life\nzelda\t",
        "osmosis: Water, across a membrane\ncell: A unit of life\nzelda",
        "osmosis - Water, across a membrane\ncell - A unit of life\nzelda",
        'Unit 3,,\n,,\n#,Definition,Term\n1,"Water,\nacross a membrane",osmosis\n'
        "2,A unit of life,cell\n3,,zelda",
        'osmosis,"Water, across a membrane",1\ncell,A unit of life,2\nzelda,,',
        "```csv\nosmosis;Water, across a membrane\0\ncell;A unit of life\nzelda\n```",
        "Biology:\nosmosis – Water, across a membrane\ncell = A unit of life\nzelda",
        "sep=;\nword;clue\nosmosis;Water, across a membrane\ncell;A unit of life\nzelda",
    ],
)
def test_words_with_clues(text):
    assert read(text).clues == CLUES


def test_each_skipped_entry_has_its_line_and_reason():
    text = (
        "word,clue\nok,\nh2o,\nice cream,\ncell,Tiny\nCELL,\nretard,\nrain,It rains\n"
        f"snow,See www.example.com\nmist,{'x' * 201}"
    )
    found = read(text)
    assert found.clues == {"cell": "Tiny"}
    assert {each.line: each.reason for each in found.skipped} == {
        2: Reason.LENGTH,
        3: Reason.NOT_A_WORD,
        4: Reason.SEVERAL_WORDS,
        6: Reason.REPEAT,
        7: Reason.NOT_ALLOWED,
        8: Reason.CLUE_HAS_THE_WORD,
        9: Reason.CLUE_NOT_ALLOWED,
        10: Reason.CLUE_TOO_LONG,
    }


def test_a_heading_alone_has_no_words():
    assert read("word,clue\n").clues == {}


def test_word_is_a_word_below_the_first_line():
    assert list(read("cell\nword\nterm").clues) == ["cell", "word", "term"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("perro,dog\ngato,cat", "two words, or a word and its clue"),
        ('cell,"never closed\natom,a small bit', "Line 1 .* never closed"),
        ("a\n" * 30_000, "over 20,000 entries"),
        ("\n".join(sorted(wordlists.guesses(5))[: MAX_WORDS + 1]), "10,000 words"),
    ],
    ids=["ambiguous", "quotation mark", "entries", "words"],
)
def test_a_list_that_cannot_be_used_names_the_cause(text, cause):
    with pytest.raises(BadList, match=cause):
        read(text)


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_file_that_is_not_utf8_says_how_to_save_it(encoding):
    with pytest.raises(BadList, match="CSV UTF-8"):
        decode_file("café".encode(encoding))


@given(st.text('abc ,;:"\t\n\r-\0') | st.text())
def test_no_text_crashes_the_reader(text):
    with suppress(BadList):
        assert all(word.isalpha() and 3 <= len(word) <= 11 for word in read(text).clues)
