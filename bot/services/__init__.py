"""Use cases. Each is a plain function that runs as one transaction and returns frozen data."""
