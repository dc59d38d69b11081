BEGIN IMMEDIATE;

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

PRAGMA user_version = 8;
COMMIT;
