import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.game.errors import BadOption
from bot.game.hours import complete_hour, read_hour


@pytest.mark.parametrize(
    "typed", ["18", " 18 ", "18:00", "18.00", "1800", "18h", "18h00", "6pm", "6 P.M.", "6:00 pm"]
)
def test_six_in_the_evening(typed):
    assert read_hour(typed) == 18


@pytest.mark.parametrize(
    ("typed", "hour"),
    [("0", 0), ("24", 0), ("12am", 0), ("12pm", 12), ("Noon", 12), ("900", 9), ("OFF", None)],
)
def test_edges(typed, hour):
    assert read_hour(typed) == hour


@pytest.mark.parametrize("typed", ["", "25", "13pm", "0am", "-1", "18:30", "soon", "100000"])
def test_what_is_no_hour_is_refused(typed):
    with pytest.raises(BadOption):
        read_hour(typed)


@given(st.text("0123456789:. apmh") | st.text())
def test_every_suggestion_can_be_read(typed):
    suggested = complete_hour(typed)
    assert len(suggested) <= 25
    assert all(read_hour(each) in (None, *range(24)) for each in suggested)
