"""Stats, leaderboards, and the Wordle results that players report."""
