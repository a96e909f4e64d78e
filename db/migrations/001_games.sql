-- Times are seconds since 1970, UTC. Ids other than games.id are Discord's.

CREATE TABLE games (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused: old buttons carry it
    guild_id       INTEGER NOT NULL,
    channel_id     INTEGER NOT NULL,
    status         TEXT    NOT NULL
        CHECK (status IN ('challenge', 'playing', 'finished', 'abandoned', 'cancelled')),
    terms          TEXT    NOT NULL,  -- JSON
    seed           BLOB    NOT NULL,
    dice_counter   INTEGER NOT NULL,
    revision       INTEGER NOT NULL,
    asked_revision INTEGER NOT NULL,
    cause          TEXT    NOT NULL,
    last_actor_id  INTEGER,
    end_offered_by TEXT,
    rated          INTEGER NOT NULL,
    challenge_id   INTEGER,
    expires_at     REAL,
    due_at         REAL
);

CREATE UNIQUE INDEX one_live_game_a_channel ON games (channel_id)
    WHERE status IN ('challenge', 'playing');
CREATE INDEX games_by_channel ON games (channel_id, id);
CREATE INDEX games_by_due_time ON games (due_at) WHERE due_at IS NOT NULL;

CREATE TABLE seats (
    game_id       INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    side          TEXT    NOT NULL CHECK (side IN ('red', 'blue')),
    user_id       INTEGER,
    name          TEXT    NOT NULL,
    accepted      INTEGER NOT NULL,
    computer      TEXT,
    army          TEXT,               -- JSON
    plan          TEXT    NOT NULL,   -- JSON
    waiting_since REAL,
    reminders     INTEGER NOT NULL,
    reminded_at   REAL,
    PRIMARY KEY (game_id, side)
);

CREATE INDEX seats_by_user ON seats (user_id);

CREATE TABLE log (
    game_id      INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    revision     INTEGER NOT NULL,
    at           REAL    NOT NULL,
    source       TEXT    NOT NULL,
    side         TEXT,
    actor        TEXT    NOT NULL,
    cause        TEXT    NOT NULL,
    order_text   TEXT    NOT NULL,
    events       TEXT    NOT NULL,    -- JSON
    first_die    INTEGER NOT NULL,
    dice_rolled  INTEGER NOT NULL,
    secret       INTEGER NOT NULL,
    undone       INTEGER NOT NULL,
    asked        TEXT    NOT NULL,    -- JSON
    pinged       TEXT    NOT NULL,    -- JSON
    spent        TEXT    NOT NULL,    -- JSON
    posted       INTEGER NOT NULL,
    parts_posted INTEGER NOT NULL,
    PRIMARY KEY (game_id, revision)
);

CREATE UNIQUE INDEX one_order_an_interaction ON log (game_id, cause)
    WHERE source IN ('player', 'moderator');
CREATE INDEX unposted_entries ON log (game_id, revision) WHERE NOT posted;

CREATE TABLE snapshots (
    game_id  INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    state    BLOB    NOT NULL,        -- the ruleset's JSON, as db/snapshots.py packs it
    PRIMARY KEY (game_id, revision)
);

CREATE TABLE preferences (
    user_id        INTEGER PRIMARY KEY,
    remind_hours   INTEGER NOT NULL,
    most_reminders INTEGER NOT NULL,
    time_zone      TEXT    NOT NULL,
    quiet_from     INTEGER NOT NULL,
    quiet_until    INTEGER NOT NULL,
    paused_until   REAL    NOT NULL
);

CREATE TABLE records (
    guild_id INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    wins     INTEGER NOT NULL,
    losses   INTEGER NOT NULL,
    draws    INTEGER NOT NULL,
    rating   REAL    NOT NULL,
    PRIMARY KEY (guild_id, user_id)
);

-- Text that a button needs and that is too long for its id.
CREATE TABLE stash (
    key  TEXT PRIMARY KEY,
    text TEXT NOT NULL,
    at   REAL NOT NULL
);

CREATE INDEX stash_by_age ON stash (at);
