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

ALTER TABLE challenges ADD COLUMN withdrawn_by_moderator BOOLEAN NOT NULL DEFAULT FALSE;

-- A game channel that is turned off keeps its rules for the next time that it is turned on.
CREATE TABLE stopped_game_channels (
    channel_id BIGINT PRIMARY KEY REFERENCES channels ON DELETE CASCADE,
    rules TEXT NOT NULL,
    language TEXT
);

-- A message records one Wordle result, however it is edited.
CREATE TABLE pasted_messages (
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    message_id BIGINT NOT NULL,
    number INTEGER NOT NULL,
    PRIMARY KEY (player_id, message_id)
);

-- Results that were posted before a player's deletion are not recorded again.
ALTER TABLE tombstones ADD COLUMN deleted_at DOUBLE PRECISION;
