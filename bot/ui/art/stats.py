"""The picture for `/stats`."""

from PIL import ImageDraw

from bot.game.days import date_of
from bot.services.scores.stats import Stats
from bot.ui.art.canvas import COLOURS, EMPTY, INK, MUTED, WHITE, background, font, png
from bot.ui.renderers.theme import Theme

WIDTH, HEIGHT = 800, 620
MARGIN = 32
TOP = 236
"""The height at which the bars and the calendar begin."""
CELL = 52


def draw_stats(stats: Stats) -> bytes:
    image, draw = background(WIDTH, HEIGHT)
    win = "orange" if stats.theme == Theme.HIGH_CONTRAST else "green"
    _figures(draw, stats)
    _spread(draw, stats.standard.spread, win)
    _calendar(draw, stats, win)
    return png(image)


def _figures(draw: ImageDraw.ImageDraw, stats: Stats) -> None:
    tally, streak = stats.standard, stats.daily.streak
    figures = {
        "Played": f"{tally.played:,}",
        "Won": f"{tally.win_rate}%",
        "Streak": str(streak.current),
        "Best": str(streak.best),
    }
    big, small = font(68 if tally.played < 10_000 else 48), font(32)
    for place, (label, figure) in enumerate(figures.items()):
        centre = MARGIN + (WIDTH - 2 * MARGIN) * (place + 0.5) / len(figures)
        draw.text((centre, 96), figure, WHITE, big, anchor="ms")
        draw.text((centre, 138), label, MUTED, small, anchor="ms")


def _spread(draw: ImageDraw.ImageDraw, spread: dict[int, int], win: str) -> None:
    draw.text((MARGIN, TOP - 22), "Wins by guesses", WHITE, font(32), anchor="ls")
    rows = max(6, *spread) if spread else 6
    step = (HEIGHT - MARGIN - TOP) / rows
    text = font(min(32, round(step) - 3))
    most = max(spread.values(), default=1)
    left = MARGIN + 44
    for used in range(1, rows + 1):
        top, wins = TOP + (used - 1) * step, spread.get(used, 0)
        middle = top + step / 2 - 2
        draw.text((left - 10, middle), str(used), MUTED, text, anchor="rm")
        least = draw.textlength(f"{wins:,}", text) + 20 if wins else 10
        right = left + max(least, 290 * wins / most)
        draw.rounded_rectangle(
            (left, top, right, top + step - 5), 5, COLOURS[win] if wins else EMPTY
        )
        if wins:
            draw.text((right - 10, middle), f"{wins:,}", INK[win], text, anchor="rm")


def _calendar(draw: ImageDraw.ImageDraw, stats: Stats, win: str) -> None:
    """A day shows the guesses of a win or the X of a loss, so that colour is never the only cue."""
    left, text = WIDTH - MARGIN - 7 * CELL + 4, font(30)
    draw.text((left, TOP - 22), "Recent dailies", WHITE, font(32), anchor="ls")
    for column, initial in enumerate("MTWTFSS"):
        draw.text((left + column * CELL + 24, TOP + 20), initial, MUTED, text, anchor="mm")
    for place, day in enumerate(stats.calendar):
        if day > stats.daily.today:
            break
        x, y = left + place % 7 * CELL, TOP + 44 + place // 7 * CELL
        score = stats.daily.scores.get(day)
        colour = (
            None if score is None else win if score.points else "light" if score.won_in else "dark"
        )
        draw.rounded_rectangle(
            (x, y, x + CELL - 5, y + CELL - 5),
            8,
            COLOURS[colour] if colour else EMPTY,
            outline=WHITE if day == stats.daily.today else None,
            width=3,
        )
        if score is not None and colour is not None:
            draw.text((x + 24, y + 24), str(score.won_in or "X"), INK[colour], text, anchor="mm")
    first, last = date_of(stats.calendar[0]), date_of(stats.daily.today)
    span = f"{first.day} {first:%b} to {last.day} {last:%b}"
    draw.text((left, HEIGHT - MARGIN - 6), span, MUTED, font(28), anchor="ls")
