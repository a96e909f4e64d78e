"""What an undo takes back, whether it needs consent, and what it gives back to the seats."""

from dataclasses import dataclass, replace

from bot import clock
from bot.delivery import reminders
from bot.games import absence
from bot.games.session import Session
from bot.games.sessions import Change, Sessions
from db import log
from db.log import LogEntry, Source, Wait
from db.players import Preferences
from rules.core.chance.events import Note
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.core.text.words import clip, count
from rules.play import disclosure, plans


@dataclass(frozen=True)
class Undo:
    session: Session
    side: Side
    entries: list[LogEntry]
    """These are the side's latest order, and every order after it."""
    before: Session
    wait: Wait
    """This is how the side's time stood before that order."""

    @classmethod
    async def of_last_order(cls, sessions: Sessions, session: Session, sides: list[Side]) -> "Undo":
        async with sessions.database.transaction() as tx:
            opening, *rest = await log.entries(tx, session.game.id)
        orders = [e for e in rest if e.source is not Source.REFEREE and not e.undone]
        # Both players agreed to an adjustment, so either may ask to take it back.
        if not (own := [e for e in orders if e.side in sides or e.source is Source.ADJUSTMENT]):
            raise Refusal("You have given no order to take back.")
        first, decision = own[-1], session.decision
        assert first.side
        if decision and decision.secret and first.side in decision.sides:
            raise Refusal("Nothing is final yet: just give another order in its place.")
        index = orders.index(first)
        before = await sessions.load(session.game.id, first.revision - 1)
        if not before.cached:
            raise Refusal("The save from before that order is damaged, so the order stands.")
        *_, asking = opening, *(e for e in orders[:index] if not e.is_standing_order)
        side = first.side if first.side in sides else sides[0]
        return cls(session, side, orders[index:], before, first.wait or Wait(asking.at))

    @property
    def what(self) -> str:
        first, *later = self.entries
        order = "a secret order" if first.has_secrets else f"“{clip(first.order_text, 200)}”"
        order = f"the adjustment {order}" if first.source is Source.ADJUSTMENT else order
        return order + (f" and the {count(len(later), 'order')} after it" if later else "")

    def objection(self) -> str | None:
        """Say why the opponent has to agree, if they do. It can be slow to find out."""
        first, decision = self.entries[0], self.session.decision
        terms = self.session.game.terms
        seat = replace(self.session.seats[self.side], waiting_since=self.wait.since)
        deadline = reminders.deadline(seat, terms)
        reasons = {
            "an adjustment was agreed": any(e.source is Source.ADJUSTMENT for e in self.entries),
            "dice have been rolled": any(entry.dice_rolled for entry in self.entries),
            "the opponent has acted since": any(e.side is not self.side for e in self.entries),
            "secrets have been shown": first.secret and not (decision and decision.secret),
            "it was given at the deadline": first.source is Source.DEADLINE,
            "a moderator gave it": first.source is Source.MODERATOR,
            "its deadline has passed": deadline and deadline <= clock.now(),
            "the win had been claimed": absence.claim_falls(seat),
        }
        if reason := next((reason for reason, holds in reasons.items() if holds), None):
            return reason
        shown = disclosure.shows_standing_order(
            self.session.ruleset, self.before.state, self.side, first.order_text
        )
        return "it has shown one of the opponent's standing orders" if shown else None

    def change(self, actor: str, consent: str = "") -> Change:
        """Put the seats back as they were. The change does the same for the battle."""
        ruleset = self.session.ruleset
        state, undoes = self.before.state, self.entries[0].revision
        for side, seat in self.session.seats.items():
            self._restore_plan(side)
            if undoes < seat.secrets_from:
                state = disclosure.without_standing_orders(ruleset, state, side)
        # An adjustment stopped nobody's time, so there is none to give back.
        if self.entries[0].source is not Source.ADJUSTMENT:
            self._restore_wait(afresh=bool(consent))
        note = Note(text=f"{self.side.label} takes back {self.what}{consent}.")
        return Change(Source.REFEREE, actor, (note,), state, undoes=undoes)

    def _restore_wait(self, afresh: bool) -> None:
        seat, now = self.session.seats[self.side], clock.now()
        if afresh:
            seat.waiting_since = None
            return
        seat.waiting_since, seat.missed = self.wait.since, self.wait.missed
        seat.reminders, seat.reminded_at = self.wait.reminders, self.wait.reminded_at
        # A late warning would put the deadline back, so the undo's own post stands for it.
        warning_only = Preferences(0, remind_hours=0)
        if reminders.next_reminder(seat, self.session.game.terms, warning_only, now) == now:
            seat.reminders = 1

    def _restore_plan(self, side: Side) -> None:
        seat, first = self.session.seats[side], self.entries[0]
        # The order that is being taken back does not return to its plan.
        entries = self.entries[1:] if side is self.side else self.entries
        own = [entry for entry in entries if entry.revision > seat.secrets_from]
        if spent := [planned for entry in own for planned in entry.spent.get(side, ())]:
            seat.plan = plans.restore(seat.plan, spent)
        if first.secret:
            seat.plan = replace(seat.plan, orders=(), draft=(), stopped=None)
        elif side is self.side and (seat.plan.orders or first.source is Source.PLAN):
            seat.plan = replace(seat.plan, stopped="You took an order back.")
