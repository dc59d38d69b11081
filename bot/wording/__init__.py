"""The sentences and names that the chat and the page both use. They hold no markup."""
