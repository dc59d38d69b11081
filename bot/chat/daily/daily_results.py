"""Today's card, and its picture of the best grids."""

from bot.chat.accounts.languages import language_name
from bot.chat.daily.finishers import by_score
from bot.chat.dispatch.actions import Action
from bot.chat.drawing.pictures.grids import draw_grids, drawable_name
from bot.chat.drawing.reply import PRIMARY, Button, File, Reply, panel, with_picture
from bot.chat.drawing.text import join_with_dots, lines, paragraphs
from bot.game.rules import Rules
from bot.locales.translation import gettext, ngettext, pgettext
from bot.services.daily.cards import DailyCard
from bot.services.daily.day_results import DayResults


def card(found: DailyCard, grids: File | None) -> Reply:
    results = found.results
    description = paragraphs(
        lines(
            gettext("Finished so far: **{players}**", players=len(results.finishers)),
            by_score(results.finishers, results.grids if grids else ()),
        ),
        ngettext(
            "One win today keeps this server's streak of **{count} day**.",
            "One win today keeps this server's streak of **{count} days**.",
            found.streak_at_stake,
        )
        if found.streak_at_stake
        else streak_line(results.streak),
        gettext("This daily opens at midnight in your own time zone.") if found.is_early else None,
        "-# "
        + gettext(
            "A manager can move these cards with `/server settings recap_channel:`, "
            "or stop them with `/server settings stop_recap:True`."
        )
        if found.is_first
        else None,
    )
    embed = panel(
        join_with_dots(
            gettext(Rules.title),
            gettext("Daily {number}", number=str(results.number)),
            language_name(results.language),
        ),
        description,
        _key(results, grids),
    )
    buttons = [
        Button(pgettext("button", "Play"), Action.DAILY.id(results.language.code), PRIMARY),
        Button(pgettext("button", "Hide my grid"), Action.SHOW_GRID.id(0)),
    ]
    return with_picture(Reply(embed=embed, buttons=buttons), grids)


def picture(results: DayResults) -> File:
    """Draw the best grids. This blocks, so call it from a thread."""
    heading = join_with_dots(
        gettext("Daily {number}", number=str(results.number)),
        ngettext("{count} player", "{count} players", len(results.finishers)),
    )
    rest = (
        ngettext("and {count} more", "and {count} more", results.without_grid)
        if results.grids and results.without_grid
        else None
    )
    scores = ", ".join(f"{grid.finisher.score.won_in or 'X'}/6" for grid in results.grids)
    alt = lines(
        f"{heading}.",
        gettext("The best grids, without their letters, scored {scores}.", scores=scores)
        if scores
        else None,
        gettext("Players who are not shown: {without_grid}.", without_grid=results.without_grid)
        if results.without_grid
        else None,
    )
    data = draw_grids(heading, results.grids, rest)
    return File(f"daily-{results.number}.png", data, alt.replace("\n", " "))


def grid_choice(*, shown: bool) -> Reply:
    if shown:
        return Reply(gettext("Your daily grids show on servers' cards, without their letters."))
    return Reply(
        gettext(
            "Your daily grids are now hidden in every server. Your name and score "
            "still show. Cards that are over three days old do not change."
        ),
        buttons=[Button(pgettext("button", "Undo"), Action.SHOW_GRID.id(1))],
    )


def _key(results: DayResults, grids: File | None) -> str | None:
    has_numbers = grids and not all(drawable_name(each.finisher.name) for each in results.grids)
    return gettext("The number after a name is that player's grid.") if has_numbers else None


def streak_line(streak: int) -> str:
    if not streak:
        return gettext("This server has no streak. One win today starts it.")
    return "🔥 " + ngettext(
        "This server's streak is **{count} day**.",
        "This server's streak is **{count} days**.",
        streak,
    )
