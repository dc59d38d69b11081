"""Use cases. Each is a plain function that runs as one transaction and returns frozen data.

A use case refuses a request by raising a `Refusal`, which rolls its transaction back.
"""
