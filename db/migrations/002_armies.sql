-- Both belong to one server, and nothing reads them without its id.

CREATE TABLE armies (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused: old buttons carry it
    guild_id INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    ruleset  TEXT    NOT NULL,
    revision INTEGER NOT NULL,
    army     TEXT    NOT NULL   -- JSON
);

CREATE INDEX armies_by_owner ON armies (guild_id, user_id);

CREATE TABLE packs (
    guild_id  INTEGER NOT NULL,
    name      TEXT    NOT NULL,
    ruleset   TEXT    NOT NULL,
    data      TEXT    NOT NULL,  -- the ruleset's JSON
    file_name TEXT    NOT NULL,
    file      BLOB    NOT NULL,  -- as it was imported
    PRIMARY KEY (guild_id, name)
);
