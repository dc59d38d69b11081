"""Where the chat meets the page: links to it, and what it needs from Discord."""
