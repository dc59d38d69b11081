"""Stats, summaries, leaderboards, podiums and pasted Wordle results."""
