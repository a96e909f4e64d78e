-- The servers that have removed the bot, whose data is deleted some time later.
CREATE TABLE departures (
    guild_id INTEGER PRIMARY KEY,
    at       REAL NOT NULL  -- when it was noticed
);

CREATE INDEX games_by_guild ON games (guild_id);
