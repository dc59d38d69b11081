"""Whatever a player types is read as a word or a row of pegs, or is refused with a reason."""

import re
from string import ascii_letters

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.game.colours import PEGS, Colours
from bot.game.errors import NotACode
from bot.game.language import ENGLISH
from bot.game.typed import MAX_TYPED

any_text = st.text() | st.text("abrg ,.-_|:…ßİ🔴❤\u0301\u200b\ufe0f\ufdfa", max_size=120)
readers = pytest.mark.parametrize(
    ("read", "pattern"), [(ENGLISH.read_word, "[a-z]+"), (Colours().read, f"[{''.join(PEGS)}]+")]
)


@readers
@given(text=any_text)
def test_any_text_is_read_as_a_plain_code_or_is_refused(read, pattern, text):
    try:
        code = read(text)
    except NotACode:
        return
    assert re.fullmatch(pattern, code)


@given(
    st.text(ascii_letters, min_size=1, max_size=8),
    st.sampled_from(["", " ", "-", ", ", "\u200b"]),
    st.text(" |*_`.!…", max_size=4),
)
def test_a_word_is_read_through_spacing_and_punctuation(word, separator, wrapper):
    assert ENGLISH.read_word(wrapper + separator.join(word) + wrapper) == word.lower()


@given(st.lists(st.sampled_from(list(PEGS)), min_size=1, max_size=6), st.data())
def test_pegs_are_read_as_any_mix_of_letters_names_and_emoji(keys, data):
    def ways_to_type(key):
        peg = PEGS[key]
        return [key, key.upper(), peg.name, f":{peg.name}_circle:", peg.emoji, *peg.also]

    typed = [data.draw(st.sampled_from(ways_to_type(key))) for key in keys]
    assert Colours().read(" ".join(typed)) == "".join(keys)


@pytest.mark.parametrize("read", [ENGLISH.read_word, Colours().read])
def test_text_over_the_limit_is_refused(read):
    assert read("rgby".ljust(MAX_TYPED)) == "rgby"
    with pytest.raises(NotACode):
        read("rgby".ljust(MAX_TYPED + 1))
