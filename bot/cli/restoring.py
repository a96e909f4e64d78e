"""Restores a backup as a new epoch, since Discord still shows all that happened after it.

Old buttons and nonces stop counting, live battles are sealed afresh, and their channels are told.
A result that was made public stays in the ratings, and its battle is not rated again.
Anybody who has used `/forget` since the backup is forgotten again.
"""

import secrets
from dataclasses import dataclass, replace
from pathlib import Path

from bot import clock
from bot.events.restoring import restore_events
from bot.games.session import Session
from bot.games.sessions import Change, Sessions
from bot.privacy import erasing
from db import forgotten, games, installation, log, players, records, replaced
from db.database import Database
from db.games import Status
from db.log import LogEntry, Source
from db.records import GameRecord, Record
from db.replaced import GameKey, Replaced
from db.restore import restoring
from db.spans import Span
from db.transaction import Transaction
from rules.core.chance.dice import seal
from rules.core.chance.events import Note

_LIVE = (Status.CHALLENGE, Status.PLAYING)
_RESTORED = (
    "My host has restored a backup, and this battle is back as it stood then. Any later moves "
    "are lost, and the buttons on earlier posts no longer work."
)
_UNRATED = "It had since ended or become unrated. Any result stands, and it is not rated again."


@dataclass(frozen=True)
class Restored:
    kept: Path | None
    """The database that was replaced has been moved here."""
    live_battles: int
    results_kept: bool
    """This is true if the database that was replaced could say what had ended since the backup."""


async def restore(backup: Path, database: Path) -> Restored:
    async with restoring(backup, database) as pending:
        async with pending.database.transaction() as tx:
            # It is random, because the same backup may be restored twice.
            await installation.set_epoch(tx, secrets.token_hex(3))
            since = pending.replaced
            if since and not await _is_of_this_bot(tx, since):
                since = None
            # A blank database, made after the real one was lost, knows nothing of these battles.
            results_kept = since is not None and await _shares_a_game(tx, since)
            to_forget = await forgotten.add_marks(tx, since.forgotten_marks) if since else []
            await restore_events(tx, since.event_results if since else {})
        sessions = Sessions(pending.database, on_due=lambda _: None)
        for user_id in to_forget:
            await erasing.erase_from_backup(sessions, user_id)
        async with pending.database.transaction() as tx:
            statuses = await replaced.statuses(tx)
            if since:
                await _keep_ratings(tx, since.records)
                await _keep_holidays(tx, since.holidays)
            await installation.set_untold(tx, await _channels_to_tell(tx, statuses, since))
        for key, status in statuses.items():
            if status in _LIVE:
                await _reseal(sessions, key, since)
    live_battles = sum(status == Status.PLAYING for status in statuses.values())
    return Restored(pending.kept, live_battles, results_kept)


async def _shares_a_game(tx: Transaction, since: Replaced) -> bool:
    return not (await replaced.statuses(tx)).keys().isdisjoint(since.statuses)


async def _is_of_this_bot(tx: Transaction, since: Replaced) -> bool:
    same_application = await installation.application(tx) == since.application_id
    return same_application or await _shares_a_game(tx, since)


async def _keep_ratings(tx: Transaction, later: list[Record]) -> None:
    """Keep the newer of each pair of records, which is the one with more battles in it."""
    for record in later:
        if isinstance(record, GameRecord):
            old: Record = await records.in_game(tx, record.guild_id, record.user_id, record.ruleset)
        else:
            old = await records.overall(tx, record.guild_id, record.user_id)
        if record.battles > old.battles:
            await records.save(tx, record)
    if await installation.application(tx) is None:
        await installation.hold_every_server(tx)


async def _keep_holidays(tx: Transaction, later: dict[int, tuple[Span, ...]]) -> None:
    """Somebody who has gone on holiday since the backup is not there to say so again."""
    for user_id, holidays in later.items():
        if holidays:
            before = await players.preferences(tx, user_id)
            await players.save_preferences(tx, replace(before, holidays=holidays))


async def _channels_to_tell(
    tx: Transaction, statuses: dict[GameKey, str], since: Replaced | None
) -> dict[int, int]:
    """Find the channels with an open challenge or a lost game. A live battle tells its own."""
    keys = [key for key, status in statuses.items() if status == Status.CHALLENGE]
    channels = await installation.untold_channels(tx)
    if since:
        keys += [
            key
            for key, status in since.statuses.items()
            if status not in (statuses.get(key), Status.CANCELLED)
        ]
        channels |= since.untold_channels
    channels |= {key.channel_id: key.guild_id for key in keys}
    playing = {key.channel_id for key, status in statuses.items() if status == Status.PLAYING}
    return {channel: guild for channel, guild in channels.items() if channel not in playing}


async def _reseal(sessions: Sessions, key: GameKey, since: Replaced | None) -> None:
    session = await sessions.load(key.id)
    game = session.game
    ended = game.rated and since is not None and _had_ended(key, since)
    game.rated = game.rated and not ended
    if since:
        _keep_pauses(session, key, since)
    old_seed, game.seed = game.seed, secrets.token_bytes(32)
    if game.status is Status.CHALLENGE:  # It has posted no hash, and rolled no dice.
        session.follow_up()  # One of its players may have gone on holiday since.
        await sessions.save(session)
        return

    game.earlier_seeds[game.revision] = old_seed.hex()
    game.last_actor_id = None
    for seat in session.seats.values():
        seat.waiting_since = None  # Whoever is to move is asked afresh, with all of their time.
    notes = (
        Note(text=f"{_RESTORED} {_UNRATED}" if ended else _RESTORED),
        Note(text=f"The dice are sealed afresh. SHA-256 of the new seed: {seal(game.seed)}"),
    )
    if not session.cached:
        await _note_in_damaged(sessions.database, session, notes)
    else:
        await sessions.commit(session, Change(Source.REFEREE, "", notes, session.state))


def _keep_pauses(session: Session, key: GameKey, since: Replaced) -> None:
    """Players who have agreed a pause since the backup are trusting in it."""
    for later, pauses in since.pauses.items():
        if key.is_same_battle(later):
            for seat in session.seats.values():
                seat.pauses = pauses


def _had_ended(key: GameKey, since: Replaced) -> bool:
    """Say whether a battle had ended. One that an earlier restore revived is live, but unrated."""
    over = (Status.FINISHED, Status.ABANDONED)
    return any(
        status in over or later in since.unrated
        for later, status in since.statuses.items()
        if later.id == key.id and key.is_same_battle(later)
    )


async def _note_in_damaged(database: Database, session: Session, notes: tuple[Note, ...]) -> None:
    """Log the notes with no snapshot, which leaves the battle for `/battle restore` to rebuild."""
    game, now = session.game, clock.now()
    game.revision += 1
    game.due_at = now
    entry = LogEntry(
        game_id=game.id,
        revision=game.revision,
        at=now,
        source=Source.REFEREE,
        side=None,
        actor="",
        cause=game.cause,
        order_text="",
        events=notes,
        first_die=game.dice_counter,
        dice_rolled=0,
        secret=False,
        asked=(),
        pinged=(),
        spent={},
    )
    async with database.transaction() as tx:
        await log.append(tx, entry, None)
        await games.save(tx, game, session.seats)
