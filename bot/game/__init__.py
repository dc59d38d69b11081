"""The rules of play, with no I/O: words, time and randomness are passed in."""
