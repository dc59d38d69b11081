"""The picture of a daily's best grids. It has no guesses, so it gives nothing away."""

import unicodedata
from itertools import accumulate

from PIL import Image, ImageDraw, ImageFont

from bot.chat.drawing.pictures.canvas import (
    BACKGROUND,
    COLOURS,
    MUTED,
    WHITE,
    WIDER_FONT,
    background,
    font,
    font_for,
    font_to_fit,
    has_glyph,
    png,
)
from bot.game.marks import ABSENT, ELSEWHERE, RIGHT
from bot.services.daily.dailies import RULES
from bot.services.daily.day_results import Grid

WIDTH, MARGIN, HEADING = 800, 28, 76
CAPTION, GAP = 72, 22
NAME_SIZES = (30, 27, 24)
FEWEST_COLUMNS, MOST_COLUMNS = 4, 5
BRIGHT_GREEN = "#4CAF50"


def draw_grids(heading: str, grids: tuple[Grid, ...], rest: str | None) -> bytes:
    """Each grid has its player's name, or else a number. `rest` counts those left out."""
    columns = FEWEST_COLUMNS if len(grids) <= 2 * FEWEST_COLUMNS else MOST_COLUMNS
    step = (WIDTH - 2 * MARGIN + GAP) // columns
    cell = (step - GAP) // RULES.length
    # Each line of grids is as tall as its longest game, which keeps the picture large on a phone.
    lines = (grids[start : start + columns] for start in range(0, len(grids), columns))
    heights = (CAPTION + cell * max(len(each.marks) for each in line) + GAP for line in lines)
    *tops, bottom = accumulate(heights, initial=HEADING)
    image, draw = background(WIDTH, bottom + (64 if rest else 10))
    draw.text(
        (MARGIN, 58), heading, WHITE, font_to_fit(heading, 40, WIDTH - 2 * MARGIN), anchor="ls"
    )
    text, marks = font(26), {kind: _mark(kind, cell) for kind in (RIGHT, ELSEWHERE, ABSENT)}
    for place, grid in enumerate(grids):
        left, top = MARGIN + place % columns * step, tops[place // columns]
        score = f"{grid.finisher.score.won_in or 'X'}/{RULES.limit}"
        name = drawable_name(grid.finisher.name) or f"#{place + 1}"
        name, face = _shorten(name, RULES.length * cell)
        draw.text((left, top + 32), name, WHITE, face, anchor="ls")
        draw.text((left, top + 62), score, MUTED, text, anchor="ls")
        for turn, row in enumerate(grid.marks):
            for column, kind in enumerate(row):
                image.paste(marks[kind], (left + column * cell, top + CAPTION + turn * cell))
    if rest:
        draw.text(
            (MARGIN, bottom + 32),
            rest,
            MUTED,
            font_to_fit(rest, 32, WIDTH - 2 * MARGIN),
            anchor="ls",
        )
    return png(image)


def drawable_name(name: str) -> str | None:
    """Return a name without what the fonts lack, or None if that would lose one of its letters.

    Ornamental letters, such as bold mathematical ones, become plain ones, and emoji are left out.
    """
    kept = ""
    for each in unicodedata.normalize("NFKC", name):
        # A pile of combining marks would run over the grid above.
        is_visible = each.isprintable() and not unicodedata.combining(each)
        if each.isspace() or (is_visible and has_glyph(WIDER_FONT, each)):
            kept += each
        elif each.isalnum():
            return None
    return " ".join(kept.split()) if any(map(str.isalnum, kept)) else None


def _shorten(name: str, room: int) -> tuple[str, ImageFont.FreeTypeFont]:
    """Shrink a name only as far as a phone can show, and then cut it."""
    for size in NAME_SIZES:
        face = font_for(name, size)
        if face.getlength(name) <= room:
            return name, face
    while face.getlength(f"{name}…") > room:
        name = name[:-1].rstrip()
    return f"{name}…", face


def _mark(kind: str, cell: int) -> Image.Image:
    """A letter that belongs elsewhere is a circle, so that colour is never the only cue."""
    image, box = Image.new("RGBA", (cell, cell), BACKGROUND), (0, 0, cell - 4, cell - 4)
    draw = ImageDraw.Draw(image)
    if kind == ELSEWHERE:
        draw.ellipse(box, COLOURS["yellow"])
    else:
        draw.rounded_rectangle(box, 4, BRIGHT_GREEN if kind == RIGHT else COLOURS["dark"])
    return image
