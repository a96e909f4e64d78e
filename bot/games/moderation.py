"""When somebody may use a moderator's powers in a battle."""

from bot import clock
from bot.games.absence import SILENT_DAYS, silent_from
from bot.games.session import Actor, Session
from bot.games.sessions import Sessions
from db import people
from db.games import Status
from rules.core.refusals import Refusal


async def is_moderating(sessions: Sessions, session: Session, actor: Actor) -> bool:
    return actor.moderator and not await _stake(sessions, session, actor)


async def require(sessions: Sessions, session: Session, actor: Actor, to_do: str) -> None:
    if not actor.moderator:
        raise Refusal(f"Only a moderator, who can Manage Messages, can {to_do}.")
    if stake := await _stake(sessions, session, actor):
        remedy = f"That changes once the other side has kept it waiting for {SILENT_DAYS} days."
        if session.game.terms.deadline_hours:
            remedy = "Its deadline deals with a player who is absent."
        raise Refusal(f"{stake}, so you cannot {to_do}. {remedy}")


async def require_impartial(sessions: Sessions, session: Session, actor: Actor, to_do: str) -> None:
    """Refuse anybody who has played in a battle, even if it is unrated or the other has gone."""
    async with sessions.database.transaction() as tx:
        played = await people.sides_held(tx, session.game.id, actor.id)
    if actor.moderator and (played or session.sides_of(actor.id)):
        raise Refusal(f"You have a stake in this battle, so another moderator has to {to_do}.")
    if session.game.status is Status.PLAYING or not actor.moderator:
        await require(sessions, session, actor, to_do)


async def _stake(sessions: Sessions, session: Session, actor: Actor) -> str | None:
    """Say why a moderator is only a player in this battle, if they are.

    An opponent who has vanished is the exception, since a small server may have no other moderator.
    """
    if not session.game.rated:
        return None
    async with sessions.database.transaction() as tx:
        held = await people.sides_held(tx, session.game.id, actor.id)
    vanished = {
        side
        for side, seat in session.seats.items()
        if (silent := silent_from(seat)) and silent <= clock.now()
        if not session.game.terms.deadline_hours
    }
    if any(side.enemy not in vanished for side in held):
        return "You have a stake in this battle"
    if not vanished and not all(seat.starter_id for seat in session.seats.values()):
        return "One who began this battle has used `/forget`, and I cannot tell that it was not you"
    return None


async def unrate_if_own(sessions: Sessions, session: Session, moderator: Actor) -> None:
    """A battle in which a player has ruled on their vanished opponent does not count."""
    async with sessions.database.transaction() as tx:
        if await people.sides_held(tx, session.game.id, moderator.id):
            session.game.rated = False
