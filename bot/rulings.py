"""Changes to a battle that are not orders: undoing, conceding, ending, and changing players."""

from dataclasses import replace

from bot.sessions import Actor, Change, Session, Sessions
from db import log
from db.games import Status
from db.log import Entry, Source
from rules.core.events import Note, Result
from rules.core.plans import Plan
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.core.words import count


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

    async def end(self, game_id: int, actor: Actor, offered_by: Side | None = None) -> None:
        """End a battle with no result. It works even when the save is damaged."""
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
            elif actor.moderator:
                how = f"by a moderator, {actor.name}"
            else:
                game.end_offered_by = sides[0]
                await self._sessions.save(session)
                question = f"{session.who(sides[0])} offers to end the battle with no result."
                raise NeedsConsent(session, sides[0], question)
            await self._note(session, actor, f"The battle is ended {how}, with no result.", None)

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
            undone = await self._since_last_order(session, session.sides_of(actor.id))
            side = undone[0].side
            assert side
            if (objection := _objection(session, undone)) and not _solo(session):
                order = "a secret order" if undone[0].secret else f"`{undone[0].order_text}`"
                question = f"{session.who(side)} asks to take back {order}, though {objection}."
                raise NeedsConsent(session, side, question)
            await self._take_back(session, actor, undone, "")

    async def allow_undo(self, game_id: int, actor: Actor, asker: Side, revision: int) -> None:
        async with self._sessions.open(game_id) as session:
            session.player(actor.id, asker.enemy)
            if revision != session.game.revision:
                raise Refusal("That request has lapsed: the battle has moved on.")
            undone = await self._since_last_order(session, [asker])
            await self._take_back(session, actor, undone, f", with the consent of {actor.name}")

    async def substitute(self, game_id: int, actor: Actor, side: Side, leaving_id: int) -> None:
        """The actor takes a seat that was offered to them."""
        async with self._sessions.open(game_id) as session:
            seat = session.seats[side]
            if session.game.status is not Status.PLAYING or seat.user_id != leaving_id:
                raise Refusal("That seat is no longer on offer.")
            if session.sides_of(actor.id):
                raise Refusal("You are already in this battle.")
            text = f"{actor.name} takes over {side.label} from {seat.name}."
            seat.user_id, seat.name, seat.plan, seat.waiting_since = (
                actor.id,
                actor.name,
                Plan(),
                None,
            )
            session.game.rated = False
            await self._note(session, actor, text, session.state)

    async def _since_last_order(self, session: Session, sides: list[Side]) -> list[Entry]:
        """The latest order of these sides, and every order after it."""
        async with self._sessions.database.transaction() as tx:
            lasts = [await log.last_order(tx, session.game.id, side) for side in sides]
            if not any(lasts):
                raise Refusal("You have given no order to take back.")
            revision = max(last.revision for last in lasts if last)
            entries = await log.entries(tx, session.game.id, after=revision - 1)
        return [each for each in entries if each.source is not Source.REFEREE and not each.undone]

    async def _take_back(
        self, session: Session, actor: Actor, undone: list[Entry], consent: str
    ) -> None:
        first = undone[0]
        before = await self._sessions.load(session.game.id, first.revision - 1)
        assert first.side
        for side, seat in session.seats.items():
            seat.waiting_since = None
            # Otherwise a plan would at once give the order again, or carry on without it.
            if seat.plan.orders or (side is first.side and first.source is Source.PLAN):
                seat.plan = replace(seat.plan, stopped="An order was taken back.")
        order = "a secret order" if first.secret else f"“{first.order_text}”"
        more = f" and the {count(len(undone) - 1, 'order')} after it" if undone[1:] else ""
        note = Note(text=f"{first.side.label} takes back {order}{more}{consent}.")
        change = Change(Source.REFEREE, actor.name, (note,), before.state, undoes=first.revision)
        await self._commit(session, actor, change)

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


def _objection(session: Session, undone: list[Entry]) -> str | None:
    """Why an undo needs consent, if it does."""
    if any(entry.dice_rolled for entry in undone):
        return "dice have been rolled"
    if any(entry.side is not undone[0].side for entry in undone):
        return "the opponent has acted since"
    if undone[0].secret and not (session.decision and session.decision.secret):
        return "secrets have been shown"
    return None
