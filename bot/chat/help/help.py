"""The pages of `/help`: how to begin, the commands, scores, managing and each variant."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bot.chat.dispatch.actions import Action
from bot.chat.drawing.renderers import RENDERERS
from bot.chat.drawing.renderers.theme import ThemeRenderer
from bot.chat.drawing.reply import Button, Reply, panel
from bot.chat.drawing.text import join_with_dots, lines, paragraphs
from bot.chat.help.ways_to_guess import WayToGuess
from bot.chat.play.game_names import rules_line
from bot.chat.scores import badges
from bot.game.family import FAMILY
from bot.game.messages import N_
from bot.game.play import WIN_POINTS
from bot.game.rules import Rules
from bot.locales.translation import gettext, pgettext

FIRST, COMMANDS, SCORES, GAMES, MANAGING = Rules.name, "commands", "scores", "games", "managing"
"""The names of the pages. Each variant also has one, under its own name."""
_LABELS = {
    FIRST: N_("How to begin"),
    COMMANDS: N_("Commands"),
    SCORES: N_("Rules and scores"),
    GAMES: N_("Other games"),
    MANAGING: N_("Managing a server"),
}
_VARIANTS = [name for name in FAMILY if name != FIRST]
_BUTTONS_A_ROW = 4
_MANAGER_GROUPS = ("server", "list")
_ORDER = (
    *("play", "daily", "guess", "board", "web", "hint", "giveup", "challenge", "accept", "race"),
    *("match", "variant", "share", "review", "solve", "stats", "leaderboard", "settings"),
)


class CommandLine(NamedTuple):
    mention: str
    description: str


Commands = Mapping[str, CommandLine]
"""Every slash command by its full name, such as `server channel`."""


def page(
    name: str, theme: ThemeRenderer, commands: Commands, way: WayToGuess, *, reads_chat: bool
) -> Reply:
    """A name that is not a page's gets the first page."""
    footer, links = None, [each for each in (FIRST, COMMANDS, SCORES, GAMES) if each != name]
    if name == COMMANDS:
        title, description = _label(name), _for_players(commands)
        links.append(MANAGING)
    elif name == SCORES:
        title, description = _label(name), _scores(theme)
    elif name == MANAGING:
        title, description = _label(name), _managing(commands)
    elif name == GAMES:
        title, description = _label(name), _games(commands)
        links = [*_VARIANTS, FIRST]
    elif name in _VARIANTS:
        title, footer = (
            _how_to_play(FAMILY[name].title),
            rules_line(FAMILY[name](), with_language=False),
        )
        description = paragraphs(
            _rules(name, theme),
            gettext("Start it with {command}.", command=f"`/variant rules:{name}`"),
        )
        links = [GAMES, FIRST]
    else:
        title = _how_to_play(Rules.title)
        description = _first(theme, commands, way, reads_chat=reads_chat)
        links = [COMMANDS, SCORES, GAMES]
    buttons = [
        Button(_label(each), Action.HELP.id(each), row=place // _BUTTONS_A_ROW)
        for place, each in enumerate(links)
    ]
    return Reply(embed=panel(title, description, footer), buttons=buttons)


def _label(name: str) -> str:
    return gettext(_LABELS.get(name) or FAMILY[name].title)


def _how_to_play(title: str) -> str:
    return join_with_dots(gettext(title), pgettext("title", "How to play"))


def _first(theme: ThemeRenderer, commands: Commands, way: WayToGuess, *, reads_chat: bool) -> str:
    play, daily, guess = (commands[name].mention for name in ("play", "daily", "guess"))
    how = gettext(_how_to_guess(way, reads_chat=reads_chat), guess=guess)
    if "web" in commands:
        page = gettext("For a board with a keyboard, use {web}.", web=commands["web"].mention)
        how = f"{how} {page}"
    if way is WayToGuess.COMMAND:
        # A user install offers neither `/play` nor `/server`.
        begin = gettext(
            "**To begin**, try today's {daily}, or set a word for your friends with {challenge}.",
            daily=daily,
            challenge=commands["challenge"].mention,
        )
        return paragraphs(f"{begin} {how}", _rules(FIRST, theme))
    begin = gettext(
        "**To begin**, start a game with {play}, or try today's {daily}.", play=play, daily=daily
    )
    return paragraphs(
        f"{begin} {how}",
        _rules(FIRST, theme),
        gettext(
            "Managers can set me up with {command}.", command=commands["server settings"].mention
        ),
    )


def _how_to_guess(way: WayToGuess, *, reads_chat: bool) -> str:
    match way:
        case WayToGuess.TYPE_IN_DM:
            return N_("Then just type your word here, or use {guess}.")
        case WayToGuess.TYPE_IN_CHANNEL:
            return N_(
                "In this channel's game, just type your word. In a private game, use {guess}."
            )
        case WayToGuess.REPLY:
            return N_(
                "In this channel's game, reply to the board with your word. In a private game, "
                "use {guess}."
            )
        case WayToGuess.MENTION if reads_chat:
            return N_(
                "Then guess with {guess}. In a DM with me, or in a game channel, just type "
                "your word."
            )
        case WayToGuess.MENTION:
            return N_(
                "Then guess with {guess}. In a DM with me, just type your word. In a game "
                "channel, reply to the board with it."
            )
        case WayToGuess.COMMAND:
            return N_("Then guess with {guess}. I can't play words that are typed here.")


def _for_players(commands: Commands) -> str:
    names = [name for name in commands if name.split()[0] not in _MANAGER_GROUPS]
    names.sort(key=lambda name: _ORDER.index(name) if name in _ORDER else len(_ORDER))
    return _listed(names, commands)


def _games(commands: Commands) -> str:
    return gettext(
        "{command} starts any of these games. Press one to see its rules.",
        command=commands["variant"].mention,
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
        gettext("In a `/match`, each round scores as a win does, and the total time breaks a tie."),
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
