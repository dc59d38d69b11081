BEGIN TRANSACTION;
CREATE TABLE application (id INTEGER PRIMARY KEY);
CREATE TABLE assignment_games (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    assignment_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    attempt INTEGER NOT NULL,
    -- The word's place in the list, counted from 0.
    entry INTEGER NOT NULL,
    -- These are the two numbers in "word 3 of 8".
    number INTEGER NOT NULL,
    total INTEGER NOT NULL
);
CREATE TABLE assignment_players (
    assignment_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    finished INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (assignment_id, player_id)
) WITHOUT ROWID;
CREATE TABLE assignments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    list_id INTEGER NOT NULL REFERENCES word_lists ON DELETE CASCADE,
    version_id INTEGER NOT NULL,
    language TEXT NOT NULL,
    size INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    closes_at REAL,
    closed INTEGER NOT NULL DEFAULT 0,
    card_id INTEGER,
    -- The card is out of date while shown is behind revision.
    revision INTEGER NOT NULL DEFAULT 1,
    shown INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE assists (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (game_id, player_id)
) WITHOUT ROWID;
CREATE TABLE badges (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    badge TEXT NOT NULL,
    game_id INTEGER REFERENCES games ON DELETE SET NULL,
    earned_at REAL NOT NULL,
    PRIMARY KEY (player_id, badge)
) WITHOUT ROWID;
CREATE TABLE bans (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    hash BLOB NOT NULL,
    PRIMARY KEY (server_id, hash)
) WITHOUT ROWID;
CREATE TABLE boards (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    stage INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE
);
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
    reachable INTEGER NOT NULL,
    card_id INTEGER,
    revision INTEGER NOT NULL DEFAULT 0,
    shown INTEGER NOT NULL DEFAULT 0,
    ping_due INTEGER NOT NULL DEFAULT 0, setter_message_id INTEGER, withdrawn_by_moderator INTEGER NOT NULL DEFAULT 0, invitation TEXT, rematch_of INTEGER REFERENCES challenges ON DELETE SET NULL, match_id INTEGER REFERENCES matches ON DELETE SET NULL, match_round INTEGER,
    CHECK ((status = 'prompt') = (puzzle_id IS NULL))
);
INSERT INTO "challenges" VALUES(1,1,'open','79b2z4tr7f49','{"name":"word","length":4,"limit":10,"hard":false}',3,NULL,NULL,3,NULL,20,1772452807.0,1772539207.0,1,NULL,3,0,0,NULL,0,NULL,NULL,NULL,NULL);
INSERT INTO "challenges" VALUES(2,0,'open','g88j7v6hw76m','{"name":"word","length":4,"limit":10,"hard":false}',5,'It falls',NULL,1,2,20,1772452814.0,1773057615.0,1,NULL,2,0,0,NULL,0,NULL,NULL,NULL,NULL);
CREATE TABLE champions (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    role_id INTEGER NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (server_id, player_id, role_id)
) WITHOUT ROWID;
CREATE TABLE channels (
    id INTEGER PRIMARY KEY,
    server_id INTEGER REFERENCES servers ON DELETE CASCADE,
    player_id INTEGER REFERENCES players ON DELETE CASCADE,
    reads_results INTEGER NOT NULL DEFAULT 0
, results_read_until REAL);
INSERT INTO "channels" VALUES(20,10,NULL,0,NULL);
INSERT INTO "channels" VALUES(31,NULL,2,0,NULL);
CREATE TABLE credits (
    server_id INTEGER NOT NULL,
    board TEXT NOT NULL,
    player_id INTEGER NOT NULL,
    at REAL NOT NULL,
    game_id INTEGER NOT NULL,
    won_in INTEGER NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (server_id, board, player_id, at, game_id),
    FOREIGN KEY (server_id, board, player_id) REFERENCES totals ON DELETE CASCADE
) WITHOUT ROWID;
INSERT INTO "credits" VALUES(10,'challenges',3,1772452810.0,3,2,11);
INSERT INTO "credits" VALUES(10,'daily',1,1772409600.0,4,2,11);
INSERT INTO "credits" VALUES(10,'games',1,1772452802.0,1,2,11);
INSERT INTO "credits" VALUES(10,'games',2,1772452802.0,1,0,0);
INSERT INTO "credits" VALUES(10,'wordle',3,1770940800.0,0,2,11);
CREATE TABLE current_games (
    player_id INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    game_id INTEGER REFERENCES games ON DELETE SET NULL,
    used_at REAL NOT NULL DEFAULT 0,
    -- Whether the player has been told that this game was closed or has expired.
    end_seen INTEGER NOT NULL DEFAULT 0,
    given_up_id INTEGER
, chosen TEXT);
INSERT INTO "current_games" VALUES(1,4,1772452813.0,1,NULL,'game 4');
INSERT INTO "current_games" VALUES(2,6,1772452821.0,0,NULL,'channel 20');
INSERT INTO "current_games" VALUES(3,3,1772452810.0,1,NULL,'game 3');
CREATE TABLE daily_cards (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    daily INTEGER NOT NULL,
    channel_id INTEGER,
    message_id INTEGER,
    revision INTEGER NOT NULL DEFAULT 1,
    shown INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (server_id, daily)
) WITHOUT ROWID;
CREATE TABLE deletions (
    player_id INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE
);
CREATE TABLE deliveries (
    nonce TEXT PRIMARY KEY,
    tried_at REAL NOT NULL
) WITHOUT ROWID;
CREATE TABLE delivery_failures (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    -- This is 0 for a failure that concerns no channel.
    channel_id INTEGER NOT NULL,
    action TEXT NOT NULL,
    cause TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (server_id, channel_id, action)
) WITHOUT ROWID;
CREATE TABLE events (
    id INTEGER PRIMARY KEY,
    at REAL NOT NULL
);
INSERT INTO "events" VALUES(100,1772452800.0);
INSERT INTO "events" VALUES(101,1772452801.0);
INSERT INTO "events" VALUES(102,1772452802.0);
INSERT INTO "events" VALUES(103,1772452803.0);
INSERT INTO "events" VALUES(104,1772452804.0);
INSERT INTO "events" VALUES(105,1772452805.0);
INSERT INTO "events" VALUES(106,1772452806.0);
INSERT INTO "events" VALUES(107,1772452807.0);
INSERT INTO "events" VALUES(108,1772452808.0);
INSERT INTO "events" VALUES(109,1772452809.0);
INSERT INTO "events" VALUES(110,1772452810.0);
INSERT INTO "events" VALUES(111,1772452811.0);
INSERT INTO "events" VALUES(112,1772452812.0);
INSERT INTO "events" VALUES(113,1772452813.0);
INSERT INTO "events" VALUES(114,1772452814.0);
INSERT INTO "events" VALUES(115,1772452815.0);
INSERT INTO "events" VALUES(116,1772452816.0);
INSERT INTO "events" VALUES(117,1772452817.0);
INSERT INTO "events" VALUES(118,1772452818.0);
INSERT INTO "events" VALUES(119,1772452819.0);
INSERT INTO "events" VALUES(120,1772452820.0);
INSERT INTO "events" VALUES(121,1772452821.0);
CREATE TABLE game_channels (
    channel_id INTEGER PRIMARY KEY REFERENCES channels ON DELETE CASCADE,
    rules TEXT NOT NULL
, language TEXT);
CREATE TABLE game_uses (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    subject TEXT NOT NULL,
    -- Where the player was, or 0 if they were in no channel.
    channel_id INTEGER NOT NULL,
    used_at REAL NOT NULL,
    -- Counts up with each of the player's uses.
    serial INTEGER NOT NULL,
    PRIMARY KEY (player_id, subject, channel_id)
) WITHOUT ROWID;
INSERT INTO "game_uses" VALUES(1,'game 4',20,1772452813.0,2);
INSERT INTO "game_uses" VALUES(2,'channel 20',20,1772452821.0,2);
INSERT INTO "game_uses" VALUES(2,'game 5',20,0.0,1);
INSERT INTO "game_uses" VALUES(3,'game 3',20,1772452810.0,2);
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    puzzle_id INTEGER NOT NULL REFERENCES puzzles,
    mode TEXT NOT NULL,
    hard INTEGER NOT NULL,
    status TEXT NOT NULL DEFAULT 'open',
    assisted INTEGER NOT NULL DEFAULT 0,
    player_id INTEGER REFERENCES players ON DELETE SET NULL,
    channel_id INTEGER REFERENCES channels ON DELETE SET NULL,
    started_at REAL NOT NULL,
    ended_at REAL,
    expires_at REAL, scored_finder_only INTEGER NOT NULL DEFAULT 0,
    CHECK ((status = 'open') = (ended_at IS NULL))
);
INSERT INTO "games" VALUES(1,1,'shared',0,'won',0,1,20,1772452800.0,1772452802.0,NULL,1);
INSERT INTO "games" VALUES(2,2,'solo',1,'given up',0,2,31,1772452804.0,1772452806.0,NULL,0);
INSERT INTO "games" VALUES(3,3,'race',0,'won',0,3,20,1772452808.0,1772452810.0,1772539207.0,0);
INSERT INTO "games" VALUES(4,4,'daily',0,'won',0,1,20,1772452811.0,1772452813.0,1772582400.0,0);
INSERT INTO "games" VALUES(5,5,'challenge',0,'open',0,2,20,1772452816.0,NULL,1773057615.0,0);
INSERT INTO "games" VALUES(6,6,'shared',0,'open',0,2,20,1772452820.0,NULL,NULL,0);
CREATE TABLE guesses (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    turn INTEGER NOT NULL CHECK (turn >= 1),
    code TEXT NOT NULL,
    marks TEXT NOT NULL,
    player_id INTEGER REFERENCES players ON DELETE SET NULL,
    at REAL NOT NULL,
    PRIMARY KEY (game_id, turn)
) WITHOUT ROWID;
INSERT INTO "guesses" VALUES(1,1,'area','YYBB',2,1772452801.0);
INSERT INTO "guesses" VALUES(1,2,'rain','GGGG',1,1772452802.0);
INSERT INTO "guesses" VALUES(2,1,'cool','BGGY',2,1772452805.0);
INSERT INTO "guesses" VALUES(3,1,'most','GBGG',3,1772452809.0);
INSERT INTO "guesses" VALUES(3,2,'mist','GGGG',3,1772452810.0);
INSERT INTO "guesses" VALUES(4,1,'slate','BBGBG',1,1772452812.0);
INSERT INTO "guesses" VALUES(4,2,'crane','GGGGG',1,1772452813.0);
INSERT INTO "guesses" VALUES(5,1,'hail','BBBB',2,1772452817.0);
INSERT INTO "guesses" VALUES(6,1,'fish','GBBB',2,1772452821.0);
CREATE TABLE held (
    event_id INTEGER PRIMARY KEY REFERENCES events ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    text TEXT NOT NULL
);
CREATE TABLE launches (
    player_id INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    game_id INTEGER,
    match_id INTEGER,
    expires_at REAL NOT NULL
);
CREATE TABLE list_previews (
    id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    -- Whether the uploader had Manage Server. If not, they were granted the command.
    by_manager INTEGER NOT NULL,
    name TEXT NOT NULL,
    language TEXT NOT NULL,
    created_at REAL NOT NULL,
    -- A JSON object that holds the text, or the rows of each sheet.
    upload TEXT NOT NULL
);
CREATE TABLE list_puzzles (
    puzzle_id INTEGER PRIMARY KEY REFERENCES puzzles ON DELETE CASCADE,
    list_id INTEGER NOT NULL REFERENCES word_lists ON DELETE CASCADE,
    version_id INTEGER NOT NULL,
    -- The channel, or the player of a practice game.
    drawn_for INTEGER NOT NULL,
    cycle INTEGER NOT NULL,
    clue TEXT
, spelling TEXT);
CREATE TABLE list_versions (
    id INTEGER PRIMARY KEY,
    list_id INTEGER NOT NULL REFERENCES word_lists ON DELETE CASCADE,
    replaced INTEGER NOT NULL DEFAULT 0,
    words TEXT NOT NULL
);
CREATE TABLE match_heartbeat (
    id INTEGER PRIMARY KEY,
    at REAL NOT NULL
);
CREATE TABLE match_players (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    -- Counts up with each player who joins.
    serial INTEGER NOT NULL,
    presence TEXT NOT NULL DEFAULT 'playing',
    played INTEGER NOT NULL DEFAULT 0,
    found INTEGER NOT NULL DEFAULT 0,
    points INTEGER NOT NULL DEFAULT 0,
    seconds REAL NOT NULL DEFAULT 0,
    won INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (match_id, player_id)
) WITHOUT ROWID;
CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    rules TEXT NOT NULL,
    rounds INTEGER NOT NULL,
    round_seconds INTEGER NOT NULL,
    starter_id INTEGER REFERENCES players ON DELETE SET NULL,
    channel_id INTEGER REFERENCES channels ON DELETE SET NULL,
    -- The secret of the link by which guests join. A match that allows no guests has none.
    invitation TEXT,
    rematch_of INTEGER REFERENCES matches ON DELETE SET NULL,
    created_at REAL NOT NULL,
    phase TEXT NOT NULL DEFAULT 'lobby',
    -- The number of the latest round that has begun.
    round INTEGER NOT NULL DEFAULT 0,
    -- When the phase ends.
    deadline REAL,
    deadline_set_at REAL NOT NULL,
    -- Why the match is over.
    ending TEXT,
    reachable INTEGER NOT NULL,
    card_id INTEGER,
    -- The card is out of date while shown is behind revision, or it lacks a guess of the round.
    revision INTEGER NOT NULL DEFAULT 0,
    shown INTEGER NOT NULL DEFAULT 0,
    shown_guesses INTEGER NOT NULL DEFAULT 0,
    announcement_due INTEGER NOT NULL DEFAULT 0,
    CHECK ((deadline IS NULL) = (ending IS NOT NULL))
);
CREATE TABLE members (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    name TEXT NOT NULL,
    reset_at REAL NOT NULL DEFAULT 0, departed INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (server_id, player_id)
) WITHOUT ROWID;
INSERT INTO "members" VALUES(10,1,'Ann',0.0,0);
INSERT INTO "members" VALUES(10,2,'Bob',0.0,0);
INSERT INTO "members" VALUES(10,3,'Cat',0.0,0);
CREATE TABLE old_boards (
    message_id INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    wait REAL NOT NULL,
    retry_at REAL NOT NULL
);
CREATE TABLE pasted (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    number INTEGER NOT NULL,
    won_in INTEGER NOT NULL,
    hard INTEGER NOT NULL, posted_at REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (player_id, number)
) WITHOUT ROWID;
INSERT INTO "pasted" VALUES(3,1700,2,1,1770940800.0);
CREATE TABLE pasted_messages (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    message_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    PRIMARY KEY (player_id, message_id)
) WITHOUT ROWID;
CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    theme TEXT NOT NULL DEFAULT 'standard',
    challengeable INTEGER NOT NULL DEFAULT 1,
    zone TEXT,
    former_zone TEXT,
    zone_from REAL NOT NULL DEFAULT 0,
    reached INTEGER NOT NULL DEFAULT 0
, show_grid INTEGER NOT NULL DEFAULT 1, language TEXT, locale TEXT, borrowed_zone TEXT, language_offered_at REAL, language_accepted_at REAL, guest_seen_at REAL) WITHOUT ROWID;
INSERT INTO "players" VALUES(1,'Ann','standard',1,NULL,NULL,0.0,0,1,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(2,'Bob','standard',1,NULL,NULL,0.0,0,1,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(3,'Cat','high-contrast',1,'Europe/Paris','UTC',1772452819.0,0,1,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE puzzles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    rules TEXT NOT NULL,
    secret TEXT NOT NULL,
    daily INTEGER,
    channel_id INTEGER REFERENCES channels ON DELETE SET NULL
, filter_id INTEGER REFERENCES word_filters ON DELETE SET NULL, language TEXT NOT NULL DEFAULT 'en');
INSERT INTO "puzzles" VALUES(1,'{"name":"word","length":4,"limit":10,"hard":false}','rain',NULL,20,NULL,'en');
INSERT INTO "puzzles" VALUES(2,'{"name":"word","length":4,"limit":10,"hard":true}','look',NULL,31,NULL,'en');
INSERT INTO "puzzles" VALUES(3,'{"name":"word","length":4,"limit":10,"hard":false}','mist',NULL,20,NULL,'en');
INSERT INTO "puzzles" VALUES(4,'{"name":"word","length":5,"limit":6,"hard":false}','crane',61,NULL,NULL,'en');
INSERT INTO "puzzles" VALUES(5,'{"name":"word","length":4,"limit":10,"hard":false}','snow',NULL,NULL,NULL,'en');
INSERT INTO "puzzles" VALUES(6,'{"name":"word","length":4,"limit":10,"hard":false}','fern',NULL,20,NULL,'en');
CREATE TABLE reminders (
    player_id INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    hour INTEGER NOT NULL,
    chosen_at REAL NOT NULL,
    due_at REAL NOT NULL,
    -- The daily that the last reminder was about.
    last_daily INTEGER NOT NULL DEFAULT 0,
    -- Why the reminders stopped, or NULL while they are on.
    stopped TEXT
);
CREATE TABLE results (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    variant TEXT NOT NULL,
    won_in INTEGER NOT NULL,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    points INTEGER NOT NULL,
    serial INTEGER NOT NULL,
    daily INTEGER, uncounted TEXT,
    PRIMARY KEY (player_id, variant, won_in, game_id)
) WITHOUT ROWID;
INSERT INTO "results" VALUES(1,'word',2,1,11,1,NULL,NULL);
INSERT INTO "results" VALUES(1,'word',2,4,11,2,61,NULL);
INSERT INTO "results" VALUES(2,'word',0,1,0,1,NULL,NULL);
INSERT INTO "results" VALUES(2,'word',0,2,0,2,NULL,NULL);
INSERT INTO "results" VALUES(3,'word',2,3,11,1,NULL,NULL);
CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    zone TEXT NOT NULL DEFAULT 'UTC',
    length INTEGER,
    guess_limit INTEGER,
    recap_channel_id INTEGER,
    recapped INTEGER NOT NULL DEFAULT 0,
    reset_at REAL NOT NULL DEFAULT 0,
    left_at REAL
, quiet_elsewhere INTEGER NOT NULL DEFAULT 0, family_friendly INTEGER NOT NULL DEFAULT 0, clues INTEGER NOT NULL DEFAULT 1, blocked_words TEXT NOT NULL DEFAULT '', recap_hour INTEGER NOT NULL DEFAULT 9, champion_role_id INTEGER, welcomed INTEGER NOT NULL DEFAULT 0, seasons_settled INTEGER NOT NULL DEFAULT 0, language TEXT, in_a_row INTEGER, recap_stopped INTEGER NOT NULL DEFAULT 0, skip_backlog INTEGER NOT NULL DEFAULT 0, first_card INTEGER, podium TEXT NOT NULL DEFAULT 'daily', created_role_id INTEGER);
INSERT INTO "servers" VALUES(10,'UTC',NULL,NULL,NULL,0,0.0,NULL,0,0,1,'',9,NULL,0,1,NULL,NULL,0,1,NULL,'daily',NULL);
CREATE TABLE shares (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    channel_id INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    PRIMARY KEY (game_id, channel_id)
) WITHOUT ROWID;
INSERT INTO "shares" VALUES(1,20);
CREATE TABLE stopped_game_channels (
    channel_id INTEGER PRIMARY KEY REFERENCES channels ON DELETE CASCADE,
    rules TEXT NOT NULL,
    language TEXT,
    -- When it was turned off, or NULL once the channel has been told.
    untold_since REAL
);
CREATE TABLE streaks (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    language TEXT NOT NULL,
    last_won INTEGER NOT NULL,
    length INTEGER NOT NULL,
    PRIMARY KEY (player_id, language)
) WITHOUT ROWID;
INSERT INTO "streaks" VALUES(1,'en',61,1);
CREATE TABLE tombstone_key (key BLOB NOT NULL);
INSERT INTO "tombstone_key" VALUES(X'0000000000000000000000000000000000000000000000000000000000000000');
CREATE TABLE tombstones (
    hash BLOB PRIMARY KEY,
    expires_at REAL
, deleted_at REAL) WITHOUT ROWID;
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
INSERT INTO "totals" VALUES(10,'challenges',3,11,1,1,1772452810.0);
INSERT INTO "totals" VALUES(10,'daily',1,11,1,1,1772409600.0);
INSERT INTO "totals" VALUES(10,'games',1,11,1,1,1772452802.0);
INSERT INTO "totals" VALUES(10,'games',2,0,0,1,1772452802.0);
INSERT INTO "totals" VALUES(10,'wordle',3,11,1,1,1770940800.0);
CREATE TABLE used_links (
    hash BLOB PRIMARY KEY,
    expires_at REAL NOT NULL
) WITHOUT ROWID;
CREATE TABLE venues (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE, channel_id INTEGER, opened_at REAL, unconfirmed INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game_id, server_id)
) WITHOUT ROWID;
INSERT INTO "venues" VALUES(4,10,20,1772452811.0,0);
CREATE TABLE web_sessions (
    hash BLOB PRIMARY KEY,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    created_at REAL NOT NULL,
    expires_at REAL NOT NULL,
    -- Discord's id for the instance of the Activity, if the session began in one.
    instance TEXT
) WITHOUT ROWID;
CREATE TABLE winning_days (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    daily INTEGER NOT NULL,
    PRIMARY KEY (server_id, daily)
) WITHOUT ROWID;
INSERT INTO "winning_days" VALUES(10,61);
CREATE TABLE word_filters (
    id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    family_friendly INTEGER NOT NULL,
    blocked_words TEXT NOT NULL
);
CREATE TABLE word_lists (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    name TEXT NOT NULL,
    language TEXT NOT NULL,
    size INTEGER NOT NULL,
    version_id INTEGER
);
CREATE TABLE wordle_recaps (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    streak INTEGER,
    number INTEGER NOT NULL,
    PRIMARY KEY (channel_id, message_id)
) WITHOUT ROWID;
CREATE INDEX servers_left ON servers (left_at) WHERE left_at IS NOT NULL;
CREATE INDEX members_player ON members (player_id);
CREATE INDEX channels_server ON channels (server_id);
CREATE INDEX channels_player ON channels (player_id);
CREATE INDEX puzzles_channel ON puzzles (channel_id);
CREATE UNIQUE INDEX one_open_game_a_channel ON games (channel_id)
    WHERE status = 'open' AND mode IN ('shared', 'solo');
CREATE UNIQUE INDEX one_game_a_player_and_puzzle ON games (puzzle_id, player_id);
CREATE INDEX games_player ON games (player_id, status);
CREATE INDEX games_channel ON games (channel_id);
CREATE INDEX games_expiry ON games (expires_at) WHERE status = 'open' AND expires_at IS NOT NULL;
CREATE INDEX guesses_player ON guesses (player_id);
CREATE INDEX assists_player ON assists (player_id);
CREATE INDEX boards_channel ON boards (channel_id);
CREATE INDEX shares_channel ON shares (channel_id);
CREATE UNIQUE INDEX one_prompt_a_setter ON challenges (setter_id)
    WHERE status = 'prompt' AND NOT race;
CREATE INDEX challenges_setter ON challenges (setter_id, created_at);
CREATE INDEX challenges_opponent ON challenges (opponent_id);
CREATE INDEX challenges_channel ON challenges (channel_id);
CREATE INDEX challenges_expiry ON challenges (closes_at) WHERE status IN ('prompt', 'open');
CREATE UNIQUE INDEX one_result_a_game_and_player ON results (game_id, player_id);
CREATE UNIQUE INDEX results_in_order ON results (player_id, serial);
CREATE INDEX results_daily ON results (player_id, daily, points) WHERE daily IS NOT NULL;
CREATE INDEX credits_by_day ON credits (server_id, board, at, points)
    WHERE board = 'daily' OR board = 'wordle';
CREATE INDEX totals_player ON totals (player_id);
CREATE TRIGGER credits_add_up AFTER INSERT ON credits BEGIN
    INSERT INTO totals
        VALUES (new.server_id, new.board, new.player_id, new.points, new.won_in > 0, 1, new.at)
    ON CONFLICT DO UPDATE SET points = points + excluded.points, won = won + excluded.won,
        played = played + 1, first_at = min(first_at, new.at);
END;
CREATE INDEX held_player ON held (player_id);
CREATE INDEX tombstones_expiry ON tombstones (expires_at) WHERE expires_at IS NOT NULL;
CREATE INDEX current_games_game ON current_games (game_id);
CREATE INDEX old_boards_channel ON old_boards (channel_id);
CREATE INDEX wordle_recaps_server ON wordle_recaps (server_id);
CREATE UNIQUE INDEX one_open_practice_game_a_player ON games (player_id)
    WHERE status = 'open' AND mode = 'practice';
CREATE INDEX word_filters_server ON word_filters (server_id);
CREATE INDEX puzzles_filter ON puzzles (filter_id) WHERE filter_id IS NOT NULL;
CREATE INDEX deliveries_age ON deliveries (tried_at);
CREATE INDEX daily_cards_stale ON daily_cards (server_id) WHERE shown < revision;
CREATE INDEX champions_player ON champions (player_id);
CREATE INDEX reminders_due ON reminders (due_at) WHERE stopped IS NULL;
CREATE INDEX badges_game ON badges (game_id) WHERE game_id IS NOT NULL;
CREATE UNIQUE INDEX one_word_a_day ON puzzles (daily, language) WHERE daily IS NOT NULL;
CREATE INDEX word_lists_server ON word_lists (server_id);
CREATE INDEX list_versions_list ON list_versions (list_id);
CREATE INDEX list_versions_replaced ON list_versions (id) WHERE replaced = 1;
CREATE INDEX list_puzzles_cycle ON list_puzzles (list_id, drawn_for, cycle);
CREATE INDEX list_puzzles_version ON list_puzzles (version_id);
CREATE INDEX list_puzzles_drawn_for ON list_puzzles (drawn_for);
CREATE INDEX events_age ON events (at);
CREATE INDEX venues_server ON venues (server_id, opened_at);
CREATE INDEX game_uses_age ON game_uses (used_at);
CREATE INDEX list_previews_player ON list_previews (player_id);
CREATE INDEX list_previews_server ON list_previews (server_id);
CREATE INDEX list_previews_age ON list_previews (created_at);
CREATE INDEX assignments_server ON assignments (server_id);
CREATE INDEX assignments_list ON assignments (list_id);
CREATE INDEX assignments_expiry ON assignments (closes_at) WHERE NOT closed;
CREATE INDEX assignments_stale ON assignments (id) WHERE shown < revision;
CREATE INDEX assignment_players_player ON assignment_players (player_id);
CREATE UNIQUE INDEX one_game_a_turn_of_homework
    ON assignment_games (assignment_id, player_id, attempt, number);
CREATE INDEX assignment_games_player ON assignment_games (player_id);
CREATE INDEX web_sessions_instance ON web_sessions (instance) WHERE instance IS NOT NULL;
CREATE INDEX web_sessions_player ON web_sessions (player_id);
CREATE INDEX web_sessions_age ON web_sessions (expires_at);
CREATE INDEX launches_age ON launches (expires_at);
CREATE UNIQUE INDEX challenges_invitation ON challenges (invitation) WHERE invitation IS NOT NULL;
CREATE INDEX challenges_rematch ON challenges (rematch_of) WHERE rematch_of IS NOT NULL;
CREATE INDEX players_idle_guests ON players (guest_seen_at) WHERE guest_seen_at IS NOT NULL;
CREATE INDEX challenges_stale ON challenges (id) WHERE (reachable AND shown < revision) OR ping_due;
CREATE INDEX matches_deadline ON matches (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX matches_starter ON matches (starter_id);
CREATE INDEX matches_channel ON matches (channel_id);
CREATE UNIQUE INDEX matches_invitation ON matches (invitation) WHERE invitation IS NOT NULL;
CREATE INDEX matches_rematch ON matches (rematch_of) WHERE rematch_of IS NOT NULL;
CREATE INDEX matches_closed ON matches (created_at) WHERE phase = 'closed';
CREATE INDEX matches_stale ON matches (id)
    WHERE reachable AND (shown < revision OR announcement_due OR phase = 'round');
CREATE INDEX match_players_player ON match_players (player_id);
CREATE UNIQUE INDEX one_race_a_round ON challenges (match_id, match_round)
    WHERE match_id IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('puzzles',6);
INSERT INTO "sqlite_sequence" VALUES('games',6);
INSERT INTO "sqlite_sequence" VALUES('challenges',2);
COMMIT;
PRAGMA application_id = 1464091460;
PRAGMA user_version = 8;
