BEGIN IMMEDIATE;

ALTER TABLE servers ADD COLUMN recap_hour INTEGER NOT NULL DEFAULT 9;
ALTER TABLE servers ADD COLUMN champion_role_id INTEGER;
-- Whether the bot has posted its welcome since it last joined.
ALTER TABLE servers ADD COLUMN welcomed INTEGER NOT NULL DEFAULT 0;

-- Each player's latest run of dailies won, so that no leaderboard reads everyone's whole past.
CREATE TABLE streaks (
    player_id INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    last_won INTEGER NOT NULL,
    length INTEGER NOT NULL
);
INSERT INTO streaks
SELECT player_id, max(daily), count(*) FROM (
    -- The days of one run are all the same distance from their row numbers.
    SELECT player_id, daily,
        daily + row_number() OVER (PARTITION BY player_id ORDER BY daily DESC) - 1 AS run,
        max(daily) OVER (PARTITION BY player_id) AS newest
    FROM results WHERE daily IS NOT NULL AND points > 0) runs
WHERE run = newest AND NOT EXISTS (
    SELECT 1 FROM results later
    WHERE later.player_id = runs.player_id AND later.daily > newest AND later.won_in = 0)
GROUP BY player_id;

-- When the bot first tried to send a message that must arrive exactly once.
CREATE TABLE deliveries (
    nonce TEXT PRIMARY KEY,
    tried_at REAL NOT NULL
) WITHOUT ROWID;
CREATE INDEX deliveries_age ON deliveries (tried_at);

ALTER TABLE players ADD COLUMN show_grid INTEGER NOT NULL DEFAULT 1;

-- The message that lists who has finished a daily. It is out of date while shown is behind revision.
CREATE TABLE daily_cards (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    daily INTEGER NOT NULL,
    channel_id INTEGER,
    message_id INTEGER,
    revision INTEGER NOT NULL DEFAULT 1,
    shown INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (server_id, daily)
) WITHOUT ROWID;
CREATE INDEX daily_cards_stale ON daily_cards (server_id) WHERE shown < revision;

-- Weeks and months that ended before the day of this daily need no more podium.
ALTER TABLE servers ADD COLUMN seasons_settled INTEGER NOT NULL DEFAULT 0;
UPDATE servers SET seasons_settled = recapped + 1;

-- Who is to get, holds, or is to lose a champion role. A row outlives a deleted player until the
-- role has been taken back, so player_id has no foreign key.
CREATE TABLE champions (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    role_id INTEGER NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (server_id, player_id, role_id)
) WITHOUT ROWID;
CREATE INDEX champions_player ON champions (player_id);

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
CREATE INDEX reminders_due ON reminders (due_at) WHERE stopped IS NULL;

-- game_id is the game whose board announces the badge.
CREATE TABLE badges (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    badge TEXT NOT NULL,
    game_id INTEGER REFERENCES games ON DELETE SET NULL,
    earned_at REAL NOT NULL,
    PRIMARY KEY (player_id, badge)
) WITHOUT ROWID;
CREATE INDEX badges_game ON badges (game_id) WHERE game_id IS NOT NULL;

-- The games that are already stored earn their badges, with no announcement.
CREATE TEMPORARY TABLE wins AS
SELECT r.player_id, r.game_id, variant, won_in, r.daily, g.ended_at, g.hard, h.par,
    json_extract(p.rules, '$.limit') AS allowed
FROM results r JOIN games g ON g.id = r.game_id JOIN puzzles p ON p.id = g.puzzle_id
    JOIN guesses t ON t.game_id = g.id AND turn = won_in AND t.player_id = r.player_id
    LEFT JOIN challenges h ON h.puzzle_id = p.id
WHERE points > 0;

INSERT INTO badges (player_id, badge, earned_at)
SELECT player_id, badge, min(ended_at) FROM (
    SELECT player_id, 'first-try' AS badge, ended_at FROM wins WHERE won_in = 1
    UNION ALL SELECT player_id, 'last-guess', ended_at FROM wins
        WHERE won_in = allowed AND won_in > 1
    UNION ALL SELECT player_id, 'hard-mode', ended_at FROM wins WHERE hard AND won_in >= 3
    UNION ALL SELECT player_id, 'beat-par', ended_at FROM wins WHERE won_in < par
    UNION ALL SELECT player_id, 'no-yellows', ended_at FROM wins w
        WHERE won_in >= 4 AND variant IN ('word', 'lingo') AND NOT EXISTS (
            SELECT 1 FROM guesses WHERE game_id = w.game_id AND instr(marks, 'Y'))
    UNION ALL SELECT r.player_id, 'team-player', ended_at
        FROM results r JOIN games g ON g.id = r.game_id
            JOIN guesses t ON t.game_id = g.id AND turn = won_in
        WHERE points >= 5 AND t.player_id IS NOT r.player_id
    UNION ALL SELECT player_id, 'hundred-wins', max(ended_at)
        FROM results JOIN (SELECT id, ended_at FROM games) ON id = game_id
        WHERE points > 0 GROUP BY player_id HAVING count(*) >= 100
    UNION ALL SELECT player_id, 'every-variant', max(ended_at)
        FROM results JOIN (SELECT id, ended_at FROM games) ON id = game_id
        WHERE points > 0 GROUP BY player_id HAVING count(DISTINCT variant) = 5
    UNION ALL SELECT player_id, 'streak-' || length, ended_at FROM (
        SELECT *, row_number() OVER (PARTITION BY player_id, run ORDER BY daily) AS length FROM (
            SELECT *, daily - row_number() OVER (PARTITION BY player_id ORDER BY daily) AS run
            FROM wins WHERE daily IS NOT NULL))
        WHERE length IN (7, 30, 100))
GROUP BY player_id, badge;
DROP TABLE wins;

PRAGMA user_version = 4;
COMMIT;
