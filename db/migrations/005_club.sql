ALTER TABLE games ADD COLUMN paired_by TEXT;
ALTER TABLE games ADD COLUMN ending    TEXT;
ALTER TABLE games ADD COLUMN winner    TEXT;
ALTER TABLE games ADD COLUMN ended_at  REAL;

UPDATE games SET (ending, winner, ended_at) = (
    SELECT
        CASE
            WHEN games.status = 'abandoned' THEN 'no result'
            WHEN source = 'referee' THEN 'conceded'
            ELSE 'played'
        END,
        (
            SELECT json_extract(value, '$.winner')
            FROM json_each(CASE WHEN json_valid(events) THEN events ELSE '[]' END)
            WHERE json_extract(value, '$.event') = 'end'
        ),
        at
    FROM log WHERE game_id = games.id AND log.revision = games.revision
)
WHERE status IN ('finished', 'abandoned');

ALTER TABLE games ADD COLUMN pause_asked     TEXT;  -- JSON
ALTER TABLE games ADD COLUMN channel_lost_at REAL;

ALTER TABLE seats ADD COLUMN seated_at    REAL    NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN seen_at      REAL    NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN missed       TEXT    NOT NULL DEFAULT '[]';  -- JSON
ALTER TABLE seats ADD COLUMN claimed_at   REAL;
ALTER TABLE seats ADD COLUMN pauses       TEXT    NOT NULL DEFAULT '[]';  -- JSON
ALTER TABLE seats ADD COLUMN holidays     TEXT    NOT NULL DEFAULT '[]';  -- JSON
ALTER TABLE seats ADD COLUMN holiday_told REAL    NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN notice_due   INTEGER NOT NULL DEFAULT 0;

ALTER TABLE preferences ADD COLUMN holidays TEXT    NOT NULL DEFAULT '[]';  -- JSON
ALTER TABLE preferences ADD COLUMN turn_dms INTEGER NOT NULL DEFAULT 0;

ALTER TABLE installation ADD COLUMN running_at REAL;  -- when the bot was last known to be running

-- The long stretches of time in which the bot was not running.
CREATE TABLE downtime (
    start REAL PRIMARY KEY,
    end   REAL NOT NULL
);

-- These are a player's records in each game. The table `records` covers all games together.
CREATE TABLE game_records (
    guild_id INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    ruleset  TEXT    NOT NULL,
    wins     INTEGER NOT NULL,
    losses   INTEGER NOT NULL,
    draws    INTEGER NOT NULL,
    rating   REAL    NOT NULL,
    PRIMARY KEY (guild_id, user_id, ruleset)
);

-- A player's one rating so far becomes their rating in each game that they have played.
INSERT INTO game_records
SELECT
    records.guild_id,
    records.user_id,
    json_extract(terms, '$.ruleset'),
    sum(winner IS side),
    sum(winner IS NOT NULL AND winner != side),
    sum(winner IS NULL),
    rating
FROM records
JOIN seats ON starter_id = records.user_id
JOIN games ON id = game_id AND games.guild_id = records.guild_id
WHERE status = 'finished' AND rated AND json_valid(terms)
GROUP BY 1, 2, 3;
