"""Discord commands, one feature a file."""
