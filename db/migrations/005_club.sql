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
