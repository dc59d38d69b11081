"""All of the bot's SQL. `backends` opens connections, and `queries` holds the statements."""
