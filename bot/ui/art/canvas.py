"""The colours and the font that all pictures share."""

from importlib.resources import files
from io import BytesIO

from PIL import Image, ImageFont

COLOURS = {
    "green": "#3A8A3E",
    "yellow": "#E5B82E",
    "orange": "#F5793A",
    "blue": "#85C0F9",
    "dark": "#55585F",
    "light": "#D7DADF",
}
WHITE = "#FFFFFF"
BLACK = "#16171A"
INK = {colour: WHITE if colour in ("green", "dark") else BLACK for colour in COLOURS}


def font(size: int) -> ImageFont.FreeTypeFont:
    """Load the font anew each time, because FreeType faces cannot be shared between threads."""
    data = (files("bot.ui.art") / "fonts" / "AtkinsonHyperlegible-Bold.ttf").read_bytes()
    return ImageFont.truetype(BytesIO(data), size)


def png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
