from hypothesis import given
from hypothesis import strategies as st

from bot.game.marks import mark

pairs = st.integers(3, 6).flatmap(
    lambda length: st.tuples(*[st.text("abcd", min_size=length, max_size=length)] * 2)
)


def expected_mark(secret, guess, place):
    """Work out the mark at one place by counting, independently of the other places' marks."""
    letter = guess[place]
    if secret[place] == letter:
        return "G"
    misses = [each for each in range(len(secret)) if secret[each] != guess[each]]
    spare = sum(secret[each] == letter for each in misses)
    claimed = sum(guess[each] == letter for each in misses if each < place)
    return "Y" if claimed < spare else "B"


@given(pairs)
def test_marks_agree_with_an_independent_statement_of_the_rule(pair):
    secret, guess = pair
    assert mark(secret, guess) == "".join(
        expected_mark(secret, guess, at) for at in range(len(secret))
    )
