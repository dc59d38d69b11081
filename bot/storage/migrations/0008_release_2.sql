BEGIN IMMEDIATE;

-- Earlier releases kept running under a wrong clock, and could store dates far in the future. Those
-- are brought back to the present. `present` is empty, so that nothing changes, if this machine's
-- clock is behind: before daily 1 began, or before the time in the id of Discord's newest message.
CREATE TEMPORARY TABLE present AS
SELECT moment, moment + 3 * 86400 AS far, (moment - 1767225600) / 86400 + 1 AS today
FROM (SELECT CAST(strftime('%s', 'now') AS INTEGER) AS moment) clock
WHERE moment > 1767225600
    AND moment + 86400 > (SELECT coalesce(max(message_id), 0) >> 22 FROM boards) / 1000 + 1420070400;
UPDATE servers SET recapped = today - 1 FROM present WHERE recapped > today + 2;
UPDATE servers SET seasons_settled = today FROM present WHERE seasons_settled > today + 2;
UPDATE servers SET left_at = moment FROM present WHERE left_at > far;
UPDATE servers SET reset_at = 0 FROM present WHERE reset_at > far;
UPDATE members SET reset_at = 0 FROM present WHERE reset_at > far;
UPDATE players SET zone_from = moment FROM present WHERE zone_from > far;
UPDATE players SET reached = 0 FROM present WHERE reached > today + 2;
UPDATE reminders SET chosen_at = moment FROM present WHERE chosen_at > far;
-- A reminder that is a day late is not sent, and moves to its next hour.
UPDATE reminders SET due_at = moment - 86400, last_daily = 0 FROM present WHERE due_at > far;
UPDATE events SET at = moment FROM present WHERE at > far;
UPDATE current_games SET used_at = 0, private_used_at = 0 FROM present
WHERE used_at > far OR private_used_at > far;
UPDATE guesses SET at = moment FROM present WHERE at > far;
UPDATE games SET expires_at = moment FROM present WHERE started_at > far AND expires_at > far;
UPDATE games SET started_at = moment FROM present WHERE started_at > far;
UPDATE games SET ended_at = moment FROM present WHERE ended_at > far;
UPDATE challenges SET created_at = moment, closes_at = moment FROM present WHERE created_at > far;
UPDATE credits SET at = moment FROM present WHERE at > far AND board IN ('games', 'challenges');
UPDATE totals SET first_at = moment FROM present
WHERE first_at > far AND board IN ('games', 'challenges');
-- A daily that was begun before its day becomes a past daily, which leaves the calendar alone.
UPDATE games SET mode = 'archive'
WHERE mode = 'daily' AND puzzle_id IN (SELECT id FROM puzzles, present WHERE daily > today + 2);
UPDATE results SET daily = NULL FROM present WHERE daily > today + 2;
DROP TABLE present;

-- A request's id may be random, so old requests are found by their time.
CREATE INDEX events_age ON events (at);

-- NULL now stands for a limit on guesses in a row that was never chosen.
ALTER TABLE servers RENAME COLUMN in_a_row TO old_in_a_row;
ALTER TABLE servers ADD COLUMN in_a_row INTEGER;
UPDATE servers SET in_a_row = old_in_a_row WHERE in_a_row_chosen;
ALTER TABLE servers DROP COLUMN old_in_a_row;
ALTER TABLE servers DROP COLUMN in_a_row_chosen;

-- Why a result is on no leaderboard, if a rule kept it off.
ALTER TABLE results ADD COLUMN uncounted TEXT;

ALTER TABLE challenges ADD COLUMN withdrawn_by_moderator INTEGER NOT NULL DEFAULT 0;

-- A game channel that is turned off keeps its rules for the next time that it is turned on.
CREATE TABLE stopped_game_channels (
    channel_id INTEGER PRIMARY KEY REFERENCES channels ON DELETE CASCADE,
    rules TEXT NOT NULL,
    language TEXT,
    -- When it was turned off, or NULL once the channel has been told.
    untold_since REAL
);

-- A message records one Wordle result, however it is edited.
CREATE TABLE pasted_messages (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    message_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    PRIMARY KEY (player_id, message_id)
) WITHOUT ROWID;

-- Results that were posted before a player's deletion are not recorded again.
ALTER TABLE tombstones ADD COLUMN deleted_at REAL;

-- A server with no recap channel now gets its cards in another channel, unless it has stopped them.
ALTER TABLE servers ADD COLUMN recap_stopped INTEGER NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN skip_backlog INTEGER NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN first_card INTEGER;
ALTER TABLE servers ADD COLUMN podium TEXT NOT NULL DEFAULT 'daily';
UPDATE servers SET skip_backlog = TRUE WHERE recap_channel_id IS NULL;

-- Format 7 did not record stop_recap, so this looks for what only a recap channel leaves behind.
-- A card is one such trace. In a server with no champion role, there are two more. One is a recap
-- as new as the settled season, because /server settings always left `recapped` behind
-- `seasons_settled`. The other is a Champion badge that no other server can have awarded.
UPDATE servers SET recap_stopped = TRUE WHERE recap_channel_id IS NULL AND (
    id IN (SELECT server_id FROM daily_cards)
    OR champion_role_id IS NULL AND (
        recapped > 0 AND recapped >= seasons_settled
        OR id IN (
            SELECT min(server_id) FROM badges JOIN totals USING (player_id)
            WHERE badge = 'champion' GROUP BY player_id HAVING count(DISTINCT server_id) = 1)));

-- Where and when a daily was opened in the server. It has no channel if it was played in a DM.
ALTER TABLE venues ADD COLUMN channel_id INTEGER;
ALTER TABLE venues ADD COLUMN opened_at REAL;
-- Whether Discord has yet to say that the player of a daily in a DM is still in the server.
ALTER TABLE venues ADD COLUMN unconfirmed INTEGER NOT NULL DEFAULT 0;
UPDATE venues SET channel_id = g.channel_id, opened_at = g.started_at
FROM games g JOIN channels c ON c.id = g.channel_id
WHERE g.id = venues.game_id AND c.server_id = venues.server_id;
DROP INDEX venues_server;
CREATE INDEX venues_server ON venues (server_id, opened_at);
ALTER TABLE members ADD COLUMN departed INTEGER NOT NULL DEFAULT 0;

-- The dailies in which someone scored for a server. They name nobody, so they outlast a deletion.
CREATE TABLE winning_days (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    daily INTEGER NOT NULL,
    PRIMARY KEY (server_id, daily)
) WITHOUT ROWID;
-- 1767225600 is the start of daily 1.
INSERT INTO winning_days
SELECT DISTINCT server_id, CAST((at - 1767225600) / 86400 AS INTEGER) + 1 FROM credits
WHERE board = 'daily' AND points > 0;

-- Each player's latest run of dailies won in each language, for the servers' streak boards.
DROP TABLE streaks;
CREATE TABLE streaks (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    language TEXT NOT NULL,
    last_won INTEGER NOT NULL,
    length INTEGER NOT NULL,
    PRIMARY KEY (player_id, language)
) WITHOUT ROWID;
INSERT INTO streaks
SELECT player_id, language, max(daily), count(*) FROM (
    -- The days of one run are all the same distance from their row numbers.
    SELECT r.player_id, language, r.daily,
        r.daily - 1
            + row_number() OVER (PARTITION BY r.player_id, language ORDER BY r.daily DESC) AS run,
        max(r.daily) OVER (PARTITION BY r.player_id, language) AS newest
    FROM results r JOIN games g ON g.id = r.game_id JOIN puzzles p ON p.id = g.puzzle_id
    WHERE r.daily IS NOT NULL AND points > 0) runs
WHERE run = newest GROUP BY player_id, language;
UPDATE streaks SET length = 0 WHERE EXISTS (
    SELECT 1 FROM results r JOIN games g ON g.id = r.game_id JOIN puzzles p ON p.id = g.puzzle_id
    WHERE r.player_id = streaks.player_id AND r.daily > last_won
        AND p.language = streaks.language);

-- The games that each player has used lately, which decide where their next word goes. A subject
-- is 'game ID', 'prompt ID', or 'channel ID' for all the shared games of a channel.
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
CREATE INDEX game_uses_age ON game_uses (used_at);

-- The subject that the player last chose.
ALTER TABLE current_games ADD COLUMN chosen TEXT;
UPDATE current_games SET chosen = coalesce(
    'prompt ' || prompt_id,
    (SELECT 'channel ' || channel_id FROM games WHERE id = game_id AND mode = 'shared'),
    'game ' || game_id);
INSERT INTO game_uses
SELECT c.player_id, 'game ' || g.id, coalesce(channel_id, 0), private_used_at, 1
FROM current_games c JOIN games g ON g.player_id = c.player_id
WHERE status = 'open' AND mode NOT IN ('shared', 'solo') AND chosen != 'game ' || g.id;
INSERT INTO game_uses
SELECT c.player_id, chosen, coalesce(h.channel_id, g.channel_id, 0), coalesce(h.created_at, used_at), 2
FROM current_games c LEFT JOIN games g ON g.id = game_id LEFT JOIN challenges h ON h.id = prompt_id
WHERE chosen IS NOT NULL;
ALTER TABLE current_games DROP COLUMN private_used_at;
ALTER TABLE current_games DROP COLUMN prompt_id;

-- A server's zone, which a player uses until they choose their own.
ALTER TABLE players ADD COLUMN borrowed_zone TEXT;
-- When the bot offered a player games in the language of their Discord, and when they accepted.
ALTER TABLE players ADD COLUMN language_offered_at REAL;
ALTER TABLE players ADD COLUMN language_accepted_at REAL;

-- The latest time that each kind of message could not be delivered, for a reason that lasts.
CREATE TABLE delivery_failures (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    -- This is 0 for a failure that concerns no channel.
    channel_id INTEGER NOT NULL,
    action TEXT NOT NULL,
    cause TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (server_id, channel_id, action)
) WITHOUT ROWID;

-- The champion role that the bot created, which it may give even if some channels are hidden.
ALTER TABLE servers ADD COLUMN created_role_id INTEGER;
-- The time of the newest message up to which a results channel has been read.
ALTER TABLE channels ADD COLUMN results_read_until REAL;

-- A file or a pasted text that waits for its uploader to save it as a list.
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
CREATE INDEX list_previews_player ON list_previews (player_id);
CREATE INDEX list_previews_server ON list_previews (server_id);
CREATE INDEX list_previews_age ON list_previews (created_at);

-- The secret as the list's author wrote it. It is NULL if the list was stored in format 7.
ALTER TABLE list_puzzles ADD COLUMN spelling TEXT;

-- Homework. The version of its list is kept for as long as it is open.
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
CREATE INDEX assignments_server ON assignments (server_id);
CREATE INDEX assignments_list ON assignments (list_id);
CREATE INDEX assignments_expiry ON assignments (closes_at) WHERE NOT closed;
CREATE INDEX assignments_stale ON assignments (id) WHERE shown < revision;

-- Those who have begun an assignment, and whether they have tried every word.
CREATE TABLE assignment_players (
    assignment_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    finished INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (assignment_id, player_id)
) WITHOUT ROWID;
CREATE INDEX assignment_players_player ON assignment_players (player_id);

-- One player's try at one word of an assignment. Attempt 1 is their first try at the word.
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
CREATE UNIQUE INDEX one_game_a_turn_of_homework
    ON assignment_games (assignment_id, player_id, attempt, number);
CREATE INDEX assignment_games_player ON assignment_games (player_id);

-- A browser that is signed in to the page. Only a hash of its cookie's secret is kept.
CREATE TABLE web_sessions (
    hash BLOB PRIMARY KEY,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    created_at REAL NOT NULL,
    expires_at REAL NOT NULL,
    -- Discord's id for the instance of the Activity, if the session began in one.
    instance TEXT
) WITHOUT ROWID;
CREATE INDEX web_sessions_instance ON web_sessions (instance) WHERE instance IS NOT NULL;
CREATE INDEX web_sessions_player ON web_sessions (player_id);
CREATE INDEX web_sessions_age ON web_sessions (expires_at);

-- The game or match that a player's Activity is to open next. It may since have been deleted.
CREATE TABLE launches (
    player_id INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    game_id INTEGER,
    match_id INTEGER,
    expires_at REAL NOT NULL
);
CREATE INDEX launches_age ON launches (expires_at);

-- The links that have signed a browser in, until they expire. They name nobody.
CREATE TABLE used_links (
    hash BLOB PRIMARY KEY,
    expires_at REAL NOT NULL
) WITHOUT ROWID;

-- The secret of the link by which guests join. A challenge that allows no guests has none.
ALTER TABLE challenges ADD COLUMN invitation TEXT;
CREATE UNIQUE INDEX challenges_invitation ON challenges (invitation) WHERE invitation IS NOT NULL;
-- The earlier challenge whose players are invited to this one.
ALTER TABLE challenges ADD COLUMN rematch_of INTEGER REFERENCES challenges ON DELETE SET NULL;
CREATE INDEX challenges_rematch ON challenges (rematch_of) WHERE rematch_of IS NOT NULL;
-- When a guest last played. It is NULL for a Discord player.
ALTER TABLE players ADD COLUMN guest_seen_at REAL;
CREATE INDEX players_idle_guests ON players (guest_seen_at) WHERE guest_seen_at IS NOT NULL;

-- A ping is due even where the bot cannot post, because it can go to the setter's DM.
DROP INDEX challenges_stale;
CREATE INDEX challenges_stale ON challenges (id) WHERE (reachable AND shown < revision) OR ping_due;

-- A live match. Each of its rounds is a race in `challenges`.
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
CREATE INDEX matches_deadline ON matches (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX matches_starter ON matches (starter_id);
CREATE INDEX matches_channel ON matches (channel_id);
CREATE UNIQUE INDEX matches_invitation ON matches (invitation) WHERE invitation IS NOT NULL;
CREATE INDEX matches_rematch ON matches (rematch_of) WHERE rematch_of IS NOT NULL;
CREATE INDEX matches_closed ON matches (created_at) WHERE phase = 'closed';
CREATE INDEX matches_stale ON matches (id)
    WHERE reachable AND (shown < revision OR announcement_due OR phase = 'round');

-- The totals cover the rounds that are over. `seconds` is the time taken in those that were won.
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
CREATE INDEX match_players_player ON match_players (player_id);

ALTER TABLE challenges ADD COLUMN match_id INTEGER REFERENCES matches ON DELETE SET NULL;
ALTER TABLE challenges ADD COLUMN match_round INTEGER;
CREATE UNIQUE INDEX one_race_a_round ON challenges (match_id, match_round)
    WHERE match_id IS NOT NULL;

-- Its one row holds the last time that any process was keeping the time of matches.
CREATE TABLE match_heartbeat (
    id INTEGER PRIMARY KEY,
    at REAL NOT NULL
);

PRAGMA user_version = 8;
COMMIT;
