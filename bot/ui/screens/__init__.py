"""Pure functions from what a service returns to the reply that shows it."""
