"""The prompts and cards of challenges and races."""
