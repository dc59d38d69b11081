"""Help from the solver, and what it costs a player."""
