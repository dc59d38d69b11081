"""Homework: setting a list, its card, and each player's way through its words."""
