"""Today's card, the recap and reminders."""
