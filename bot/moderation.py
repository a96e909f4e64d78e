"""When somebody may use a moderator's powers in a battle."""

from bot import clock
from bot.sessions import Actor, Session, Sessions
from db import people
from rules.core.refusals import Refusal

ABSENT_DAYS = 14


async def is_moderating(sessions: Sessions, session: Session, actor: Actor) -> bool:
    """Whether the actor has those powers here.

    In a rated battle, a moderator who has held a seat is only a player. The exception is for an
    opponent who has vanished, since a small server may have no other moderator.
    """
    if not actor.moderator or not session.game.rated:
        return actor.moderator
    async with sessions.database.transaction() as tx:
        held = await people.sides_held(tx, session.game.id, actor.id)
    if session.game.terms.deadline_hours:  # The deadline deals with an absent player.
        return not held
    long_ago = clock.now() - ABSENT_DAYS * clock.DAY
    waits = (session.seats[side.enemy].waiting_since for side in held)
    return all(since is not None and since <= long_ago for since in waits)


async def require(sessions: Sessions, session: Session, actor: Actor, to_do: str) -> None:
    if not actor.moderator:
        raise Refusal(f"Only a moderator, who can Manage Messages, can {to_do}.")
    if not await is_moderating(sessions, session, actor):
        until = f"once your opponent has kept it waiting for {ABSENT_DAYS} days"
        instead = "wait for the deadline" if session.game.terms.deadline_hours else f"try {until}"
        raise Refusal(
            f"You have a stake in this battle, so you cannot {to_do}. "
            f"Ask another moderator, or {instead}."
        )


async def unrate_if_own(sessions: Sessions, session: Session, moderator: Actor) -> None:
    """A battle in which a player has ruled on their vanished opponent does not count."""
    async with sessions.database.transaction() as tx:
        if await people.sides_held(tx, session.game.id, moderator.id):
            session.game.rated = False
