"""Hints, solutions and reviews."""

from collections.abc import Sequence

import discord

from bot.game.marks import Row
from bot.services.play.boards import Board
from bot.solver import Advice, Fit, Position, Strategy, Suggestion, Verdict
from bot.ui.dispatch.actions import Action
from bot.ui.renderers import RENDERERS
from bot.ui.renderers.theme import ThemeRenderer
from bot.ui.reply import DANGER, MAX_DESCRIPTION, PRIMARY, Button, Form, Reply, panel
from bot.ui.screens import board as boards
from bot.ui.text import count, escape, join_with_dots, lines, paragraphs, size

_LISTED = 15


def hint(board: Board, fit: Fit) -> Reply:
    who = "The game's starter can" if board.shared else "You can"
    return Reply(
        lines(
            f"**{_fit(fit.count, board.rules.noun)}** in {boards.name(board)}.",
            f"-# That hint was free. {who} also see the best guess, but the game will then be "
            "assisted: its summary says so, it scores nothing and it extends no streak.",
        ),
        buttons=[Button("Best guess (assisted)", Action.BEST_GUESS.id(board.id), DANGER)],
    )


def best_guess(board: Board, advice: Advice, theme: ThemeRenderer) -> Reply:
    best = advice.suggestions[0]
    code = RENDERERS[board.rules.name].code(best.word, theme)
    return Reply(
        lines(
            f"The best guess is {code}. It {'could win' if best.candidate else 'narrows it down'}.",
            "-# This game is now assisted.",
        )
    )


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
            f"**{_fit(fit.count, 'word')}.**",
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


def review(board: Board, verdicts: Sequence[Verdict], theme: ThemeRenderer) -> Reply:
    description = _verdicts(board, verdicts, theme, named=board.shared)
    if size(description) > MAX_DESCRIPTION:
        description = _verdicts(board, verdicts, ThemeRenderer(theme.name), named=False)
    footer = "Skill is how close you came to the best guess. Luck is how much the marks helped. "
    footer += "Both run from 0 to 99."
    return Reply(embed=panel(join_with_dots(board.rules.title, "Review"), description, footer))


def _verdicts(board: Board, verdicts: Sequence[Verdict], theme: ThemeRenderer, named: bool) -> str:
    renderer = RENDERERS[board.rules.name]
    turns = []
    for verdict, author in zip(verdicts, board.authors, strict=True):
        row = Row(verdict.guess, verdict.marks)
        turns.append(
            lines(
                join_with_dots(renderer.row(row, theme), escape(author) if named else None),
                f"Skill **{verdict.skill}** · Luck **{verdict.luck}**",
                f"{verdict.before:,} {'to' if theme.text_only else '→'} {verdict.after:,} left"
                f" · Solver's pick: {renderer.code(verdict.pick, theme)}",
            )
        )
    skill = round(sum(each.skill for each in verdicts) / len(verdicts))
    luck = round(sum(each.luck for each in verdicts) / len(verdicts))
    return paragraphs(*turns, f"Overall: skill **{skill}**, luck **{luck}**.")


def _fit(number: int, noun: str) -> str:
    return f"{count(number, noun)} still {'fits' if number == 1 else 'fit'}"


def _some(words: Sequence[str], total: int) -> str:
    shown = words[:_LISTED]
    return ", ".join(shown).upper() + (f" and {total - len(shown):,} more" * (total > len(shown)))


def _prospect(suggestion: Suggestion) -> str:
    return join_with_dots(
        None if suggestion.expected is None else f"{suggestion.expected:.2f} guesses",
        "could win" if suggestion.candidate else None,
    )
