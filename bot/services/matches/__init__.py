"""Live matches. Each round is a race, so its guesses go through the usual use cases."""
