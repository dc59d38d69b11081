"""The daily puzzle, each player's calendar, and a server's recap."""
