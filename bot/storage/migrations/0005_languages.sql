BEGIN IMMEDIATE;

-- This repeats the language in the puzzle's rules, so that it can be indexed.
ALTER TABLE puzzles ADD COLUMN language TEXT NOT NULL DEFAULT 'en';
DROP INDEX one_word_a_day;
CREATE UNIQUE INDEX one_word_a_day ON puzzles (daily, language) WHERE daily IS NOT NULL;

-- Each of these is NULL until someone chooses a language.
ALTER TABLE players ADD COLUMN language TEXT;
ALTER TABLE servers ADD COLUMN language TEXT;
ALTER TABLE game_channels ADD COLUMN language TEXT;

PRAGMA user_version = 5;
COMMIT;
