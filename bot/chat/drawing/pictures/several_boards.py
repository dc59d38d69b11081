"""The picture of Double and Quad: each board's rows, and a keyboard with a part for each board."""

from collections.abc import Sequence
from itertools import accumulate

from PIL import ImageDraw

from bot.chat.drawing.pictures.canvas import COLOURS, INK, MUTED, background, font_for, png
from bot.chat.drawing.renderers.theme import ThemeRenderer
from bot.game.marks import ELSEWHERE, Row
from bot.game.rules import Rules

WIDTH, MARGIN, GAP = 800, 16, 20
COLUMNS = 2
ROW_HEIGHT, KEY_HEIGHT, STRIP = 52, 76, 26
"""`STRIP` is the part of a key that shows its mark on each board."""


def draw_boards(
    rules: Rules, rows: Sequence[Row], theme: ThemeRenderer, *, keyboard: bool
) -> bytes:
    """Only the rows that were played are drawn, which keeps the letters large on a phone."""
    boards = rules.rows_by_board(rows)
    lines = (boards[start : start + COLUMNS] for start in range(0, len(boards), COLUMNS))
    heights = (ROW_HEIGHT * max(1, *map(len, line)) + GAP for line in lines)
    *tops, bottom = accumulate(heights, initial=MARGIN)
    keys_height = KEY_HEIGHT * len(rules.language.keyboard) + MARGIN if keyboard else 0
    image, draw = background(WIDTH, bottom + keys_height)
    step = (WIDTH - 2 * MARGIN + GAP) // COLUMNS
    for place, board in enumerate(boards):
        corner = MARGIN + place % COLUMNS * step, tops[place // COLUMNS]
        _draw_board(draw, rules, board, theme, corner, (step - GAP) // rules.length)
    if keyboard:
        _draw_keyboard(draw, rules, [rules.known(each) for each in boards], theme, bottom)
    return png(image)


def _draw_board(
    draw: ImageDraw.ImageDraw,
    rules: Rules,
    rows: Sequence[Row],
    theme: ThemeRenderer,
    corner: tuple[int, int],
    cell: int,
) -> None:
    """A letter that belongs elsewhere has a round tile, so that colour is never the only cue."""
    face = font_for(rules.upper(rules.alphabet), 40)
    for place in range(rules.length):
        x = corner[0] + place * cell
        if not rows:
            box = (x, corner[1], x + cell - 5, corner[1] + ROW_HEIGHT - 5)
            draw.rounded_rectangle(box, 6, outline=MUTED, width=2)
        for turn, (guess, marks) in enumerate(rows):
            y, colour = corner[1] + turn * ROW_HEIGHT, theme.colour(marks[place])
            radius = ROW_HEIGHT // 2 if marks[place] == ELSEWHERE else 6
            draw.rounded_rectangle(
                (x, y, x + cell - 5, y + ROW_HEIGHT - 5), radius, COLOURS[colour]
            )
            draw.text(
                (x + cell / 2 - 2, y + 39),
                rules.upper(guess[place]),
                INK[colour],
                face,
                anchor="ms",
            )


def _draw_keyboard(
    draw: ImageDraw.ImageDraw,
    rules: Rules,
    known: Sequence[dict[str, str]],
    theme: ThemeRenderer,
    top: int,
) -> None:
    """A played key has a small mark for each board, laid out as the boards are."""
    face, keyboard = font_for(rules.upper(rules.alphabet), 36), rules.language.keyboard
    width = (WIDTH - 2 * MARGIN) // max(map(len, keyboard))
    part_width, part_height = (width - 6) / COLUMNS, STRIP * COLUMNS / len(known)
    for line, keys in enumerate(keyboard):
        for place, letter in enumerate(keys):
            x, y = (WIDTH - len(keys) * width) // 2 + place * width, top + line * KEY_HEIGHT
            played = any(letter in each for each in known)
            if not played:
                draw.rounded_rectangle(
                    (x, y, x + width - 7, y + KEY_HEIGHT - 8), 6, COLOURS["light"]
                )
            ink = INK["dark" if played else "light"]
            draw.text(
                (x + width / 2 - 3, y + (36 if played else 47)),
                rules.upper(letter),
                ink,
                face,
                anchor="ms",
            )
            for board, marks in enumerate(known):
                if letter in marks:
                    left, upper = (
                        x + board % COLUMNS * part_width,
                        y + 43 + board // COLUMNS * part_height,
                    )
                    box = (left, upper, left + part_width - 3, upper + part_height - 3)
                    radius = part_height / 2 if marks[letter] == ELSEWHERE else 0
                    draw.rounded_rectangle(box, radius, COLOURS[theme.colour(marks[letter])])
