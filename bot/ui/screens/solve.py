"""The replies and the form of `/solve`."""

from collections.abc import Sequence

import discord

from bot.solver import Advice, Position, Strategy, Suggestion
from bot.ui.dispatch.actions import Action
from bot.ui.renderers import RENDERERS
from bot.ui.renderers.theme import ThemeRenderer
from bot.ui.reply import PRIMARY, Button, Form, Reply, panel
from bot.ui.screens.solver import still_fit
from bot.ui.text import join_with_dots, lines, paragraphs

_LISTED = 15


def solution(
    position: Position, strategy: Strategy, advice: Advice, theme: ThemeRenderer, assisted: bool
) -> Reply:
    rules, fit, renderer = position.rules, advice.fit, RENDERERS[position.rules.name]
    picks = [
        f"{place}. {join_with_dots(renderer.code(each.word, theme), _prospect(each))}"
        for place, each in enumerate(advice.suggestions, 1)
    ]
    heading = f"**Best {'next guesses' if position.rows else 'openers'}**"
    if any(each.expected for each in advice.suggestions):
        heading += ", with the average number of guesses still needed:"
    description = paragraphs(
        lines(*(renderer.row(row, theme) for row in position.rows)),
        lines(
            f"**{still_fit(fit.count, 'word')}.**",
            "None of my secret words fits, so I widened the search to all accepted words."
            if fit.widened
            else None,
            f"Likeliest: {_some(fit.likeliest, fit.count)}" if position.rows else None,
            f"Other accepted words: {_some(fit.others, fit.others_count)}"
            if position.rows and fit.others
            else None,
        ),
        lines(heading, *picks) if picks else None,
        "Those rows are from an unfinished game, which is now assisted for you."
        if assisted
        else None,
    )
    title = join_with_dots("Solver", f"{rules.length} letters", "hard mode" if rules.hard else None)
    more = Button("Add a row", Action.ADD_ROW.id(rules.length, int(rules.hard), strategy), PRIMARY)
    return Reply(
        embed=panel(title, description, ", ".join(map("=".join, position.rows)).upper()),
        buttons=[] if position.won else [more],
    )


def clues_in(message: discord.Message | None) -> str:
    """Read a solution's rows back from its footer. They are too long for a custom id."""
    return (message.embeds[0].footer.text or "") if message and message.embeds else ""


def row_form(length: int, hard: bool, strategy: Strategy) -> Form:
    example = f"{'planet'[:length] if length > 3 else 'pan'} {'BYBGBY'[:length]}"
    custom_id = Action.ADD_ROW_FORM.id(int(hard), strategy)
    return Form(custom_id, "Add a row", "Your word, then its marks as G, Y and B", example)


def _some(words: Sequence[str], total: int) -> str:
    shown = words[:_LISTED]
    return ", ".join(shown).upper() + (f" and {total - len(shown):,} more" * (total > len(shown)))


def _prospect(suggestion: Suggestion) -> str:
    return join_with_dots(
        None if suggestion.expected is None else f"{suggestion.expected:.2f} guesses",
        "could win" if suggestion.candidate else None,
    )
