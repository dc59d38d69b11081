"""Which language a game is in, and which word list it uses."""
