"""`/help`, and the welcome to a server."""
