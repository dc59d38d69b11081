"""Connections and transactions, for each kind of database."""
