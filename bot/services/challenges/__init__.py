"""Challenges and races. A race is a challenge whose word the bot drew."""
