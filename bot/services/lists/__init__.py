"""Word lists: which language and list a game uses, and a server's own lists."""
