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

PRAGMA user_version = 4;
COMMIT;
