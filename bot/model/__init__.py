"""The plain data that storage, the use cases and the front ends share."""
