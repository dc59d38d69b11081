"""Running the bot: its settings, starting and stopping, and monitoring."""
