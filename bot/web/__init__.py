"""The page: a second front end on the same use cases as the chat. It knows no rules."""
