"""The settings of players and servers, and a player's own data."""
