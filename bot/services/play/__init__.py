"""Playing a game: starting it, guessing, giving up, ending it and sharing it."""
