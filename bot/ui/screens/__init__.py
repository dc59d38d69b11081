"""Screens: pure functions that turn the result of a use case into a reply."""
