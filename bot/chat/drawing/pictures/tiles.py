"""The picture of a letter tile."""

from functools import cache
from itertools import product

from PIL import Image, ImageDraw

from bot.chat.drawing.pictures.canvas import COLOURS, INK, font_for, png
from bot.chat.drawing.renderers.theme import BLANK, UNTRIED
from bot.game.language import Language

SIDE = 128
LETTER_SIZE, BASELINE = 106, 99
PADDING = 11


@cache
def tiles_of(language: Language) -> dict[str, tuple[str, str]]:
    """Return each tile's colour and letter, by emoji name.

    A name stands for a capital, so languages share their tiles. Uploads are never replaced, so new
    art needs new names.
    """
    found = {f"{UNTRIED}_{BLANK}": (UNTRIED, BLANK)}
    for colour, letter in product(COLOURS, language.alphabet):
        capital = language.upper(letter)
        name = capital.lower() if capital.isascii() else f"{ord(capital):x}"
        found[f"{colour}_{name}"] = (colour, letter)
    return found


def draw_tile(name: str) -> bytes:
    colour, letter = name.split("_")
    image = Image.new("RGBA", (SIDE, SIDE))
    draw = ImageDraw.Draw(image)
    # Discord sets emoji edge to edge, so the gap between tiles is part of the picture.
    box = (4, 4, SIDE - 5, SIDE - 5)
    if letter == BLANK:
        draw.rounded_rectangle(box, 16, outline="#8A8E96", width=8)
    else:
        draw.rounded_rectangle(box, 16, COLOURS[colour])
        _draw_capital(
            draw, letter.upper() if len(letter) == 1 else chr(int(letter, 16)), INK[colour]
        )
    return png(image)


def _draw_capital(draw: ImageDraw.ImageDraw, capital: str, ink: str) -> None:
    """Move and shrink a letter just enough for its accent or its width to stay on the tile."""
    left, top, right, bottom = font_for(capital, LETTER_SIZE).getbbox(capital, anchor="ms")
    scale = min(1, (SIDE - 2 * PADDING) / max(right - left, bottom - top))
    baseline = min(max(BASELINE, PADDING - top * scale), SIDE - PADDING - bottom * scale)
    face = font_for(capital, round(LETTER_SIZE * scale))
    draw.text((SIDE / 2, baseline), capital, ink, face, anchor="ms")
