"""The replies and the form of `/solve`."""

from collections.abc import Sequence

import discord

from bot.game.rules import Rules
from bot.services.hints.matching_games import Matches, NamedGame
from bot.services.hints.positions import SolveOptions
from bot.solver import Advice, Position, Strategy, Suggestion
from bot.ui.dispatch.actions import Action
from bot.ui.renderers import RENDERERS
from bot.ui.renderers.theme import ThemeRenderer
from bot.ui.reply import DANGER, PRIMARY, Button, Form, Reply, panel
from bot.ui.screens import board as boards
from bot.ui.screens.board import still_fit
from bot.ui.screens.languages import language_name
from bot.ui.text import join_with_dots, lines, paragraphs

_EXAMPLES = (
    *("pan", "plan", "plane", "planet", "plastic"),
    *("platform", "plaintiff", "playground", "playfulness"),
)
_LISTED = 15
_GAMES_NAMED = 10


def question(position: Position, options: SolveOptions, matches: Matches) -> Reply:
    """Ask before giving advice that would make a game assisted."""
    unnamed = len(matches.to_confirm) - _GAMES_NAMED
    description = paragraphs(
        lines(
            "Those rows match an unfinished game:"
            if len(matches.to_confirm) == 1
            else "Those rows match these unfinished games:",
            *(f"- {_name(each)}" for each in matches.to_confirm[:_GAMES_NAMED]),
            f"- and {unnamed:,} more" if unnamed > 0 else None,
        ),
        "If you see my advice, each game listed becomes assisted for you. An assisted game "
        "scores nothing and extends no streak.",
    )
    agree = Action.SOLVE_ASSISTED.id(*_arguments(options), matches.checksum, options.language.code)
    return Reply(
        embed=panel("Show the solver's advice?", description, _footer(position)),
        buttons=[
            Button("Show advice (assisted)", agree, DANGER),
            Button("Cancel", Action.DISMISS.id()),
        ],
    )


def solution(
    position: Position,
    options: SolveOptions,
    advice: Advice,
    theme: ThemeRenderer,
    assisted: bool,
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
            f"**{still_fit(fit.count + fit.others_count, 'word')}.**",
            "None of my secret words fits, so I widened the search to all accepted words."
            if fit.widened
            else None,
            f"Likeliest: {_some(fit.likeliest, fit.count, rules)}" if position.rows else None,
            f"Other accepted words: {_some(fit.others, fit.others_count, rules)}"
            if position.rows and fit.others
            else None,
            f"My advice assumes a familiar secret word ({fit.count:,} of those that fit)."
            if fit.others and picks
            else None,
        ),
        lines(heading, *picks) if picks else None,
        _plan(position) if picks and options.strategy is Strategy.BEST else None,
        "Those rows are from an unfinished game, which is now assisted for you."
        if assisted
        else None,
    )
    title = join_with_dots(
        "Solver",
        f"{rules.length} letters",
        "hard mode" if rules.hard else None,
        language_name(rules.language),
    )
    add_row = Action.ADD_ROW.id(rules.length, *_arguments(options), options.language.code)
    return Reply(
        embed=panel(title, description, _footer(position)),
        buttons=[] if position.won else [Button("Add a row", add_row, PRIMARY)],
    )


def clues_in(message: discord.Message | None) -> str:
    """Read a solution's rows back from its footer. They are too long for a custom id."""
    return (message.embeds[0].footer.text or "") if message and message.embeds else ""


def row_form(length: int, options: SolveOptions) -> Form:
    example = f"{_EXAMPLES[length - len(_EXAMPLES[0])]} {('BYBGBY' * 2)[:length]}"
    custom_id = Action.ADD_ROW_OPTIONS_FORM.id(*_arguments(options), options.language.code)
    return Form(custom_id, "Add a row", "Your word, then its marks as G, Y and B", example)


def _arguments(options: SolveOptions) -> tuple[int, str, int]:
    return int(options.hard), options.strategy, options.limit


def _footer(position: Position) -> str:
    return position.rules.upper(", ".join(map("=".join, position.rows)))


def _name(game: NamedGame) -> str:
    if game.board.shared:
        return f"the shared game in <#{game.channel_id}>"
    return boards.name(game.board)


def _plan(position: Position) -> str:
    limit = position.rules.limit
    if len(position.rows) >= limit:
        return f"Those rows already reach the limit of {limit}, so I planned for one last guess."
    if limit == 1:
        return "I planned for a limit of 1 guess. The `guesses` option changes that."
    return f"I planned for a limit of {limit} guesses. The `guesses` option changes that."


def _some(words: Sequence[str], total: int, rules: Rules) -> str:
    shown = words[:_LISTED]
    return rules.upper(", ".join(shown)) + (
        f" and {total - len(shown):,} more" * (total > len(shown))
    )


def _prospect(suggestion: Suggestion) -> str:
    return join_with_dots(
        None if suggestion.expected is None else f"{suggestion.expected:.2f} guesses",
        "could win" if suggestion.candidate else None,
    )
