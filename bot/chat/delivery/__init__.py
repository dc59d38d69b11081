"""Getting messages to Discord: permissions, failures, repeats and background work."""
