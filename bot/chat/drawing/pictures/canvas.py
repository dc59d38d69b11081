"""The colours and the font that all pictures share."""

from functools import lru_cache
from io import BytesIO
from pathlib import Path
from threading import get_ident

from PIL import Image, ImageDraw, ImageFont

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
BACKGROUND, MUTED, EMPTY = "#1E1F22", "#B5BAC1", "#35373D"
INK = {colour: WHITE if colour in ("green", "dark") else BLACK for colour in COLOURS}

USUAL_FONT, WIDER_FONT = "AtkinsonHyperlegible", "NotoSans"
_FONTS = Path(__file__).with_name("fonts")
_PROBE_SIZE = 30


def font(size: int, name: str = USUAL_FONT) -> ImageFont.FreeTypeFont:
    return _font_of_thread(get_ident(), name, size)


@lru_cache(maxsize=64)
def _font_of_thread(_thread_id: int, name: str, size: int) -> ImageFont.FreeTypeFont:
    """A face is slow until it has been used, and FreeType cannot share one between threads."""
    return ImageFont.truetype(str(_FONTS / f"{name}-Bold.ttf"), size)


@lru_cache(maxsize=4096)
def has_glyph(name: str, character: str) -> bool:
    face = font(_PROBE_SIZE, name)
    return bytes(face.getmask(character)) != bytes(face.getmask("\uffff"))


def font_for(letters: str, size: int) -> ImageFont.FreeTypeFont:
    """Use Noto Sans if Atkinson Hyperlegible lacks one of the letters, as it does all Cyrillic."""
    has_all = all(has_glyph(USUAL_FONT, each) for each in letters)
    return font(size, USUAL_FONT if has_all else WIDER_FONT)


def font_to_fit(label: str, size: int, room: float) -> ImageFont.FreeTypeFont:
    """Choose a font that has the label's letters, and shrink it until the label is `room` wide."""
    while size > 1 and (length := font_for(label, size).getlength(label)) > room:
        size = max(1, int(size * room / length))
    return font_for(label, size)


def background(width: int, height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    """Start a picture with its own background, so that it suits both light and dark mode."""
    image = Image.new("RGBA", (width, height))
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((0, 0, width - 1, height - 1), 24, BACKGROUND)
    return image, draw


def png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()
