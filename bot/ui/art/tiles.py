"""The picture of a letter tile."""

from string import ascii_lowercase

from PIL import Image, ImageDraw

from bot.ui.art.canvas import COLOURS, INK, font, png
from bot.ui.pen import UNTRIED, tile_name

SIDE = 128
TILES = {
    tile_name(colour, letter): (colour, letter) for colour in COLOURS for letter in ascii_lowercase
} | {tile_name(UNTRIED, "blank"): (UNTRIED, "")}


def draw_tile(name: str) -> bytes:
    colour, letter = TILES[name]
    image = Image.new("RGBA", (SIDE, SIDE))
    draw = ImageDraw.Draw(image)
    # Discord sets emoji edge to edge, so the gap between tiles is part of the picture.
    box = (4, 4, SIDE - 5, SIDE - 5)
    if letter:
        draw.rounded_rectangle(box, 16, COLOURS[colour])
        draw.text((SIDE / 2, 99), letter.upper(), INK[colour], font(106), anchor="ms")
    else:
        draw.rounded_rectangle(box, 16, outline="#8A8E96", width=8)
    return png(image)
