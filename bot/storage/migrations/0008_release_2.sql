BEGIN IMMEDIATE;

-- A request's id may be random, so old requests are found by their time.
CREATE INDEX events_age ON events (at);

PRAGMA user_version = 8;
COMMIT;
