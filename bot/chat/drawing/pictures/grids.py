"""The picture of a daily's best grids. It has no letters, so it gives nothing away."""

from itertools import accumulate

from PIL import ImageDraw

from bot.chat.drawing.pictures.canvas import (
    COLOURS,
    MUTED,
    WHITE,
    background,
    font,
    font_to_fit,
    png,
)
from bot.game.marks import ELSEWHERE, RIGHT
from bot.services.daily.dailies import RULES
from bot.services.daily.day_results import Grid

WIDTH, MARGIN, HEADING = 800, 28, 76
CAPTION, GAP = 46, 22
FEWEST_COLUMNS, MOST_COLUMNS = 4, 5
BRIGHT_GREEN = "#4CAF50"


def draw_grids(heading: str, grids: tuple[Grid, ...], rest: str | None) -> bytes:
    """Each grid is numbered, as its player is in the text. `rest` counts those left out."""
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
    text = font(32)
    for place, grid in enumerate(grids):
        left, top = MARGIN + place % columns * step, tops[place // columns]
        score = f"{grid.finisher.score.won_in or 'X'}/{RULES.limit}"
        draw.text((left, top + 34), f"#{place + 1}", MUTED, text, anchor="ls")
        draw.text((left + RULES.length * cell - 3, top + 34), score, WHITE, text, anchor="rs")
        _draw_marks(draw, grid.marks, left, top + CAPTION, cell)
    if rest:
        draw.text(
            (MARGIN, bottom + 32),
            rest,
            MUTED,
            font_to_fit(rest, 32, WIDTH - 2 * MARGIN),
            anchor="ls",
        )
    return png(image)


def _draw_marks(
    draw: ImageDraw.ImageDraw, rows: tuple[str, ...], left: int, top: int, cell: int
) -> None:
    """A letter that belongs elsewhere is a circle, so that colour is never the only cue."""
    for turn, marks in enumerate(rows):
        for place, kind in enumerate(marks):
            x, y = left + place * cell, top + turn * cell
            box = (x, y, x + cell - 4, y + cell - 4)
            if kind == ELSEWHERE:
                draw.ellipse(box, COLOURS["yellow"])
            elif kind == RIGHT:
                draw.rounded_rectangle(box, 4, BRIGHT_GREEN)
            else:
                draw.rounded_rectangle(box, 4, COLOURS["dark"])
