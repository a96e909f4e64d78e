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

-- Everybody who is named in a battle's log, under each name that they have had in it.
CREATE TABLE people (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    name    TEXT    NOT NULL,
    side    TEXT    NOT NULL,  -- the seat that they held, or '' for somebody who made a ruling
    PRIMARY KEY (game_id, user_id, name, side)
) WITHOUT ROWID;

CREATE INDEX people_by_user ON people (user_id);

INSERT INTO people
SELECT game_id, user_id, name, side FROM seats JOIN games ON id = game_id
WHERE revision AND user_id IS NOT NULL;

ALTER TABLE seats ADD COLUMN starter_id   INTEGER;
ALTER TABLE seats ADD COLUMN played       INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN helped       INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN secrets_from INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN offer        TEXT;  -- JSON

UPDATE seats SET starter_id = user_id WHERE game_id IN (SELECT id FROM games WHERE revision);
UPDATE seats SET played = EXISTS (
    SELECT 1 FROM log
    WHERE log.game_id = seats.game_id AND log.side = seats.side AND source IN ('player', 'plan')
);

ALTER TABLE log ADD COLUMN wait TEXT;  -- JSON

ALTER TABLE games ADD COLUMN undo_asked_by TEXT;
ALTER TABLE games ADD COLUMN rematch_of    INTEGER;
ALTER TABLE games ADD COLUMN amendments    INTEGER NOT NULL DEFAULT 0;

-- Only a rematch has an army in a seat that is yet to accept. It is for the channel's last battle.
UPDATE games SET rematch_of = (
    SELECT max(id) FROM games AS earlier WHERE earlier.channel_id = games.channel_id AND revision
)
WHERE status = 'challenge'
    AND id IN (SELECT game_id FROM seats WHERE NOT accepted AND army IS NOT NULL);

UPDATE games SET amendments = 1 WHERE rematch_of IS NOT NULL AND EXISTS (
    SELECT 1 FROM seats AS this JOIN seats AS earlier ON earlier.side != this.side
    WHERE this.game_id = games.id AND earlier.game_id = games.rematch_of
        AND this.army IS NOT earlier.army
);

-- A plan's answers to a charge take the form of every other standing order.
UPDATE seats SET plan = json_set(
    json_remove(plan, '$.reactions'),
    '$.standing',
    json((
        SELECT json_group_object(
            CASE answers.key WHEN 'all' THEN seats.side ELSE answers.key END || ' charged',
            coalesce((SELECT group_concat(value, ' or ') FROM json_each(answers.value)), 'ask')
        )
        FROM json_each(seats.plan, '$.reactions') AS answers
    ))
)
WHERE json_valid(plan);

-- A mark for each person who has used /forget, so that a restored backup does not bring them back.
CREATE TABLE forgotten (
    salt   BLOB PRIMARY KEY,  -- random, and new each time that they use it
    digest BLOB NOT NULL      -- SHA-256 of the salt and their id
) WITHOUT ROWID;

ALTER TABLE preferences ADD COLUMN told_of_zone INTEGER NOT NULL DEFAULT 0;
ALTER TABLE preferences ADD COLUMN earlier_quiet_hours TEXT NOT NULL DEFAULT '[]';  -- JSON

ALTER TABLE games ADD COLUMN adjustment TEXT;  -- JSON

CREATE TABLE maps (
    guild_id INTEGER NOT NULL,
    name     TEXT    NOT NULL,
    map      TEXT    NOT NULL,  -- JSON
    PRIMARY KEY (guild_id, name)
);
