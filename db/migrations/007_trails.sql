-- Where the units that an entry moves, aims or destroys stood before it, for the board's trail.
ALTER TABLE log ADD COLUMN places TEXT NOT NULL DEFAULT '{}';  -- JSON
