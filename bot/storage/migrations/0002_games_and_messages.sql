BEGIN IMMEDIATE;

-- What each player did last, which decides the game that their next word goes to.
CREATE TABLE current_games (
    player_id INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    game_id INTEGER REFERENCES games ON DELETE SET NULL,
    used_at REAL NOT NULL DEFAULT 0,
    -- Whether the player has been told that this game was closed or has expired.
    end_seen INTEGER NOT NULL DEFAULT 0,
    private_used_at REAL NOT NULL DEFAULT 0,
    -- A prompt for a secret, while the player has used no game since starting it.
    prompt_id INTEGER,
    -- The game that the player last gave up. With no guess in it, they have no row in results.
    given_up_id INTEGER
);
CREATE INDEX current_games_game ON current_games (game_id);

-- Format 1 kept a game for each channel. The one that the player used last becomes current.
INSERT INTO current_games (player_id, game_id, used_at, end_seen, private_used_at)
SELECT player_id, game_id, used_at, status != 'open', private_used_at FROM (
    SELECT *,
        row_number() OVER (PARTITION BY player_id ORDER BY used_at DESC, game_id DESC) AS place,
        max(iif(mode IN ('shared', 'solo'), 0, used_at))
            OVER (PARTITION BY player_id) AS private_used_at
    FROM (
        SELECT f.player_id, f.game_id, mode, status, coalesce(
            (SELECT max(at) FROM guesses WHERE game_id = g.id AND player_id = f.player_id),
            iif(g.player_id = f.player_id, started_at, NULL)) AS used_at
        FROM focus f JOIN games g ON g.id = f.game_id)
    WHERE used_at IS NOT NULL)
WHERE place = 1;
DROP TABLE focus;

-- In format 1, a waiting prompt took the next word ahead of any game.
INSERT INTO current_games (player_id, prompt_id)
SELECT setter_id, id FROM challenges WHERE status = 'prompt' AND setter_id IS NOT NULL
ON CONFLICT (player_id) DO UPDATE SET prompt_id = excluded.prompt_id;

-- Players whose data is being deleted in batches. If the bot stops midway, upkeep finishes the job.
CREATE TABLE deletions (
    player_id INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE
);

-- Replaced boards, until they are known to be deleted.
CREATE TABLE old_boards (
    message_id INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    wait REAL NOT NULL,
    retry_at REAL NOT NULL
);
CREATE INDEX old_boards_channel ON old_boards (channel_id);

-- The Discord application that this database belongs to. It has at most one row.
CREATE TABLE application (id INTEGER PRIMARY KEY);

-- When a Wordle result was first posted, so that posting it again cannot undo a server's reset.
-- Format 1 did not store that, so its results take the start of their puzzle's day.
ALTER TABLE pasted ADD COLUMN posted_at REAL NOT NULL DEFAULT 0;
UPDATE pasted SET posted_at = CAST(strftime('%s', '2021-06-19') AS REAL) + number * 86400;

-- The puzzle that each of the official Wordle app's recaps was taken to be about.
CREATE TABLE wordle_recaps (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    streak INTEGER,
    number INTEGER NOT NULL,
    PRIMARY KEY (channel_id, message_id)
) WITHOUT ROWID;
CREATE INDEX wordle_recaps_server ON wordle_recaps (server_id);

-- The message in the setter's DM that asks for the secret, and later shows who has played.
ALTER TABLE challenges ADD COLUMN setter_message_id INTEGER;

PRAGMA user_version = 2;
COMMIT;
