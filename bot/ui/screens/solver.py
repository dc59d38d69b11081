"""Hints and reviews."""

from collections.abc import Sequence

from bot.game.marks import Row
from bot.services.play.boards import Board
from bot.solver import Advice, Fit, Verdict
from bot.ui.dispatch.actions import Action
from bot.ui.renderers import RENDERERS
from bot.ui.renderers.theme import ThemeRenderer
from bot.ui.reply import DANGER, MAX_DESCRIPTION, Button, Reply, panel
from bot.ui.screens import board as boards
from bot.ui.text import count, escape, join_with_dots, lines, paragraphs, size


def hint(board: Board, fit: Fit) -> Reply:
    who = "The game's starter can" if board.shared else "You can"
    return Reply(
        lines(
            f"**{still_fit(fit.count, board.rules.noun)}** in {boards.name(board)}.",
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


def still_fit(number: int, noun: str) -> str:
    return f"{count(number, noun)} still {'fits' if number == 1 else 'fit'}"
