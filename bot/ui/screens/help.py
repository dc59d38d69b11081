"""The pages of `/help`: the rules with an example, and the commands."""

from bot.game.family import FAMILY
from bot.game.marks import Row
from bot.game.play import WIN_POINTS
from bot.game.rules import Rules
from bot.ui.dispatch.actions import Action
from bot.ui.renderers import RENDERERS
from bot.ui.renderers.theme import ThemeRenderer
from bot.ui.reply import Button, Reply, panel
from bot.ui.screens.board import rules_line
from bot.ui.text import join_with_dots, lines, paragraphs

_FINE_PRINT = (
    "A letter is marked only as often as the word holds it. In hard mode, you must reuse "
    f"every revealed letter. A win scores {WIN_POINTS} minus the number of guesses. "
    "In a shared win, helpers score for the letters that they were first to reveal or place."
)
_COMMANDS = lines(
    "**Play** `/play` `/daily` `/variant`",
    "**In a game** `/guess` `/board` `/giveup`",
    "**Friends** `/challenge` `/accept` `/race`",
    "**Solver** `/hint` `/review` `/solve`",
    "**Scores** `/share` `/stats` `/leaderboard`",
    "**Setup** `/settings` `/server` `/privacy`",
)


def page(variant: str, theme: ThemeRenderer) -> Reply:
    rules, renderer = FAMILY[variant](), RENDERERS[variant]
    secret, guess = renderer.example
    worked = lines(
        f"If the {rules.noun} is {renderer.code(secret, theme)}:",
        renderer.row(Row(guess, rules.feedback(secret, guess)), theme),
    )
    if type(rules) is Rules:
        rest = paragraphs(_FINE_PRINT, _COMMANDS)
        footer = "In a DM with me, just type your words. The buttons explain the variants."
    else:
        rest = f"Start it with `/variant rules:{variant}`."
        footer = rules_line(rules)
    description = paragraphs(lines(renderer.about, renderer.legend(theme)), worked, rest)
    return Reply(
        embed=panel(join_with_dots(rules.title, "How to play"), description, footer),
        buttons=[
            Button(kind.title, Action.HELP.id(name), row=place // 5)
            for place, (name, kind) in enumerate(FAMILY.items())
            if name != variant
        ],
    )
