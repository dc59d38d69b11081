"""A challenge's code is found however it is passed on."""

from hypothesis import given
from hypothesis import strategies as st

from bot.services.challenges.codes import ALPHABET, LENGTH, find_code

codes = st.text(ALPHABET, min_size=LENGTH, max_size=LENGTH)


@given(st.text(max_size=200))
def test_any_text_gives_a_well_formed_code_or_none(text):
    code = find_code(text)
    assert code is None or (len(code) == LENGTH and set(code) <= set(ALPHABET))


@given(st.text(max_size=50), codes, st.sampled_from(["", "-", " ", " – "]), st.text("`*.!| \n"))
def test_a_code_at_the_end_is_found(before, code, gap, after):
    assert find_code(before + gap.join([code[:4], code[4:8], code[8:]]).upper() + after) == code


def test_text_that_made_the_old_pattern_backtrack_holds_no_code():
    assert find_code("b" * 12 + "-" * 3000 + "…" * 2987 + "a") is None
