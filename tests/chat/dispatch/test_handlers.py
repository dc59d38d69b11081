"""A handler gets the arguments in a custom id as the types that it declares."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.chat.dispatch.actions import Action, parse
from bot.chat.dispatch.handlers import ActionHandler
from bot.game.days import Period


async def method(request, game_id: int, text: str, period: Period, page: int | None = None): ...


HANDLER = ActionHandler(method)


def test_digits_stay_text_where_text_is_declared():
    assert list(HANDLER.convert(["7", "007", "week"]).values()) == [7, "007", Period.WEEK]


@pytest.mark.parametrize("texts", [["7"], ["x", "", "week"], ["7", "", "year"], ["1"] * 5])
def test_arguments_that_do_not_fit_are_refused(texts):
    with pytest.raises(ValueError):
        HANDLER.convert(texts)


@given(st.integers(0, 2**63 - 1), st.text(st.characters(exclude_characters=":", codec="utf-8")))
def test_a_custom_id_gives_back_its_arguments(number, text):
    name, texts = parse(Action.HINT.id(number, text, Period.ALL))
    assert (name, list(HANDLER.convert(texts).values())) == (
        Action.HINT,
        [number, text, Period.ALL],
    )


@given(st.text(":0123456789²-wek", max_size=100) | st.text(max_size=100))
def test_any_custom_id_is_converted_or_refused(custom_id):
    try:
        game_id, *_ = HANDLER.convert(parse(custom_id)[1]).values()
    except ValueError:
        return
    assert isinstance(game_id, int)
