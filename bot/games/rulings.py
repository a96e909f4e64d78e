"""Changes to a battle that are not orders: conceding, ending, undoing and restoring."""

import asyncio
from enum import StrEnum

from bot.games import moderation, ratings, repair
from bot.games.sessions import Actor, Change, Session, Sessions
from bot.games.undo import Undo
from db.log import Source
from rules.core.chance.events import Note, Result
from rules.core.refusals import Refusal
from rules.core.sides import Side


class Request(StrEnum):
    """What one player can ask of the other. These values are in posted buttons."""

    END = "end"
    UNDO = "undo"


class NeedsConsent(Exception):
    """Nothing was changed: the other player has to agree first."""

    def __init__(self, session: Session, asker: Side, question: str, repeat: bool) -> None:
        super().__init__(question)
        self.session, self.asker, self.question = session, asker, question
        self.repeat = repeat
        """Whether they have been asked already, and have yet to answer."""


class Rulings:
    """Each of these saves its change. Follow it with `Play.carry_on`."""

    def __init__(self, sessions: Sessions) -> None:
        self._sessions = sessions

    async def concede(
        self, game_id: int, actor: Actor, side: Side | None = None, revision: int | None = None
    ) -> None:
        """`revision` is the one at which the player was asked to confirm."""
        async with self._sessions.open(game_id) as session:
            side = session.player(actor.id, side)
            if revision is not None and revision < session.game.asked_revision:
                raise Refusal("The battle has moved on. To give up, use `/battle concede` again.")
            await self._lose(session, actor, side, f"{side.label} concedes")

    async def end(self, game_id: int, actor: Actor, gone: int | None = None) -> None:
        """End a battle with no result. It works even when the save is damaged.

        `gone` is a user who has left the server, and whose consent is therefore not needed.
        """
        async with self._sessions.open(game_id) as session:
            game, sides = session.game, session.sides_of(actor.id)
            session.require_playing()
            if not sides and not actor.moderator:
                raise Refusal("Only its two players together, or a moderator, can end a battle.")

            if sides and (game.end_offered_by is sides[0].enemy or _solo(session)):
                how = "by agreement" if not _solo(session) else f"by {actor.name}"
            elif sides and gone and gone == (other := session.seats[sides[0].enemy]).user_id:
                # Leaving is no way out of a loss. But a moderator may have thrown them out.
                sound = session.saved_state is not None
                if sound and ratings.counts(game, session.seats) and not actor.moderator:
                    reason = f"{other.side.label} has left the server"
                    await self._lose(session, actor, other.side, reason, by=sides[0])
                    return
                how = f"by {actor.name}, since {other.name} has left the server"
            elif not sides or await moderation.is_moderating(self._sessions, session, actor):
                await moderation.require(self._sessions, session, actor, "end it alone")
                how = f"by a moderator, {actor.name}"
            else:
                repeat, game.end_offered_by = game.end_offered_by is sides[0], sides[0]
                await self._sessions.save(session)
                question = f"{session.who(sides[0])} offers to end the battle with no result."
                raise NeedsConsent(session, sides[0], question, repeat)
            await self._end(session, actor, how)

    async def allow_end(self, game_id: int, actor: Actor, asker: Side, revision: int) -> None:
        async with self._sessions.open(game_id) as session:
            session.require_playing()
            if (session.game.end_offered_by, session.game.revision) != (asker, revision):
                raise Refusal("That offer has lapsed: the battle has moved on.")
            session.player(actor.id, asker.enemy)
            await self._end(session, actor, "by agreement")

    async def restore(self, game_id: int, actor: Actor) -> None:
        """Rebuild a battle whose save is damaged."""
        async with self._sessions.open(game_id) as session:
            session.require_playing()
            if not session.sides_of(actor.id) and not actor.moderator:
                raise Refusal("Only its players, or a moderator, can restore a battle.")
            if session.saved_state is not None:
                raise Refusal("This battle's save is sound: there is nothing to restore.")
            change = await repair.rebuild(self._sessions, session, actor.name)
            for seat in session.seats.values():
                seat.waiting_since = None  # Nobody could move, so their time starts again.
            await self._commit(session, actor, change)

    async def decline(
        self, game_id: int, actor: Actor, asker: Side, revision: int, *requests: Request
    ) -> None:
        """Either player can withdraw what was asked at a revision."""
        async with self._sessions.open(game_id) as session:
            session.player(actor.id)
            game = session.game
            if revision != game.revision:
                return
            if Request.END in requests and game.end_offered_by is asker:
                game.end_offered_by = None
            if Request.UNDO in requests and game.undo_asked_by is asker:
                game.undo_asked_by = None
            await self._sessions.save(session)

    async def undo(self, game_id: int, actor: Actor) -> None:
        """Take back a player's last order, if that needs nobody's consent."""
        async with self._sessions.open(game_id) as session:
            session.player(actor.id)
            undo = await Undo.of_last_order(self._sessions, session, session.sides_of(actor.id))
            if not _solo(session) and (objection := await asyncio.to_thread(undo.objection)):
                game = session.game
                repeat, game.undo_asked_by = game.undo_asked_by is undo.side, undo.side
                await self._sessions.save(session)
                asks = f"{session.who(undo.side)} asks to take back {undo.what}"
                raise NeedsConsent(session, undo.side, f"{asks}, though {objection}.", repeat)
            await self._commit(session, actor, undo.change(actor.name))

    async def allow_undo(self, game_id: int, actor: Actor, asker: Side, revision: int) -> None:
        async with self._sessions.open(game_id) as session:
            session.player(actor.id, asker.enemy)
            if revision != session.game.revision:
                raise Refusal("That request has lapsed: the battle has moved on.")
            undo = await Undo.of_last_order(self._sessions, session, [asker])
            consent = f", with the consent of {actor.name}"
            await self._commit(session, actor, undo.change(actor.name, consent))

    async def _lose(
        self, session: Session, actor: Actor, loser: Side, reason: str, by: Side | None = None
    ) -> None:
        result = Result(winner=loser.enemy, reason=reason)
        outcome = await asyncio.to_thread(session.ruleset.end, session.state, result)
        change = Change(Source.REFEREE, actor.name, outcome.events, outcome.state, by or loser)
        await self._commit(session, actor, change)

    async def _end(self, session: Session, actor: Actor, how: str) -> None:
        note = Note(text=f"The battle is ended {how}, with no result.")
        await self._commit(session, actor, Change(Source.REFEREE, actor.name, (note,)))

    async def _commit(self, session: Session, actor: Actor, change: Change) -> None:
        session.game.cause, session.game.last_actor_id = actor.cause, actor.id
        await self._sessions.commit(session, change)


def _solo(session: Session) -> bool:
    """Whether there is only one person at the table."""
    return len({seat.user_id for seat in session.seats.values() if not seat.computer}) == 1
