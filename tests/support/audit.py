"""What must be true of a database, and of a channel, however the bot was stopped."""

import shutil
import sqlite3
import tempfile
from collections import Counter
from contextlib import asynccontextmanager, closing
from pathlib import Path

from bot.games import repair, terms
from bot.games.sessions import Sessions
from bot.messages.custom_ids import CustomId
from bot.messages.presses import StepThrough
from db import log
from db.database import Database
from db.log import Source
from rules.core.chance.dice import SealedDice


def ask(path, sql):
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as connection:
        return connection.execute(sql).fetchall()


@asynccontextmanager
async def sessions_in(path):
    database = Database(path)
    await database.open()
    try:
        yield Sessions(database, on_due=lambda when: None)
    finally:
        await database.close()


async def assert_replays(sessions, game_id, start=None):
    """The orders that stand, played again with their own dice, give the state that is stored."""
    session = await sessions.load(game_id)
    async with sessions.database.transaction() as tx:
        entries = await log.entries(tx, game_id)
    ruleset, state = session.ruleset, start or terms.first_position(session, entries[0])
    for entry in entries:
        if entry.source is not Source.REFEREE and not entry.undone:
            dice = SealedDice(session.game.seed, entry.first_die, entry.cause)
            outcome = repair.replayed(ruleset, state, entry, dice)
            assert outcome.events == entry.rules_events
            state = outcome.state
    assert ruleset.views.facts(state) == ruleset.views.facts(session.state)


class Auditor:
    def __init__(self, discord, path):
        self._discord, self._path = discord, path
        self._history = set()
        self._unconfirmed = set()
        self.tally = Counter()

    def after_kill(self, orders):
        """On a copy, so that recovering the real file is left to the next bot."""
        with tempfile.TemporaryDirectory() as folder:
            for file in filter(Path.exists, (self._path, Path(f"{self._path}-wal"))):
                shutil.copy(file, folder)
            copy = Path(folder) / self._path.name
            self._check_history(copy)
            self._check_orders(copy, orders)
            unposted = set(ask(copy, "SELECT game_id, revision FROM log WHERE NOT posted"))
        self.tally["kills"] += 1
        self.tally["kills between saving and posting"] += bool(unposted - set(self._posted()))
        self.tally["kills between posting or editing and marking"] += bool(
            unposted & set(self._posted())
        )

    async def at_the_end(self):
        self._check_history(self._path)
        assert not self._discord.breaches, self._discord.breaches
        async with sessions_in(self._path) as sessions:
            for (game_id,) in ask(self._path, "SELECT id FROM games WHERE revision"):
                await assert_replays(sessions, game_id)
                async with sessions.database.transaction() as tx:
                    entries = [each for each in await log.entries(tx, game_id) if each.posted]
                public = [entry.revision for entry in entries if not entry.unseen]
                told = [at for game, at in self._posted() if game == game_id and at in public]
                assert told == public, "An entry is untold, told twice or out of order."
                self.tally.update({"battles": 1, "entries told": len(public)})
                self.tally["dice"] += sum(entry.dice_rolled for entry in entries)
        self.tally["messages"], self.tally["edits"] = len(self._discord.posts), self._discord.edits
        self.tally["posts sent again under the same nonce"] = self._discord.repeats

    def _posted(self):
        """The game and revision of each entry that the channels now tell, from top to bottom."""
        told, unfinished = [], {}
        for message in self._discord.posts.values():
            ids = [c["custom_id"] for p in message["components"] for c in p.get("components", ())]
            tells = CustomId.parse(ids[-1]).press() if ids else None
            if isinstance(tells, StepThrough):
                game, before = tells.game_id, unfinished.pop(tells.game_id, None)
                if before:  # This is the next message about the same entry.
                    assert tells.revision == before.revision, "A message is missing."
                    assert tells.part in (0, before.part + 1), "A message is repeated."
                else:
                    told += [(game, at) for at in range(tells.first, tells.revision + 1)]
                if tells.part:
                    unfinished[game] = tells
        return told

    def _check_history(self, path):
        assert ask(path, "PRAGMA integrity_check") == [("ok",)]
        assert not ask(path, "PRAGMA foreign_key_check")
        columns = "game_id, revision, first_die, dice_rolled, cause, order_text, events"
        rows = ask(path, f"SELECT {columns} FROM log ORDER BY game_id, revision")
        assert self._history <= set(rows), "A saved order or roll has changed."
        self._history = set(rows)

        reached = {}
        for game, revision, first_die, rolled, *_ in rows:
            assert (revision - 1, first_die) == reached.get(game, (0, 0)), "A die was used twice."
            reached[game] = revision, first_die + rolled
        stored = ask(path, "SELECT id, revision, dice_counter FROM games WHERE revision")
        assert reached == {game: (revision, dice) for game, revision, dice in stored}
        entries = {row[:2] for row in rows}
        assert entries == set(ask(path, "SELECT game_id, revision FROM snapshots"))
        assert set(self._posted()) <= entries, "Something was posted and not saved."

    def _check_orders(self, path, orders):
        saved = ask(path, "SELECT cause, order_text FROM log WHERE source = 'player'")
        assert len(dict(saved)) == len(saved), "An order counted twice."
        assert set(saved) <= {(asked.id, order) for asked, order in orders}
        answers = {asked.id: asked.replies[0] for asked, _ in orders if asked.replies}
        confirmed = {id for id, said in answers.items() if not _is_held_back(said)}
        assert confirmed <= dict(saved).keys(), "A confirmed order was lost."
        self._unconfirmed |= dict(saved).keys() - confirmed
        self.tally["orders confirmed"] = len(confirmed)
        self.tally["orders saved but not confirmed before a kill"] = len(self._unconfirmed)


def _is_held_back(reply):
    return reply.startswith("✋") or "would go nowhere" in reply
