"""The settings of players and servers."""
