-- One row, about the database itself.
CREATE TABLE installation (
    application_id INTEGER,       -- null until it is known
    epoch          TEXT NOT NULL  -- empty until a backup is restored, and new after each restore
);

INSERT INTO installation VALUES (NULL, '');

-- Servers with data here that the application has not been seen in. They are never erased unasked.
CREATE TABLE held_servers (guild_id INTEGER PRIMARY KEY);

INSERT INTO held_servers
    SELECT guild_id FROM games UNION SELECT guild_id FROM armies
    UNION SELECT guild_id FROM packs UNION SELECT guild_id FROM records;

-- Channels that have yet to hear of a restore, and have no live battle whose log would tell them.
CREATE TABLE untold_channels (
    channel_id INTEGER PRIMARY KEY,
    guild_id   INTEGER NOT NULL
);

ALTER TABLE games ADD COLUMN earlier_seeds TEXT NOT NULL DEFAULT '{}';  -- JSON
ALTER TABLE games ADD COLUMN fingerprint TEXT;
ALTER TABLE seats ADD COLUMN army_sha256 TEXT;
