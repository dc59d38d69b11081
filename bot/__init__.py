"""Word Code, a word game for Discord. docs/architecture.md says which names are public."""
