"""Receiving a command, button press or message, and getting it to its handler."""
