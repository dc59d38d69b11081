BEGIN IMMEDIATE;

-- Times are seconds since 1970. Deleting a player or a server removes all that names it,
-- through the foreign keys, so each foreign key has an index.

CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    theme TEXT NOT NULL DEFAULT 'standard',
    challengeable INTEGER NOT NULL DEFAULT 1,
    zone TEXT,
    -- The zone that stays in force until zone_from.
    former_zone TEXT,
    zone_from REAL NOT NULL DEFAULT 0,
    -- The daily that had come by an earlier change of zone. No zone brings back one before it.
    reached INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;

CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    zone TEXT NOT NULL DEFAULT 'UTC',
    length INTEGER,
    guess_limit INTEGER,
    in_a_row INTEGER NOT NULL DEFAULT 0,
    recap_channel_id INTEGER,
    -- The latest daily that needs no more recap.
    recapped INTEGER NOT NULL DEFAULT 0,
    reset_at REAL NOT NULL DEFAULT 0,
    left_at REAL
);
CREATE INDEX servers_left ON servers (left_at) WHERE left_at IS NOT NULL;

CREATE TABLE members (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    name TEXT NOT NULL,
    reset_at REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (server_id, player_id)
) WITHOUT ROWID;
CREATE INDEX members_player ON members (player_id);

CREATE TABLE channels (
    id INTEGER PRIMARY KEY,
    server_id INTEGER REFERENCES servers ON DELETE CASCADE,
    -- Set for a player's DM with the bot.
    player_id INTEGER REFERENCES players ON DELETE CASCADE,
    reads_results INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX channels_server ON channels (server_id);
CREATE INDEX channels_player ON channels (player_id);

-- Buttons carry the ids of games and challenges, so AUTOINCREMENT keeps those from being reused.

CREATE TABLE puzzles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    rules TEXT NOT NULL,
    secret TEXT NOT NULL,
    daily INTEGER,
    channel_id INTEGER REFERENCES channels ON DELETE SET NULL
);
CREATE UNIQUE INDEX one_word_a_day ON puzzles (daily) WHERE daily IS NOT NULL;
CREATE INDEX puzzles_channel ON puzzles (channel_id);

CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    puzzle_id INTEGER NOT NULL REFERENCES puzzles,
    mode TEXT NOT NULL,
    hard INTEGER NOT NULL,
    status TEXT NOT NULL DEFAULT 'open',
    assisted INTEGER NOT NULL DEFAULT 0,
    -- The one player, or whoever started a shared game.
    player_id INTEGER REFERENCES players ON DELETE SET NULL,
    channel_id INTEGER REFERENCES channels ON DELETE SET NULL,
    started_at REAL NOT NULL,
    ended_at REAL,
    expires_at REAL,
    CHECK ((status = 'open') = (ended_at IS NULL))
);
CREATE UNIQUE INDEX one_open_game_a_channel ON games (channel_id)
    WHERE status = 'open' AND mode IN ('shared', 'solo');
CREATE UNIQUE INDEX one_game_a_player_and_puzzle ON games (puzzle_id, player_id);
CREATE INDEX games_player ON games (player_id, status);
CREATE INDEX games_channel ON games (channel_id);
CREATE INDEX games_expiry ON games (expires_at) WHERE status = 'open' AND expires_at IS NOT NULL;

CREATE TABLE guesses (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    turn INTEGER NOT NULL CHECK (turn >= 1),
    code TEXT NOT NULL,
    marks TEXT NOT NULL,
    player_id INTEGER REFERENCES players ON DELETE SET NULL,
    at REAL NOT NULL,
    PRIMARY KEY (game_id, turn)
) WITHOUT ROWID;
CREATE INDEX guesses_player ON guesses (player_id);

-- Players who gave the solver a shared game's rows: it is assisted for them alone.
CREATE TABLE assists (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (game_id, player_id)
) WITHOUT ROWID;
CREATE INDEX assists_player ON assists (player_id);

-- The game that a player last opened or guessed in, in each place.
CREATE TABLE focus (
    channel_id INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    PRIMARY KEY (channel_id, player_id)
) WITHOUT ROWID;
CREATE INDEX focus_player ON focus (player_id);
CREATE INDEX focus_game ON focus (game_id);

-- The one message that shows a game. A higher stage is a later position.
CREATE TABLE boards (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    stage INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE
);
CREATE INDEX boards_channel ON boards (channel_id);

CREATE TABLE shares (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    channel_id INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    PRIMARY KEY (game_id, channel_id)
) WITHOUT ROWID;
CREATE INDEX shares_channel ON shares (channel_id);

-- The servers in which a daily was played.
CREATE TABLE venues (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    PRIMARY KEY (game_id, server_id)
) WITHOUT ROWID;
CREATE INDEX venues_server ON venues (server_id);

-- A race is a challenge whose word the bot drew.
CREATE TABLE challenges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    race INTEGER NOT NULL,
    status TEXT NOT NULL,
    code TEXT NOT NULL UNIQUE,
    rules TEXT NOT NULL,
    puzzle_id INTEGER UNIQUE REFERENCES puzzles,
    clue TEXT,
    par INTEGER,
    setter_id INTEGER REFERENCES players ON DELETE SET NULL,
    opponent_id INTEGER REFERENCES players ON DELETE SET NULL,
    channel_id INTEGER REFERENCES channels ON DELETE SET NULL,
    created_at REAL NOT NULL,
    closes_at REAL NOT NULL,
    -- Whether the bot can post and edit in the channel on its own.
    reachable INTEGER NOT NULL,
    card_id INTEGER,
    -- The card is out of date while shown is behind revision.
    revision INTEGER NOT NULL DEFAULT 0,
    shown INTEGER NOT NULL DEFAULT 0,
    ping_due INTEGER NOT NULL DEFAULT 0,
    CHECK ((status = 'prompt') = (puzzle_id IS NULL))
);
CREATE UNIQUE INDEX one_prompt_a_setter ON challenges (setter_id)
    WHERE status = 'prompt' AND NOT race;
CREATE INDEX challenges_setter ON challenges (setter_id, created_at);
CREATE INDEX challenges_opponent ON challenges (opponent_id);
CREATE INDEX challenges_channel ON challenges (channel_id);
CREATE INDEX challenges_expiry ON challenges (closes_at) WHERE status IN ('prompt', 'open');
CREATE INDEX challenges_stale ON challenges (id)
    WHERE reachable AND (shown < revision OR ping_due);

-- What a finished game was for each of its players. Ordered so that /stats is one range scan.
CREATE TABLE results (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    variant TEXT NOT NULL,
    -- The guesses that a win took, and 0 for anything else.
    won_in INTEGER NOT NULL,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    points INTEGER NOT NULL,
    -- Counts up with each game that this player finishes.
    serial INTEGER NOT NULL,
    -- Set for a daily played on its day.
    daily INTEGER,
    PRIMARY KEY (player_id, variant, won_in, game_id)
) WITHOUT ROWID;
CREATE UNIQUE INDEX one_result_a_game_and_player ON results (game_id, player_id);
CREATE UNIQUE INDEX results_in_order ON results (player_id, serial);
CREATE INDEX results_daily ON results (player_id, daily, points) WHERE daily IS NOT NULL;

-- Wordle results, as their players reported them.
CREATE TABLE pasted (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    number INTEGER NOT NULL,
    won_in INTEGER NOT NULL,
    hard INTEGER NOT NULL,
    PRIMARY KEY (player_id, number)
) WITHOUT ROWID;

-- What counts on a server's leaderboards.
CREATE TABLE credits (
    server_id INTEGER NOT NULL,
    board TEXT NOT NULL,
    player_id INTEGER NOT NULL,
    -- When the game ended. For a daily or a Wordle, midnight UTC of the puzzle's date.
    at REAL NOT NULL,
    -- 0 for a pasted result.
    game_id INTEGER NOT NULL,
    won_in INTEGER NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (server_id, board, player_id, at, game_id),
    FOREIGN KEY (server_id, board, player_id) REFERENCES totals ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX credits_by_day ON credits (server_id, board, at, points)
    WHERE board = 'daily' OR board = 'wordle';

-- The sums of each player's credits, so that no leaderboard reads a server's whole past.
CREATE TABLE totals (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    board TEXT NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    points INTEGER NOT NULL,
    won INTEGER NOT NULL,
    played INTEGER NOT NULL,
    first_at REAL NOT NULL,
    PRIMARY KEY (server_id, board, player_id)
) WITHOUT ROWID;
CREATE INDEX totals_player ON totals (player_id);
CREATE TRIGGER credits_add_up AFTER INSERT ON credits BEGIN
    INSERT INTO totals
        VALUES (new.server_id, new.board, new.player_id, new.points, new.won_in > 0, 1, new.at)
    ON CONFLICT DO UPDATE SET points = points + excluded.points, won = won + excluded.won,
        played = played + 1, first_at = min(first_at, new.at);
END;

-- Interactions and messages that have had their effect.
CREATE TABLE events (
    id INTEGER PRIMARY KEY,
    at REAL NOT NULL
);

-- A guess that waits for its player to say which game it is for.
CREATE TABLE held (
    event_id INTEGER PRIMARY KEY REFERENCES events ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    text TEXT NOT NULL
);
CREATE INDEX held_player ON held (player_id);

-- Keyed hashes: all that remains of players who had their data deleted.
CREATE TABLE tombstones (
    hash BLOB PRIMARY KEY,
    expires_at REAL
) WITHOUT ROWID;
CREATE INDEX tombstones_expiry ON tombstones (expires_at) WHERE expires_at IS NOT NULL;
CREATE TABLE tombstone_key (key BLOB NOT NULL);
INSERT INTO tombstone_key VALUES (randomblob(32));

-- "WDCD"
PRAGMA application_id = 1464091460;
PRAGMA user_version = 1;
COMMIT;
