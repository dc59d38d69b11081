"""The picture for `/stats`."""

from PIL import ImageDraw

from bot.chat.drawing.pictures.canvas import (
    COLOURS,
    EMPTY,
    INK,
    MUTED,
    WHITE,
    background,
    font,
    font_for,
    font_to_fit,
    png,
)
from bot.chat.drawing.renderers.theme import Theme
from bot.game.days import date_of
from bot.locales.translation import day, gettext, number, percent, pgettext, weekday
from bot.services.scores.stats import Stats

WIDTH, HEIGHT = 800, 620
MARGIN = 32
TOP = 236
"""The height at which the bars and the calendar begin."""
CELL = 52
HEADING_WIDTH = 340


def draw_stats(stats: Stats) -> bytes:
    image, draw = background(WIDTH, HEIGHT)
    win = "orange" if stats.theme == Theme.HIGH_CONTRAST else "green"
    _figures(draw, stats)
    _spread(draw, stats.standard.spread, win)
    _calendar(draw, stats, win)
    return png(image)


def _figures(draw: ImageDraw.ImageDraw, stats: Stats) -> None:
    tally, streak = stats.standard, stats.daily.streak
    figures = [
        (pgettext("figure in a picture", "Played"), number(tally.played)),
        (pgettext("figure in a picture", "Won"), percent(tally.win_rate / 100)),
        (pgettext("figure in a picture", "Streak"), number(streak.current)),
        # Translators: This is the longest streak.
        (pgettext("figure in a picture", "Best"), number(streak.best)),
    ]
    size, step = 68 if tally.played < 10_000 else 48, (WIDTH - 2 * MARGIN) / len(figures)
    for place, (label, figure) in enumerate(figures):
        centre = MARGIN + step * (place + 0.5)
        draw.text((centre, 96), figure, WHITE, font_to_fit(figure, size, step), anchor="ms")
        draw.text((centre, 138), label, MUTED, font_to_fit(label, 32, step - 12), anchor="ms")


def _heading(draw: ImageDraw.ImageDraw, left: int, label: str) -> None:
    draw.text((left, TOP - 22), label, WHITE, font_to_fit(label, 32, HEADING_WIDTH), anchor="ls")


def _spread(draw: ImageDraw.ImageDraw, spread: dict[int, int], win: str) -> None:
    _heading(draw, MARGIN, pgettext("heading in a picture", "Wins by guesses"))
    rows = max(6, *spread) if spread else 6
    step = (HEIGHT - MARGIN - TOP) / rows
    text = font_for("".join(map(number, spread.values())), min(32, round(step) - 3))
    most = max(spread.values(), default=1)
    left = MARGIN + 44
    for used in range(1, rows + 1):
        top, wins = TOP + (used - 1) * step, spread.get(used, 0)
        middle = top + step / 2 - 2
        draw.text((left - 10, middle), str(used), MUTED, text, anchor="rm")
        least = draw.textlength(number(wins), text) + 20 if wins else 10
        right = left + max(least, 290 * wins / most)
        draw.rounded_rectangle(
            (left, top, right, top + step - 5), 5, COLOURS[win] if wins else EMPTY
        )
        if wins:
            draw.text((right - 10, middle), number(wins), INK[win], text, anchor="rm")


def _calendar(draw: ImageDraw.ImageDraw, stats: Stats, win: str) -> None:
    """A day shows the guesses of a win or the X of a loss, so that colour is never the only cue."""
    left, text = WIDTH - MARGIN - 7 * CELL + 4, font(30)
    _heading(draw, left, pgettext("heading in a picture", "Recent dailies"))
    initials = [weekday(index, "narrow") for index in range(7)]
    face = font_for("".join(initials), 30)
    for column, initial in enumerate(initials):
        draw.text((left + column * CELL + 24, TOP + 20), initial, MUTED, face, anchor="mm")
    for place, daily in enumerate(stats.calendar):
        if daily > stats.daily.today:
            break
        x, y = left + place % 7 * CELL, TOP + 44 + place // 7 * CELL
        score = stats.daily.scores.get(daily)
        colour = (
            None if score is None else win if score.points else "light" if score.won_in else "dark"
        )
        draw.rounded_rectangle(
            (x, y, x + CELL - 5, y + CELL - 5),
            8,
            COLOURS[colour] if colour else EMPTY,
            outline=WHITE if daily == stats.daily.today else None,
            width=3,
        )
        if score is not None and colour is not None:
            draw.text((x + 24, y + 24), str(score.won_in or "X"), INK[colour], text, anchor="mm")
    first, last = date_of(stats.calendar[0]), date_of(stats.daily.today)
    # Translators: These are two dates under a calendar, as in "5 Jan to 8 Feb".
    span = gettext("{first} to {last}", first=day(first, "MMMd"), last=day(last, "MMMd"))
    draw.text(
        (left, HEIGHT - MARGIN - 6), span, MUTED, font_to_fit(span, 28, HEADING_WIDTH), anchor="ls"
    )
