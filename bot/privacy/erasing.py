"""Erases a player's data. Nothing here needs Discord, so a restore can use it too."""

from collections.abc import Collection

from bot.events.erasing import erase_entrant
from bot.games.session import Session
from bot.games.sessions import Change, Sessions
from bot.privacy import name_removal
from db import erasure, events, people
from db.games import Ending, Status
from db.log import Source
from rules.core.chance.events import Note, Result

_STAYS_OVER = (
    "My host has restored a backup. This battle cannot go on, since one of its players has had "
    "their data deleted. Any earlier result stands, and it is not rated again."
)


async def erase_from_game(
    sessions: Sessions, game_id: int, user_id: int, names: Collection[str]
) -> None:
    """Delete a game or, if another person still has a seat in it, only the user's id and names."""
    async with sessions.open(game_id) as session, sessions.database.transaction() as tx:
        seated = {seat.user_id for seat in session.seats.values() if not seat.computer}
        if session.game.revision and seated - {user_id, None}:
            await name_removal.remove_names(tx, session, user_id, names)
        else:
            await erasure.delete_game(tx, game_id)


async def erase_from_backup(sessions: Sessions, user_id: int) -> None:
    """Erase from a restored backup a player who has used `/forget` since it was made."""
    async with sessions.database.transaction() as tx:
        for event in await events.of_player(tx, user_id):
            await erase_entrant(tx, event.id, user_id)
        names = await people.names_of(tx, user_id)
        game_ids = set(await erasure.games_of_player(tx, user_id))
        for game_id, _ in await erasure.games_with_rulings(tx):
            if names & await name_removal.unclaimed_names(tx, game_id):
                game_ids.add(game_id)
    for game_id in sorted(game_ids):
        async with sessions.open(game_id) as session:
            if session.game.status is Status.PLAYING and session.sides_of(user_id):
                session.game.rated = False  # The restore keeps the ratings that it had earned.
                await sessions.commit(session, _ending(session, user_id))
        await erase_from_game(sessions, game_id, user_id, names)
    async with sessions.database.transaction() as tx:
        await erasure.delete_player(tx, user_id)


def _ending(session: Session, user_id: int) -> Change:
    note = Note(text=_STAYS_OVER)
    if not session.cached:
        return Change(Source.REFEREE, "", (note,))
    side = session.player(user_id)
    result = Result(winner=side.enemy, reason=f"{side.label} concedes")
    outcome = session.ruleset.end(session.state, result)
    told = note, *outcome.events
    return Change(Source.REFEREE, "", told, outcome.state, side, ending=Ending.CONCEDED)
