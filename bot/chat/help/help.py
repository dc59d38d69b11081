"""The pages of `/help`: how to begin with the commands, then scores, managing and each variant."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bot.chat.dispatch.actions import Action
from bot.chat.drawing.renderers import RENDERERS
from bot.chat.drawing.renderers.theme import ThemeRenderer
from bot.chat.drawing.reply import Button, Reply, panel
from bot.chat.drawing.text import join_with_dots, lines, paragraphs
from bot.chat.play.game_names import rules_line
from bot.chat.scores import badges
from bot.game.family import FAMILY
from bot.game.play import WIN_POINTS
from bot.game.rules import Rules
from bot.locales.translation import gettext, pgettext

FIRST, SCORES, MANAGING = Rules.name, "scores", "managing"
"""The names of the pages. Each variant also has one, under its own name."""
_BUTTONS_A_ROW = 4
_MANAGER_GROUPS = ("server", "list")
_ORDER = (
    *("play", "daily", "guess", "board", "hint", "giveup", "challenge", "accept", "race"),
    *("variant", "share", "review", "solve", "stats", "leaderboard", "settings"),
)


class CommandLine(NamedTuple):
    mention: str
    description: str


Commands = Mapping[str, CommandLine]
"""Every slash command by its full name, such as `server channel`."""


def page(name: str, theme: ThemeRenderer, commands: Commands) -> Reply:
    labels = {
        FIRST: gettext("How to begin"),
        SCORES: gettext("Rules and scores"),
        MANAGING: gettext("Managing a server"),
    }
    labels |= {variant: gettext(kind.title) for variant, kind in FAMILY.items() if variant != FIRST}
    footer = None
    if name == SCORES:
        title, description = labels[name], _scores(theme)
    elif name == MANAGING:
        title, description = labels[name], _managing(commands)
    elif name in FAMILY and name != FIRST:
        title, footer = (
            join_with_dots(labels[name], pgettext("title", "How to play")),
            rules_line(FAMILY[name]()),
        )
        description = paragraphs(
            _rules(name, theme),
            gettext("Start it with {command}.", command=f"`/variant rules:{name}`"),
        )
    else:
        title, description = (
            join_with_dots(gettext(Rules.title), pgettext("title", "How to play")),
            _first(theme, commands),
        )
    others = [each for each in labels if each != name]
    buttons = [
        Button(labels[each], Action.HELP.id(each), row=place // _BUTTONS_A_ROW)
        for place, each in enumerate(others)
    ]
    return Reply(embed=panel(title, description, footer), buttons=buttons)


def _first(theme: ThemeRenderer, commands: Commands) -> str:
    play, daily, guess = (commands[name].mention for name in ("play", "daily", "guess"))
    for_players = [name for name in commands if name.split()[0] not in _MANAGER_GROUPS]
    for_players.sort(key=lambda name: _ORDER.index(name) if name in _ORDER else len(_ORDER))
    return paragraphs(
        gettext(
            "**To begin**, start a game with {play}, or try today's {daily}. Then "
            "guess with {guess}. In a DM with me, or in a game channel, just type "
            "your word.",
            play=play,
            daily=daily,
            guess=guess,
        ),
        _rules(FIRST, theme),
        _listed(for_players, commands),
        gettext(
            "Managers can set me up with {command}.", command=commands["server settings"].mention
        ),
    )


def _rules(variant: str, theme: ThemeRenderer) -> str:
    rules, renderer = FAMILY[variant](), RENDERERS[variant]
    secret, guess = renderer.example
    codes = ", ".join(renderer.code(each, theme) for each in rules.answers(secret, ()))
    worked = lines(
        (
            gettext("If the word is {codes}:", codes=codes)
            if rules.uses_words
            else gettext("If the code is {codes}:", codes=codes)
        )
        if rules.boards == 1
        else gettext("If the words are {codes}:", codes=codes),
        renderer.row(rules.move(secret, (), guess), theme),
    )
    return paragraphs(lines(gettext(renderer.about), renderer.legend(theme)), worked)


def _scores(theme: ThemeRenderer) -> str:
    return paragraphs(
        gettext(
            "A letter is marked only as often as the word holds it. In hard mode, you"
            " must reuse every revealed letter."
        ),
        gettext(
            "A win scores {points} minus the number of guesses. In a shared win, "
            "helpers score for the letters that they were first to reveal or place.",
            points=WIN_POINTS,
        ),
        gettext(
            "Asking how many words still fit is free. If you ask for the best guess, "
            "you score nothing in that game."
        ),
        gettext(
            "Your streak is the number of days in a row on which you won the daily. "
            "`/settings reminder` sends you a DM before you miss one."
        ),
        lines(gettext("**Badges**"), badges.catalogue(text_only=theme.text_only)),
    )


def _managing(commands: Commands) -> str:
    return paragraphs(
        gettext(
            "These commands need Manage Server. Begin with {command}, which sets up a"
            " game channel and a daily recap in a few taps.",
            command=commands["server settings"].mention,
        ),
        _listed((name for name in commands if name.split()[0] in _MANAGER_GROUPS), commands),
    )


def _listed(names: Iterable[str], commands: Commands) -> str:
    return lines(
        *(f"{commands[name].mention} {gettext(commands[name].description)}" for name in names)
    )
