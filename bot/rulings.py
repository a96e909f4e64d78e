"""Changes to a battle that are not orders: undoing, ending, restoring and changing players."""

from dataclasses import replace

from bot import repair
from bot.sessions import Actor, Change, Session, Sessions
from bot.undo import Undo
from db.games import Status
from db.log import Source
from rules.core.events import Note, Result
from rules.core.plans import Plan
from rules.core.refusals import Refusal
from rules.core.sides import Side


class NeedsConsent(Exception):
    """Nothing was changed: the other player has to agree first."""

    def __init__(self, session: Session, asker: Side, question: str) -> None:
        super().__init__(question)
        self.session, self.asker, self.question = session, asker, question


class Rulings:
    """Each of these saves its change. Follow it with `Play.carry_on`."""

    def __init__(self, sessions: Sessions) -> None:
        self._sessions = sessions

    async def concede(self, game_id: int, actor: Actor) -> None:
        async with self._sessions.open(game_id) as session:
            side = session.player(actor.id)
            result = Result(winner=side.enemy, reason=f"{side.label} concedes")
            outcome = session.ruleset.end(session.state, result)
            change = Change(Source.REFEREE, actor.name, outcome.events, outcome.state, side)
            await self._commit(session, actor, change)

    async def end(
        self, game_id: int, actor: Actor, offered_by: Side | None = None, gone: int | None = None
    ) -> None:
        """End a battle with no result. It works even when the save is damaged.

        `gone` is a user who has left the server, and whose consent is therefore not needed.
        """
        async with self._sessions.open(game_id) as session:
            game, sides = session.game, session.sides_of(actor.id)
            session.require_playing()
            if offered_by and game.end_offered_by is not offered_by:
                raise Refusal("That offer has lapsed: the battle has moved on.")
            if offered_by and offered_by.enemy not in sides:
                raise Refusal(f"That is for {session.who(offered_by.enemy)} to decide.")
            if not sides and not actor.moderator:
                raise Refusal("Only its two players together, or a moderator, can end a battle.")

            if sides and (game.end_offered_by is sides[0].enemy or _solo(session)):
                how = "by agreement" if not _solo(session) else f"by {actor.name}"
            elif sides and gone and gone == (other := session.seats[sides[0].enemy]).user_id:
                how = f"by {actor.name}, since {other.name} has left the server"
            elif actor.moderator:
                how = f"by a moderator, {actor.name}"
            else:
                game.end_offered_by = sides[0]
                await self._sessions.save(session)
                question = f"{session.who(sides[0])} offers to end the battle with no result."
                raise NeedsConsent(session, sides[0], question)
            await self._note(session, actor, f"The battle is ended {how}, with no result.", None)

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

    async def decline(self, game_id: int, actor: Actor, asker: Side) -> None:
        """Either player can take an offer off the table."""
        async with self._sessions.open(game_id) as session:
            session.player(actor.id)
            if session.game.end_offered_by is asker:
                session.game.end_offered_by = None
                await self._sessions.save(session)

    async def undo(self, game_id: int, actor: Actor) -> None:
        """Take back a player's last order, if that needs nobody's consent."""
        async with self._sessions.open(game_id) as session:
            session.player(actor.id)
            undo = await Undo.of_last_order(self._sessions, session, session.sides_of(actor.id))
            if undo.objection and not _solo(session):
                asks = f"{session.who(undo.side)} asks to take back {undo.what}"
                raise NeedsConsent(session, undo.side, f"{asks}, though {undo.objection}.")
            await self._commit(session, actor, undo.change(actor.name))

    async def allow_undo(self, game_id: int, actor: Actor, asker: Side, revision: int) -> None:
        async with self._sessions.open(game_id) as session:
            session.player(actor.id, asker.enemy)
            if revision != session.game.revision:
                raise Refusal("That request has lapsed: the battle has moved on.")
            undo = await Undo.of_last_order(self._sessions, session, [asker])
            consent = f", with the consent of {actor.name}"
            await self._commit(session, actor, undo.change(actor.name, consent))

    async def substitute(self, game_id: int, actor: Actor, side: Side, leaving_id: int) -> None:
        """The actor takes a seat that was offered to them."""
        async with self._sessions.open(game_id) as session:
            seat = session.seats[side]
            if session.game.status is not Status.PLAYING or seat.user_id != leaving_id:
                raise Refusal("That seat is no longer on offer.")
            if session.sides_of(actor.id):
                raise Refusal("You are already in this battle.")
            text = f"{actor.name} takes over {side.label} from {seat.name}."
            session.seats[side] = replace(
                seat, user_id=actor.id, name=actor.name, plan=Plan(), waiting_since=None
            )
            session.game.rated = False
            await self._note(session, actor, text, session.state)

    async def _note(self, session: Session, actor: Actor, text: str, state: object) -> None:
        await self._commit(
            session, actor, Change(Source.REFEREE, actor.name, (Note(text=text),), state)
        )

    async def _commit(self, session: Session, actor: Actor, change: Change) -> None:
        session.game.cause, session.game.last_actor_id = actor.cause, actor.id
        await self._sessions.commit(session, change)


def _solo(session: Session) -> bool:
    """Whether there is only one person at the table."""
    return len({seat.user_id for seat in session.seats.values() if not seat.computer}) == 1
