BEGIN IMMEDIATE;

-- A server's own lists. A removed list keeps its row, without a version, for the games played on it.
CREATE TABLE word_lists (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    name TEXT NOT NULL,
    language TEXT NOT NULL,
    size INTEGER NOT NULL,
    version_id INTEGER
);
CREATE INDEX word_lists_server ON word_lists (server_id);

-- A version never changes. Its words are a JSON object that gives the clue of each.
CREATE TABLE list_versions (
    id INTEGER PRIMARY KEY,
    list_id INTEGER NOT NULL REFERENCES word_lists ON DELETE CASCADE,
    replaced INTEGER NOT NULL DEFAULT 0,
    words TEXT NOT NULL
);
CREATE INDEX list_versions_list ON list_versions (list_id);
CREATE INDEX list_versions_replaced ON list_versions (id) WHERE replaced = 1;

-- A puzzle that was drawn from a list. Within one cycle, a channel draws no word twice.
CREATE TABLE list_puzzles (
    puzzle_id INTEGER PRIMARY KEY REFERENCES puzzles ON DELETE CASCADE,
    list_id INTEGER NOT NULL REFERENCES word_lists ON DELETE CASCADE,
    version_id INTEGER NOT NULL,
    -- The channel, or the player of a practice game.
    drawn_for INTEGER NOT NULL,
    cycle INTEGER NOT NULL,
    clue TEXT
);
CREATE INDEX list_puzzles_cycle ON list_puzzles (list_id, drawn_for, cycle);
CREATE INDEX list_puzzles_version ON list_puzzles (version_id);
CREATE INDEX list_puzzles_drawn_for ON list_puzzles (drawn_for);

PRAGMA user_version = 6;
COMMIT;
