"""Sending, editing and deleting the messages and emoji that the bot keeps in Discord."""
