"""The SQL, one module for each table. Every function runs in its caller's transaction."""
