"""Game channels, and guesses that are typed as ordinary messages in a server."""
