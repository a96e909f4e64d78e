"""A game that has been loaded: who sits where, and who may do what."""

import logging
from asyncio import Future
from dataclasses import dataclass, replace
from typing import Any

from bot import clock
from bot.games.battle_cache import CachedBattle
from db.games import Game, Seats, Status
from db.log import LogEntry, Source
from rules.core.game.answers import Decision
from rules.core.game.battle import BaseBattle
from rules.core.game.ruleset import Ruleset
from rules.core.refusals import OutOfTurn, Refusal
from rules.core.sides import Side
from rules.play import plans
from rules.play.language import given_names
from rules.play.plans import Plan, Planned
from rules.registry import RULESETS

FOLLOW_UP = clock.MINUTE
"""The scheduler looks at a game this long after each change, in case anything was left undone."""

logger = logging.getLogger(__name__)


class Stale(Refusal):
    """A button was pressed for a position that is no longer the one on the table."""


@dataclass(frozen=True)
class Actor:
    """The user behind one interaction."""

    id: int
    name: str
    cause: str
    """This is the interaction's id, which goes into the dice and stops a repeat."""
    moderator: bool = False


@dataclass
class Session:
    game: Game
    seats: Seats
    cached: CachedBattle | None = None
    """This is None before the battle starts, or if its snapshot cannot be read."""
    committed: LogEntry | None = None
    """This is the last entry that was saved through this session."""
    early_board: Future[Any] | None = None
    """This is the board of that entry's post, if it was begun while the entry was being saved."""

    def __post_init__(self) -> None:
        self._plans = {side: seat.plan for side, seat in self.seats.items()}

    def spent_orders(self) -> dict[Side, tuple[Planned, ...]]:
        """List the orders that have left each plan since the load, or since the last call."""
        before = self._plans
        self._plans = {side: seat.plan for side, seat in self.seats.items()}
        return {
            side: tuple(each for each in plan.orders if each not in self._plans[side].orders)
            for side, plan in before.items()
        }

    def follow_plan(self, side: Side, plan: Plan) -> tuple[str | None, Plan]:
        """Give the order that a plan plays now, if any, and what is left of the plan."""
        assert self.decision
        try:
            return plans.follow(self.ruleset, self.state, self.decision, side, plan)
        except Exception:
            # One player's plan must not stop the other's order from being saved.
            logger.exception("A plan could not be followed in game %s", self.game.id)
            return None, replace(plan, orders=(), stopped="Something went wrong on my side.")

    @property
    def ruleset(self) -> Ruleset[Any]:
        return RULESETS[self.game.terms.ruleset]

    @property
    def battle(self) -> CachedBattle:
        self.require_started()
        if not self.cached:
            remedy = "`/battle restore` rebuilds it, or `/battle end` frees the channel"
            if self.game.status is not Status.PLAYING:
                remedy = "`/battle log` still has every order"
            raise Refusal(f"This battle's save is damaged. {remedy}.")
        return self.cached

    @property
    def state(self) -> BaseBattle[Any]:
        return self.battle.state

    @property
    def decision(self) -> Decision | None:
        return self.battle.decision() if self.game.status is Status.PLAYING else None

    @property
    def awaited(self) -> tuple[Side, ...]:
        """List the sides that are to act. This is quick, as working out their decision is not."""
        return self.ruleset.turns.awaited(self.state) if self.game.status is Status.PLAYING else ()

    @property
    def is_solo(self) -> bool:
        """Say whether only one person is playing."""
        return len({seat.user_id for seat in self.seats.values() if not seat.computer}) == 1

    @property
    def player_ids(self) -> tuple[int, ...]:
        """List the people in the seats, once each."""
        seats = self.seats.values()
        return tuple(dict.fromkeys(s.user_id for s in seats if s.user_id and not s.computer))

    def ends_with(self, entry: LogEntry) -> bool:
        return entry.revision == self.game.revision and self.game.status is not Status.PLAYING

    def is_ended_early_by(self, entry: LogEntry) -> bool:
        """Say whether an entry ends the battle by a ruling, such as a concession."""
        return entry.source is Source.REFEREE and self.ends_with(entry)

    def sides_of(self, user_id: int) -> list[Side]:
        return [side for side, seat in self.seats.items() if seat.user_id == user_id]

    def viewer(self, user_id: int) -> Side | None:
        """Give the side whose secrets a user sees. One who plays both sees the side to act."""
        sides = self.sides_of(user_id)
        if len(sides) > 1 and self.cached and self.awaited:
            return self.awaited[0]
        return sides[0] if sides else None

    def player(self, user_id: int, side: Side | None = None) -> Side:
        """Give the side that a user plays in a battle that is under way, or refuse."""
        self.require_playing()
        if not (own := self.viewer(user_id)):
            raise Refusal(f"You are not in this battle: it is {self.versus}.")
        if side and side not in self.sides_of(user_id):
            raise OutOfTurn(f"That is for {self.who(side)} to decide.")
        return side or own

    def acting(self, user_id: int, side: Side | None = None) -> Side:
        """Give the side that a user plays, and refuse unless it is the one to act."""
        side = self.player(user_id, side)
        if side not in self.awaited:
            text = f"It is not your turn: the battle is waiting for {self.who(side.enemy)}."
            if self.state.turn:
                text += " Meanwhile, `/plan` queues your next orders."
            raise OutOfTurn(text)
        return side

    def with_ids(self, user_id: int, text: str) -> str:
        """Put ids in place of the units' given names, in something that a user has typed."""
        return given_names.with_ids(self.ruleset, self.state, self.viewer(user_id), text)

    def require_started(self) -> None:
        if self.game.revision:
            return
        if self.game.paired_by:
            raise Refusal("The battle has not started: both players choose an army on its post.")
        raise Refusal("The battle has not started: see the challenge, or `/battle end` it.")

    def require_playing(self) -> None:
        self.require_started()
        if self.game.status is not Status.PLAYING:
            raise Refusal("This battle is over. `/battle start` begins another.")

    def require_fresh(self, revision: int | None) -> None:
        """Refuse a button that is behind the battle or, after a restored backup, ahead of it."""
        if revision is not None and not self.game.asked_revision <= revision <= self.game.revision:
            raise Stale("That is already done, or the battle has moved on. Nothing was changed.")

    def note_cause(self, actor: Actor) -> None:
        """Record whose interaction leads to the next change."""
        self.game.cause, self.game.last_actor_id = actor.cause, actor.id

    def follow_up(self) -> None:
        """Have the scheduler look at the game soon. Nothing that was due sooner is put off."""
        soon = clock.now() + FOLLOW_UP
        self.game.due_at = min(self.game.due_at or soon, soon)

    def who(self, side: Side) -> str:
        return f"{self.seats[side].name} ({side.label})"

    @property
    def versus(self) -> str:
        return " against ".join(map(self.who, Side))
