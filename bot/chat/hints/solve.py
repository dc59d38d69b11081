"""The replies and the form of `/solve`."""

from collections.abc import Sequence

import discord

from bot.chat.accounts.languages import language_name
from bot.chat.dispatch.actions import Action
from bot.chat.drawing.renderers import RENDERERS
from bot.chat.drawing.renderers.theme import ThemeRenderer
from bot.chat.drawing.reply import DANGER, PRIMARY, Button, Form, Reply, panel
from bot.chat.drawing.text import join_with_dots, lines, paragraphs
from bot.chat.play.game_names import code_length, name
from bot.game.rules import Rules
from bot.locales.translation import gettext, ngettext, pgettext
from bot.services.hints.matching_games import Matches, NamedGame
from bot.services.hints.positions import SolveOptions
from bot.solver import Advice, Position, Strategy
from bot.wording import hints as wording

_EXAMPLES = (
    *("pan", "plan", "plane", "planet", "plastic"),
    *("platform", "plaintiff", "playground", "playfulness"),
)
_LISTED = 15


def question(position: Position, options: SolveOptions, matches: Matches) -> Reply:
    """Ask before giving advice that would make a game assisted."""
    games = [_name(each) for each in matches.to_confirm[: wording.GAMES_NAMED]]
    listed = (f"- {each}" for each in games + wording.games_not_named(matches))
    description = paragraphs(
        lines(wording.games_matched(matches), *listed), *wording.costs_of_advice(matches)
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
        f"{place}. {join_with_dots(renderer.code(each.word, theme), *wording.prospects(each))}"
        for place, each in enumerate(advice.suggestions, 1)
    ]
    description = paragraphs(
        lines(*(renderer.row(row, theme) for row in position.rows)),
        lines(
            f"**{wording.still_fit(fit.count + fit.others_count, rules)}.**",
            wording.widened_search(fit),
            gettext("Likeliest: {words}", words=_some(fit.likeliest, fit.count, rules))
            if position.rows
            else None,
            gettext(
                "Other accepted words: {words}", words=_some(fit.others, fit.others_count, rules)
            )
            if position.rows and fit.others
            else None,
            wording.assumption(advice),
        ),
        lines(_heading(position, advice), *picks) if picks else None,
        _plan(position) if picks and options.strategy is Strategy.BEST else None,
        wording.matches_now_assisted() if assisted else None,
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
