BEGIN IMMEDIATE;

-- The channels in which typing a word is a guess, and rounds start by themselves.
CREATE TABLE game_channels (
    channel_id INTEGER PRIMARY KEY REFERENCES channels ON DELETE CASCADE,
    rules TEXT NOT NULL
);

-- A game channel has a limit of its own on guesses in a row, unless the server has chosen one.
ALTER TABLE servers ADD COLUMN in_a_row_chosen INTEGER NOT NULL DEFAULT 0;
UPDATE servers SET in_a_row_chosen = in_a_row > 0;

ALTER TABLE servers ADD COLUMN quiet_elsewhere INTEGER NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN family_friendly INTEGER NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN clues INTEGER NOT NULL DEFAULT 1;

-- Shared games that were won before helping scored keep their results, and this marks them.
ALTER TABLE games ADD COLUMN scored_finder_only INTEGER NOT NULL DEFAULT 0;
UPDATE games SET scored_finder_only = 1 WHERE mode = 'shared' AND status = 'won';

CREATE UNIQUE INDEX one_open_practice_game_a_player ON games (player_id)
    WHERE status = 'open' AND mode = 'practice';

-- Blocked words are stored in alphabetical order, with spaces between them.
ALTER TABLE servers ADD COLUMN blocked_words TEXT NOT NULL DEFAULT '';

-- A server's filter as it was when a puzzle began. A row never changes.
CREATE TABLE word_filters (
    id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    family_friendly INTEGER NOT NULL,
    blocked_words TEXT NOT NULL
);
CREATE INDEX word_filters_server ON word_filters (server_id);
ALTER TABLE puzzles ADD COLUMN filter_id INTEGER REFERENCES word_filters ON DELETE SET NULL;
CREATE INDEX puzzles_filter ON puzzles (filter_id) WHERE filter_id IS NOT NULL;

-- A ban is a keyed hash of the player and the server, so that it outlasts /privacy delete.
CREATE TABLE bans (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    hash BLOB NOT NULL,
    PRIMARY KEY (server_id, hash)
) WITHOUT ROWID;

PRAGMA user_version = 3;
COMMIT;
