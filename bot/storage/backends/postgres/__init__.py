"""The PostgreSQL backend, which several processes can share. It needs the `postgres` extra."""
