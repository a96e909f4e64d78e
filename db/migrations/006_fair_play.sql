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
