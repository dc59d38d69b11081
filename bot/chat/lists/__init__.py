"""A server's own word lists."""
