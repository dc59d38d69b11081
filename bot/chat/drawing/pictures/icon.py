"""The application's icon: four tiles that spell WORD."""

from io import BytesIO

from PIL import Image

from bot.chat.drawing.pictures.canvas import BACKGROUND, png
from bot.chat.drawing.pictures.tiles import SIDE, draw_tile

TILES = ("green_w", "yellow_o", "dark_r", "green_d")
MARGIN = 52
"""Discord crops an icon to a circle, and this keeps the tiles' corners inside it."""


def draw_icon() -> bytes:
    image = Image.new("RGBA", (2 * (SIDE + MARGIN),) * 2, BACKGROUND)
    for place, name in enumerate(TILES):
        row, column = divmod(place, 2)
        tile = Image.open(BytesIO(draw_tile(name)))
        image.alpha_composite(tile, (MARGIN + column * SIDE, MARGIN + row * SIDE))
    return png(image)
