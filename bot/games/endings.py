"""The changes that end a battle before its rules do."""

import asyncio

from bot.games.session import Session
from bot.games.sessions import Change
from db.games import Ending
from db.log import Source
from rules.core.chance.events import Note, Result
from rules.core.sides import Side


async def with_result(session: Session, winner: Side | None, ending: Ending, reason: str) -> Change:
    """The reason goes into the record's fingerprint, so it must name sides and not people."""
    result = Result(winner=winner, reason=reason)
    outcome = await asyncio.to_thread(session.ruleset.end, session.state, result)
    return Change(Source.REFEREE, "", outcome.events, outcome.state, ending=ending)


def without_result(why: str, ending: Ending = Ending.NO_RESULT) -> Change:
    return Change(Source.REFEREE, "", (Note(text=why),), ending=ending)
