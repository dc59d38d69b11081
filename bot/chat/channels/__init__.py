"""Game channels, and words that are typed in a server."""
