BEGIN IMMEDIATE;

-- The language that the player's Discord was last set to, for the DMs that the bot sends first.
ALTER TABLE players ADD COLUMN locale TEXT;

PRAGMA user_version = 7;
COMMIT;
