"""The colours and the font that all pictures share."""

from importlib.resources import files
from io import BytesIO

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


def font(size: int, name: str = "AtkinsonHyperlegible") -> ImageFont.FreeTypeFont:
    """Load the font anew each time, because FreeType faces cannot be shared between threads."""
    data = (files("bot.chat.drawing.pictures") / "fonts" / f"{name}-Bold.ttf").read_bytes()
    return ImageFont.truetype(BytesIO(data), size)


def font_for(letters: str, size: int) -> ImageFont.FreeTypeFont:
    """Use Noto Sans if Atkinson Hyperlegible lacks one of the letters, as it does all Cyrillic."""
    usual = font(size)
    missing = bytes(usual.getmask("\uffff"))
    has_all = all(bytes(usual.getmask(each)) != missing for each in letters)
    return usual if has_all else font(size, "NotoSans")


def font_to_fit(label: str, size: int, room: float) -> ImageFont.FreeTypeFont:
    """Choose a font that has the label's letters, and shrink it until the label is `room` wide."""
    face = font(size) if label.isascii() else font_for(label, size)
    while size > 1 and (length := face.getlength(label)) > room:
        size = max(1, int(size * room / length))
        face = face.font_variant(size=size)
    return face


def background(width: int, height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    """Start a picture with its own background, so that it suits both light and dark mode."""
    image = Image.new("RGBA", (width, height))
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((0, 0, width - 1, height - 1), 24, BACKGROUND)
    return image, draw


def png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
