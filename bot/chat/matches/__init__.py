"""Live matches in chat."""
