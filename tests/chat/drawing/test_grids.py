"""Players' names on the picture of a daily's grids."""

from io import BytesIO

import pytest
from PIL import Image

from bot.chat.drawing.pictures.grids import MARGIN, WIDTH, draw_grids, drawable_name
from bot.model.scores import Finisher, Score
from bot.services.daily.day_results import Grid


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Zoë Ωmega Иван", "Zoë Ωmega Иван"),
        ("🌸 Ann 🌸", "Ann"),
        ("\N{MATHEMATICAL BOLD CAPITAL A}nn", "Ann"),
        ("X\u0316\u0317\u0318\u202e\ny", "X y"),
        ("小明 2", None),
        ("محمد", None),
        ("🌸🌸", None),
    ],
)
def test_a_name_is_drawn_only_if_the_fonts_have_its_letters(name, drawn):
    assert drawable_name(name) == drawn


def picture(name):
    grids = (Grid(Finisher(name, Score(1, 12)), ("GGGGG",)),) * 4
    return Image.open(BytesIO(draw_grids("Daily 1", grids, None)))


def test_a_long_name_is_drawn_and_stays_in_its_column():
    short, long = picture("W"), picture("W" * 32)
    margin = (WIDTH - MARGIN + 2, 0, WIDTH, short.height)
    assert short.tobytes() != long.tobytes()
    assert short.crop(margin).tobytes() == long.crop(margin).tobytes()
