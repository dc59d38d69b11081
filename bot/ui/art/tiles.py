"""The picture of a letter tile."""

from itertools import product
from string import ascii_lowercase

from PIL import Image, ImageDraw

from bot.ui.art.canvas import COLOURS, INK, font, png
from bot.ui.renderers.theme import BLANK, UNTRIED

SIDE = 128
TILES = {
    f"{colour}_{letter}": (colour, letter)
    for colour, letter in (*product(COLOURS, ascii_lowercase), (UNTRIED, BLANK))
}
"""Each tile's colour and letter, by emoji name. Uploads are never replaced: rename new art."""


def draw_tile(name: str) -> bytes:
    colour, letter = TILES[name]
    image = Image.new("RGBA", (SIDE, SIDE))
    draw = ImageDraw.Draw(image)
    # Discord sets emoji edge to edge, so the gap between tiles is part of the picture.
    box = (4, 4, SIDE - 5, SIDE - 5)
    if letter != BLANK:
        draw.rounded_rectangle(box, 16, COLOURS[colour])
        draw.text((SIDE / 2, 99), letter.upper(), INK[colour], font(106), anchor="ms")
    else:
        draw.rounded_rectangle(box, 16, outline="#8A8E96", width=8)
    return png(image)
