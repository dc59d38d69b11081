"""The replies and the form of `/solve`."""

from collections.abc import Sequence

import discord

from bot.chat.accounts.languages import language_name
from bot.chat.dispatch.actions import Action
from bot.chat.drawing.renderers import RENDERERS
from bot.chat.drawing.renderers.theme import ThemeRenderer
from bot.chat.drawing.reply import DANGER, PRIMARY, Button, Form, Reply, panel
from bot.chat.drawing.text import join_with_dots, lines, paragraphs
from bot.chat.play.game_names import code_length, name, still_fit
from bot.game.rules import Rules
from bot.locales.translation import gettext, ngettext, number, pgettext
from bot.model.games import Mode
from bot.services.hints.matching_games import Matches, NamedGame
from bot.services.hints.positions import SolveOptions
from bot.solver import Advice, Position, Strategy, Suggestion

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
            gettext("Those rows match an unfinished game:")
            if len(matches.to_confirm) == 1
            else gettext("Those rows match these unfinished games:"),
            *(f"- {_name(each)}" for each in matches.to_confirm[:_GAMES_NAMED]),
            "- " + ngettext("and {count} more", "and {count} more", unnamed)
            if unnamed > 0
            else None,
        ),
        gettext(
            "If you see my advice, each game listed becomes assisted for you. An assisted game "
            "scores nothing and extends no streak."
        ),
        gettext("An assisted daily ends your streak, even if you win.")
        if any(each.board.mode is Mode.DAILY for each in matches.to_confirm)
        else None,
    )
    agree = Action.SOLVE_ASSISTED.id(*_arguments(options), matches.checksum, options.language.code)
    return Reply(
        embed=panel(gettext("Show the solver's advice?"), description, _footer(position)),
        buttons=[
            Button(pgettext("button", "Show advice (assisted)"), agree, DANGER),
            Button(pgettext("button", "Cancel"), Action.DISMISS.id()),
        ],
    )


def solution(
    position: Position,
    options: SolveOptions,
    advice: Advice,
    theme: ThemeRenderer,
    *,
    assisted: bool,
) -> Reply:
    rules, fit, renderer = position.rules, advice.fit, RENDERERS[position.rules.name]
    picks = [
        f"{place}. {join_with_dots(renderer.code(each.word, theme), _prospect(each))}"
        for place, each in enumerate(advice.suggestions, 1)
    ]
    description = paragraphs(
        lines(*(renderer.row(row, theme) for row in position.rows)),
        lines(
            f"**{still_fit(fit.count + fit.others_count, rules)}.**",
            gettext("None of my secret words fits, so I widened the search to all accepted words.")
            if fit.widened
            else None,
            gettext("Likeliest: {words}", words=_some(fit.likeliest, fit.count, rules))
            if position.rows
            else None,
            gettext(
                "Other accepted words: {words}", words=_some(fit.others, fit.others_count, rules)
            )
            if position.rows and fit.others
            else None,
            gettext(
                "My advice assumes a familiar secret word ({number} of those that fit).",
                number=fit.count,
            )
            if fit.others and picks
            else None,
        ),
        lines(_heading(position, advice), *picks) if picks else None,
        _plan(position) if picks and options.strategy is Strategy.BEST else None,
        gettext("Those rows are from an unfinished game, which is now assisted for you.")
        if assisted
        else None,
    )
    title = join_with_dots(
        pgettext("title", "Solver"),
        code_length(rules),
        gettext("hard mode") if rules.hard else None,
        language_name(rules.language),
    )
    add_row = Action.ADD_ROW.id(rules.length, *_arguments(options), options.language.code)
    return Reply(
        embed=panel(title, description, _footer(position)),
        buttons=[] if position.won else [Button(pgettext("button", "Add a row"), add_row, PRIMARY)],
    )


def clues_in(message: discord.Message | None) -> str:
    """Read a solution's rows back from its footer. They are too long for a custom id."""
    return (message.embeds[0].footer.text or "") if message and message.embeds else ""


def row_form(length: int, options: SolveOptions) -> Form:
    example = f"{_EXAMPLES[length - len(_EXAMPLES[0])]} {('BYBGBY' * 2)[:length]}"
    custom_id = Action.ADD_ROW_OPTIONS_FORM.id(*_arguments(options), options.language.code)
    # Translators: A form's label has at most 45 characters. Keep the letters G, Y and B.
    label = pgettext("form", "Your word, then its marks as G, Y and B")
    return Form(custom_id, pgettext("title", "Add a row"), label, example)


def _arguments(options: SolveOptions) -> tuple[int, str, int]:
    return int(options.hard), options.strategy, options.limit


def _footer(position: Position) -> str:
    return position.rules.upper(", ".join(map("=".join, position.rows)))


def _name(game: NamedGame) -> str:
    if game.board.shared:
        return pgettext(
            "name of a game", "the shared game in {channel}", channel=f"<#{game.channel_id}>"
        )
    return name(game.board)


def _heading(position: Position, advice: Advice) -> str:
    if not any(each.expected for each in advice.suggestions):
        return gettext("**Best next guesses**") if position.rows else gettext("**Best openers**")
    if position.rows:
        return gettext("**Best next guesses**, with the average number of guesses still needed:")
    return gettext("**Best openers**, with the average number of guesses still needed:")


def _plan(position: Position) -> str:
    limit = position.rules.limit
    if len(position.rows) >= limit:
        return gettext(
            "Those rows already reach the limit of {limit}, so I planned for one last guess.",
            limit=limit,
        )
    return ngettext(
        "I planned for a limit of {count} guess. The `guesses` option changes that.",
        "I planned for a limit of {count} guesses. The `guesses` option changes that.",
        limit,
    )


def _some(words: Sequence[str], total: int, rules: Rules) -> str:
    shown = words[:_LISTED]
    written, more = rules.upper(", ".join(shown)), total - len(shown)
    if more <= 0:
        return written
    return ngettext("{words} and {count} more", "{words} and {count} more", more, words=written)


def _prospect(suggestion: Suggestion) -> str:
    expected = suggestion.expected
    return join_with_dots(
        # Translators: The number always has two decimals, as in 3.42.
        None if expected is None else gettext("{average} guesses", average=number(expected, 2)),
        gettext("could win") if suggestion.candidate else None,
    )
