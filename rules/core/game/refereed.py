"""A ruleset's stock answers, worked out from a few questions about its own rules.

A ruleset says how an order is carried out, what follows by itself, and how far an order gets before
its dice. Previews, ghosts, nudges, forecasts and standing orders all come from those.
"""

import re
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from types import SimpleNamespace
from typing import Any, Generic, Protocol, cast

import shapely
from pydantic import TypeAdapter
from shapely.geometry.base import BaseGeometry

from rules.core.chance.dice import Dice, LooseDice
from rules.core.chance.events import Note, Result
from rules.core.game import lenses, nudges, standing_orders
from rules.core.game.answers import Action, DryRun, Lens, Nudge, Option, Outcome, Preview
from rules.core.game.battle import AnyBattle
from rules.core.game.old_ruleset import Forecast, Ruleset
from rules.core.game.referee import Referee
from rules.core.game.standing_orders import Given, SetStanding, StandingOrder
from rules.core.orders import grammar
from rules.core.orders.grammar import Verb
from rules.core.orders.order import Blanket, Clause
from rules.core.orders.steps import Advance, Deploy, Face, GoTo, Pivot, Shoot, Use, Word
from rules.core.refusals import Illegal, Malformed, OutOfTurn
from rules.core.sides import Side
from rules.core.table import shading
from rules.core.table.geometry import Block
from rules.core.table.scene import Area, Piece, Scene, Shade
from rules.core.table.terrain import Measure


@dataclass(frozen=True)
class Rehearsal(Generic[AnyBattle]):
    """An order, as far as it goes without dice.

    A ghost needs neither its lines nor its cautions, so a generator for those saves the work.
    """

    battle: AnyBattle
    """A copy, with the unit where it would stand and its action spent, and any arrows drawn."""
    unit: str | None
    lines: Iterable[str]
    """What would happen, with the odds. It gives away no roll."""
    cautions: Iterable[str] = ()
    """What a player would want to know first. A plan stops if a new one appears."""
    can_nudge: bool = False
    also_shows: tuple[str, ...] = ()
    """Other units that belong in its close-up, such as its target."""


class _Stands(Protocol):
    standing: Given


class Refereed(Ruleset[AnyBattle]):
    battle_type: type[AnyBattle]
    standing_orders: Sequence[StandingOrder] = ()
    """If there are any, the battle needs a field `standing: Given`, and `verbs` their verb."""
    near: float = 10
    """A close-up takes in the enemies that are within this."""
    nudge_step: float = 1

    @abstractmethod
    def carry_out(
        self, referee: Referee[AnyBattle], side: Side, commands: Sequence[Clause]
    ) -> None:
        """Give an order for a side that may act. All refusals come before any die is rolled."""

    @abstractmethod
    def carry_on(self, referee: Referee[AnyBattle]) -> bool:
        """Take the next step that leaves nobody a choice. False if there is none."""

    @abstractmethod
    def rehearse(
        self, state: AnyBattle, side: Side, commands: Sequence[Clause]
    ) -> Rehearsal[AnyBattle]:
        """Refuses just what `carry_out` would refuse."""

    @abstractmethod
    def view(self, state: AnyBattle, viewer: Side | None) -> Scene:
        """The whole board."""

    @abstractmethod
    def field_of_view(self, state: AnyBattle, unit: str) -> BaseGeometry:
        """The ground that a unit on the table can see."""

    @abstractmethod
    def reach(self, state: AnyBattle, unit: str) -> BaseGeometry | None:
        """The ground that a unit on the table could charge, if it could charge at all."""

    @property
    def views(self) -> Any:
        return self

    computer = views

    @property
    def turns(self) -> Any:
        ask = StandingOrder(
            "charged", "If charged", dict.fromkeys(["ask", *self.reactions], ""), "G20"
        )

        def answer(state: Any, choice: str) -> Any:
            side = Side.of(state.reacting)
            found = (o for o in self.options(state, side) if o.action is self.reactions[choice])
            return next((option.order for option in found), None)

        reaction = SimpleNamespace(planned_answer=ask if self.reactions else None, answer=answer)
        real = self.key == "brigades"
        return SimpleNamespace(
            blankets=[Blanket(each, each if real else "pass") for each in self.blanket_orders],
            schedule=lambda state, side, order: self.schedule(state, side, str(order)),
            skip_to=self.skip_to,
            reactions=[reaction] if self.reactions else [],
            phase=lambda state: reaction,
        )

    def read(self, order: Any) -> Any:
        return order

    def dry_run(self, state: Any, side: Side, order: Any) -> DryRun[Any]:
        forecast = self.foresee(state, side, str(order))
        return DryRun(forecast.state, None, (), forecast.cautions)

    def awaits(self, state: AnyBattle, side: Side) -> bool:
        decision = self.decision(state)
        return decision is not None and side in decision.sides

    def stance(self, state: AnyBattle, piece: Piece) -> Block:
        """The point and facing that `to` and `deploy` take to mean where a unit is now."""
        return piece.block

    def apply(self, state: AnyBattle, side: Side, order: str, dice: Dice) -> Outcome[AnyBattle]:
        commands = self.clauses(state, side, order)
        referee = Referee(state.copy(), dice)
        if _changes_standing(commands):
            self._stand(referee, side, commands)
        else:
            referee.battle.arrows = ()
            self.carry_out(referee, side, commands)
        return referee.outcome()

    def proceed(self, state: AnyBattle, dice: Dice) -> Outcome[AnyBattle] | None:
        referee = Referee(state.copy(), dice)
        return referee.outcome() if not state.result and self.carry_on(referee) else None

    def end(self, state: AnyBattle, result: Result) -> Outcome[AnyBattle]:
        referee = Referee(state.copy(), LooseDice(0))
        referee.end(result)
        return referee.outcome()

    def result(self, state: AnyBattle) -> Result | None:
        return state.result

    def turn(self, state: AnyBattle) -> int:
        return state.turn

    def standing(self, state: AnyBattle, side: Side) -> list[tuple[Option, bool]]:
        if not self.standing_orders:
            return []
        return list(standing_orders.menu(self.standing_orders, cast(_Stands, state).standing, side))

    def scene(self, state: AnyBattle, viewer: Side | None, lens: Lens | None = None) -> Scene:
        whole = self.view(state, viewer)
        if not lens:
            return whole
        if not lens.unit:
            sides = [viewer.enemy] if viewer else list(Side)
            threats = self._threats(state, whole, sides) if lens.threats else ()
            return replace(whole, areas=tuple(threats))

        unit = state.find(lens.unit, viewer)
        placed = [piece for piece in whole.pieces if piece.id == unit.id]
        if not placed and not lens.orders:
            raise Illegal(f"{unit} is not on the table.")
        shaded = [*self._sight(state, unit.id)] if lens.sight and placed else []
        shaded += self._threats(state, whole, [unit.side.enemy]) if lens.threats else []
        ghosts = []
        for number, order in enumerate(lens.orders, 1):
            after = self.view(self._rehearsed(state, unit.side, order).battle, viewer)
            ghosts += lenses.ghosts(whole, after, unit.side, str(number))
        return replace(
            whole,
            ghosts=tuple(ghosts),
            areas=tuple(shaded),
            arrows=() if lens.orders else whole.arrows,
            focus=lenses.focus(whole, [*placed, *(ghost.piece for ghost in ghosts)], self.near),
        )

    def preview(self, state: AnyBattle, side: Side, order: str) -> Preview:
        rehearsal = self._rehearsed(state, side, order)
        before, after = self.view(state, side), self.view(rehearsal.battle, side)
        if after.table != before.table:  # The choice of edge turns the whole map round.
            before = after
        ghosts = lenses.ghosts(before, after, side)
        own = [piece for piece in before.pieces if piece.id == rehearsal.unit]
        scene = replace(before, ghosts=tuple(ghosts), arrows=after.arrows)
        if own:  # A unit that is being deployed is shown on the whole table.
            pieces = [*own, *(ghost.piece for ghost in ghosts)]
            around = lenses.focus(before, pieces, self.near)
            if rehearsal.can_nudge and pieces[-1].faces:
                ahead = pieces[-1].block.advanced(self.near).centre
                around += (state.table.nearest_inside(ahead),)
            paths = (arrow.path for arrow in after.arrows if arrow not in before.arrows)
            around += tuple(state.table.nearest_inside(point) for path in paths for point in path)
            others = [piece for piece in before.pieces if piece.id in rehearsal.also_shows]
            seen = any(piece.id == own[0].id for piece in after.pieces)
            scene = replace(
                scene,
                focus=(*around, *(corner for other in others for corner in other.block.corners)),
                areas=tuple(self._sight(rehearsal.battle, own[0].id)) if seen else (),
            )
        lines = *rehearsal.lines, *(f"⚠ {caution}." for caution in rehearsal.cautions)
        return Preview(rehearsal.unit, lines, scene, rehearsal.can_nudge)

    def nudge(self, state: AnyBattle, side: Side, order: str, nudge: Nudge) -> str:
        piece, stance = self._end_of(state, side, order)
        deploying = isinstance(grammar.parse(order, self.verbs)[0].step, Deploy)
        now = (each for each in self.view(state, side).pieces if each.id == piece.id)
        start = None if deploying else self.stance(state, next(now)).centre
        sideways = self.nudge_step * (1 + deploying)
        goal = nudges.shifted(stance, nudge, self.nudge_step, sideways, start)
        move = f"{'deploy' if deploying else 'to'} {where(goal, piece.faces)}"
        result = f"{piece.id} {with_move(order, self.verbs, move)}"
        if not nudges.noticeable(stance, self._end_of(state, side, result)[1], nudge, start):
            raise Illegal(f"{piece.id} can go no further that way.")
        return result

    def foresee(self, state: AnyBattle, side: Side, order: str) -> Forecast[AnyBattle]:
        order = "pass" if order in self.blanket_orders else order
        rehearsal = self._rehearsed(state, side, order)
        return Forecast(rehearsal.battle, order, tuple(rehearsal.cautions))

    def save(self, state: AnyBattle) -> bytes:
        return _adapter(self.battle_type).dump_json(state)

    def load(self, saved: bytes) -> AnyBattle:
        return cast(AnyBattle, _adapter(self.battle_type).validate_json(saved))

    def clauses(self, state: AnyBattle, side: Side, order: str) -> list[Clause]:
        """The steps of an order, from a side that may give one."""
        if state.result:
            raise OutOfTurn("The battle is over.")
        if not self.awaits(state, side):
            raise OutOfTurn(f"The battle is waiting for {side.enemy.label}.")
        order = str(order)
        commands = list(grammar.parse(order, self.verbs))
        if state.table.measure is Measure.INCHES and re.search(r"[0-9.] ?cm", grammar.tidy(order)):
            raise Malformed(f"{self.title} is measured in inches, and not in centimetres.")
        if commands[0].step == Word("pass") and commands[0].subject:
            raise Malformed(
                "`pass` is for your whole army, and takes no unit. For one, use `hold`."
            )
        return commands

    def _stand(self, referee: Referee[AnyBattle], side: Side, commands: Sequence[Clause]) -> None:
        battle = cast(_Stands, referee.battle)
        for command in commands:
            if not isinstance(command.step, SetStanding):
                raise Malformed("Change a standing order on its own, with no other steps.")
            unit = referee.battle.own_unit(side, [command]).id if command.subject else None
            battle.standing, text = standing_orders.change(
                self.standing_orders, battle.standing, side, unit, command.step
            )
            referee.record(Note(text=text, secret=True))

    def _rehearsed(self, state: AnyBattle, side: Side, order: str) -> Rehearsal[AnyBattle]:
        commands = self.clauses(state, side, order)
        state = state.copy()
        state.arrows = ()
        if not _changes_standing(commands):
            return self.rehearse(state, side, commands)
        referee = Referee(state, LooseDice(0))
        self._stand(referee, side, commands)
        return Rehearsal(state, None, tuple(event.text for event in referee.events))

    def _end_of(self, state: AnyBattle, side: Side, order: str) -> tuple[Piece, Block]:
        rehearsal = self._rehearsed(state, side, order)
        for piece in self.view(rehearsal.battle, side).pieces:
            if piece.id == rehearsal.unit and rehearsal.can_nudge:
                return piece, self.stance(rehearsal.battle, piece)
        raise Illegal("That order has no move to adjust.")

    def _sight(self, state: AnyBattle, unit: str) -> Iterator[Area]:
        return shading.areas(Shade.SIGHT, self.field_of_view(state, unit), state.table)

    def _threats(self, state: AnyBattle, scene: Scene, sides: Sequence[Side]) -> Iterator[Area]:
        reaches = [self.reach(state, piece.id) for piece in scene.pieces if piece.side in sides]
        ground = shapely.union_all([reach for reach in reaches if reach])
        return shading.areas(Shade.THREAT, ground, state.table)


@cache
def _adapter(battle_type: type) -> TypeAdapter[Any]:
    """Kept apart from the ruleset, which has to be sent to other processes."""
    return TypeAdapter(battle_type)


def _changes_standing(commands: Sequence[Clause]) -> bool:
    return any(isinstance(command.step, SetStanding) for command in commands)


MOVES = (Advance, Pivot, Face, GoTo, Deploy)


def where(goal: Block, faces: bool = True) -> str:
    """A place as `to` and `deploy` take it."""
    point = f"{round(goal.centre.x, 2):g},{round(goal.centre.y, 2):g}"
    return f"{point} facing {goal.facing:.0f}" if faces else point


def with_move(order: str, verbs: Sequence[Verb], move: str) -> str:
    """An order's steps, with one move in place of its own, and its other steps where they were."""
    before: list[str] = []
    after: list[str] = []
    steps = before
    for command in grammar.parse(order, verbs):
        match command.step:
            case Shoot(target):
                steps.append(f"shoot {target}")
            case Use(ability, target):
                steps.append(f"use {ability}" + (f" on {target}" if target else ""))
            case Word(word) if word != "hold":
                steps.append(word)
            case step if isinstance(step, MOVES):
                steps = after
    return "; ".join([*before, move, *after])


class Text(str):
    unit: str | None


def text_option(action: Action, unit: str | None, steps: str, *rest: Any, **more: Any) -> Option:
    order: Any = Text(f"{unit} {steps}" if unit else steps)
    order.unit = unit
    return Option(action, order, *rest, **more)
