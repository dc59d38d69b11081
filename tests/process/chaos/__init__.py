"""Several servers play through a seeded schedule of faults, and the bot must then recover."""
