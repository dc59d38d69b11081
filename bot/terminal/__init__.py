"""The solver in a terminal. Importing this is cheap: numpy is loaded when a command runs."""

from bot.terminal.commands import evaluate, letters, solve

__all__ = ["evaluate", "letters", "solve"]
