-- A mark for each person who has used /forget, so that a restored backup does not bring them back.
CREATE TABLE forgotten (
    salt   BLOB PRIMARY KEY,  -- random, and new each time that they use it
    digest BLOB NOT NULL      -- SHA-256 of the salt and their id
) WITHOUT ROWID;

ALTER TABLE preferences ADD COLUMN earlier_quiet_hours TEXT NOT NULL DEFAULT '[]';  -- JSON
