"""Rebuilding the word lists from pinned packages. CREDITS.md says how to run it.

The bot never imports this package: it reads the committed lists.
"""
