"""The solver's terminal commands. Importing them is fast, as numpy loads only when one runs."""

from bot.terminal.commands import evaluate, letters, solve

__all__ = ["evaluate", "letters", "solve"]
