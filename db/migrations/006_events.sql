CREATE TABLE events (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused: old buttons carry it
    guild_id      INTEGER NOT NULL,
    channel_id    INTEGER NOT NULL,
    parent_id     INTEGER NOT NULL,
    name          TEXT    NOT NULL,
    format        TEXT    NOT NULL,
    terms         TEXT    NOT NULL,  -- JSON
    rounds        INTEGER,
    created_at    REAL    NOT NULL,
    stage         TEXT    NOT NULL,
    post_id       INTEGER,
    failing_since REAL,
    trouble       TEXT    NOT NULL,
    at_rest       INTEGER NOT NULL
);

CREATE INDEX events_by_guild ON events (guild_id);

CREATE TABLE entrants (
    event_id  INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    seed      INTEGER NOT NULL,
    user_id   INTEGER,           -- null after /forget
    name      TEXT    NOT NULL,
    army      TEXT,              -- JSON
    withdrawn TEXT,
    username  TEXT    NOT NULL,
    PRIMARY KEY (event_id, seed),
    UNIQUE (user_id, event_id)
);

CREATE TABLE pairings (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    event_id    INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    round       INTEGER NOT NULL,
    number      INTEGER NOT NULL,
    replay      INTEGER NOT NULL,
    red         INTEGER NOT NULL,  -- an entrant's seed, as is blue
    blue        INTEGER,
    verdict     TEXT,
    manner      TEXT    NOT NULL,
    red_score   REAL    NOT NULL,
    blue_score  REAL    NOT NULL,
    paired_at   REAL    NOT NULL,
    game_id     INTEGER UNIQUE REFERENCES games ON DELETE SET NULL,
    void        INTEGER NOT NULL
);

CREATE INDEX pairings_by_event ON pairings (event_id);
CREATE UNIQUE INDEX one_pairing_a_place ON pairings (event_id, round, number, replay)
    WHERE NOT void;

-- What an event has yet to post. A row goes once it is posted.
CREATE TABLE event_notices (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    event_id     INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    topic        TEXT    NOT NULL,
    about        INTEGER NOT NULL,
    moderator_id INTEGER
);
