"""The moves that a player would think of for a unit, in the words that they would use.

Each is found with plain geometry, so it may be illegal. `suggestions` gives it a dry run.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from rules.core.orders.steps import (
    Advance,
    Face,
    GoTo,
    Pivot,
    Step,
)
from rules.core.refusals import if_legal
from rules.core.table.geometry import Block, Edge, Point, furthest, turn_between
from rules.core.text.words import inches
from rules.regiments import victory
from rules.regiments.battle import Battle
from rules.regiments.mechanics import charges, shooting
from rules.regiments.phases.strategic.activation import Activation
from rules.regiments.unit import Unit

_ENEMIES_CONSIDERED = 3
_SAME_PLACE = 1.0
_SAME_FACING = 10
_MARGIN = 0.3
"""This is enough to stay on the right side of a range once an order is rounded."""
_STAND_OFFS = (2, 5, 8, 12)
"""A unit might wait this far from an enemy's side to charge it."""
_SKEWS = (0, -35, 35)
"""These directions from that side are all inside its arc."""


@dataclass(frozen=True)
class Manoeuvre:
    step: Step
    label: str
    target: str | None = None
    achieved: Callable[[Battle, Unit], object] = lambda battle, unit: True
    """This says whether the label is true of the unit once it has moved."""
    point: Point | None = None
    shoots: bool = False
    """The move is made for a shot at its target, which is therefore offered with it."""
    pivot: Pivot | None = None
    """The unit makes this pivot before the step."""

    @property
    def steps(self) -> tuple[Step, ...]:
        return (self.pivot, self.step) if self.pivot else (self.step,)


def alike(one: Block, other: Block) -> bool:
    return (
        one.centre.distance_to(other.centre) < _SAME_PLACE
        and abs(turn_between(one.facing, other.facing)) < _SAME_FACING
    )


def charge_distance(charger: Block, target: Block) -> float:
    """Measure a charge (G21), whether or not the charger can see the target."""
    return charger.middle(Edge.FRONT).distance_to(target.middle(target.arc_of(charger.centre)))


class Ideas:
    def __init__(self, so_far: Activation) -> None:
        self.battle, self.unit, self.mover = so_far.battle, so_far.unit, so_far.mover
        self.block = so_far.unit.block
        self.shooters = so_far.free_shooters
        self.charges_to_come = self.battle.turn < self.battle.turns
        enemies = sorted(
            self.battle.army(self.unit.side.enemy),
            key=lambda enemy: self.block.centre.distance_to(enemy.block.centre),
        )
        self.nearest = enemies[:_ENEMIES_CONSIDERED]
        self.chargers = [
            (enemy, enemy.move)
            for enemy in enemies
            if self.charges_to_come
            and enemy.block.within(enemy.move + self.mover.left, self.block)
            and charges.can_charge(self.battle, enemy)
        ]
        self.threats = self._in_reach(self.block)
        self.ahead = self._room_ahead()

    @property
    def is_blocked(self) -> bool:
        """Say whether the unit has the Move for an advance, but no room for one."""
        return self.ahead < _SAME_PLACE <= self.mover.reach()

    def ranked(self) -> Iterator[Manoeuvre]:
        for enemy in self.threats:
            if self.block.arc_of(enemy.block.centre) is not Edge.FRONT:
                yield self._face(enemy)
        if self.unit.move:
            yield from self._tactics()
        yield from map(self._face, self.nearest[:1])
        if self.unit.move:
            yield from self._plain_moves()
        else:
            yield from map(self._face, self.nearest[1:])

    def _tactics(self) -> Iterator[Manoeuvre]:
        attacks = self.charges_to_come and charges.can_charge(self.battle, self.unit)
        for enemy in self.nearest if attacks else ():
            yield from self._outflank(enemy)
        for marker in self._markers()[:1]:
            yield from self._take_objective(marker)
        for enemy in self.nearest if self.shooters else ():
            yield from self._step_into_range(enemy)
        yield from self._stop_short()
        for enemy in self.nearest[:1] if attacks else ():
            yield from self._line_up(enemy)
        yield self._advance(self.ahead)
        if self.threats:
            yield from self._fall_back()

    def _plain_moves(self) -> Iterator[Manoeuvre]:
        for marker in self._markers()[:1]:
            label = f"Head for the objective at {marker}"
            yield Manoeuvre(
                GoTo(marker.rounded(1)), label, achieved=self._nearer(marker), point=marker
            )
        for enemy in self.nearest[:1]:
            closer = self._nearer(enemy.block.centre)
            yield Manoeuvre(GoTo(enemy.id), f"Head for {enemy}", enemy.id, closer)
        yield self._advance(self.ahead // 2)

    def _face(self, enemy: Unit) -> Manoeuvre:
        return Manoeuvre(Face(enemy.id), f"Face {enemy}", enemy.id)

    def _advance(self, distance: float) -> Manoeuvre:
        end = self.block.advanced(distance).centre
        return Manoeuvre(
            Advance(round(distance, 1)),
            f"Advance {inches(distance)}",
            achieved=lambda _, unit: unit.block.centre.distance_to(end) < _MARGIN,
        )

    def _outflank(self, enemy: Unit) -> Iterator[Manoeuvre]:
        taken = {contact.edge for contact in self.battle.contacts_of(enemy)}
        apart = self.block.centre.distance_to(enemy.block.centre)
        if enemy.fleeing or apart > self.mover.left + self.unit.move + enemy.block.radius:
            return
        spots = [
            (enemy.block.middle(edge).step(enemy.block.outward(edge) + skew, away), edge)
            for edge in (Edge.LEFT, Edge.RIGHT, Edge.REAR)
            for away in (self.block.depth / 2 + gap for gap in _STAND_OFFS if gap < self.unit.move)
            for skew in _SKEWS
        ]
        if (here := enemy.block.arc_of(self.block.centre)) is not Edge.FRONT:
            spots.append((self.block.centre, here))
        costs = [(self._cost(at, enemy), at, edge) for at, edge in spots if edge not in taken]
        if costs and (cheapest := min(costs))[0] <= self.mover.left:
            _, spot, edge = cheapest
            label = f"Line up on {enemy.id}'s {'flank' if edge.is_flank else 'rear'}"
            yield from self._to(spot, enemy, label, _could_charge(enemy, edge))

    def _line_up(self, enemy: Unit) -> Iterator[Manoeuvre]:
        short_by = charge_distance(self.block, enemy.block) - self.unit.move
        spot = self._toward(enemy.block.centre, short_by + _SAME_PLACE)
        if short_by > 0 and self._cost(spot, enemy) <= self.mover.left:
            yield from self._to(spot, enemy, f"Line up a charge on {enemy}", _could_charge(enemy))

    def _step_into_range(self, enemy: Unit) -> Iterator[Manoeuvre]:
        weapon = self.shooters[0].profile.weapon
        assert weapon
        gap = self.block.gap(enemy.block)
        halved = gap <= weapon.range and weapon.range >= shooting.SHORTEST_LONG_RANGE_WEAPON
        wanted = weapon.range / 2 if halved and not weapon.hits else weapon.range
        spot = self._toward(enemy.block.centre, gap - wanted + _SAME_PLACE)

        def has_a_shot(battle: Battle, unit: Unit) -> object:
            near_enough = unit.block.within(wanted, enemy.block)
            return near_enough and shooting.shots(battle, unit.shooters, enemy)

        if gap > wanted and self._cost(spot, enemy) <= self.mover.left:
            label = f"Step into {'short range' if halved else 'range'} of {enemy}"
            for move in self._to(spot, enemy, label, has_a_shot):
                yield replace(move, shoots=True)

    def _stop_short(self) -> Iterator[Manoeuvre]:
        if self.threats or not self._in_reach(self.block.advanced(self.ahead)):
            return
        limit = furthest(lambda d: not self._in_reach(self.block.advanced(d)), self.ahead, 2) or 0
        distance = round_down(limit - _MARGIN)
        for enemy in self._in_reach(self.block.advanced(limit + _MARGIN))[:1]:
            yield Manoeuvre(
                Advance(round(distance, 1)),
                f"Stop just out of charge reach of {enemy}",
                enemy.id,
                lambda _, unit: not self._in_reach(unit.block),
            )

    def _fall_back(self) -> Iterator[Manoeuvre]:
        enemy = self.threats[0].block.centre
        away = self.block.centre.step(enemy.bearing_to(self.block.centre), self.mover.left)
        goal = self.battle.table.nearest_inside(away)
        further = self.block.centre.distance_to(enemy) + _SAME_PLACE
        yield Manoeuvre(
            GoTo(goal.rounded(1)),
            f"Fall back from {self.threats[0]}",
            self.threats[0].id,
            achieved=lambda _, unit: unit.block.centre.distance_to(enemy) >= further,
        )

    def _take_objective(self, marker: Point) -> Iterator[Manoeuvre]:
        short_by = self.block.centre.distance_to(marker) - victory.OBJECTIVE_RADIUS
        if short_by <= self.mover.left + self.block.radius:
            enemies = self.battle.army(self.unit.side.enemy)
            contested = any(victory.touches(enemy, marker) for enemy in enemies)
            yield Manoeuvre(
                GoTo(self._toward(marker, short_by).rounded(1)),
                f"{'Contest' if contested else 'Take'} the objective at {marker}",
                achieved=lambda _, unit: victory.touches(unit, marker),
                point=marker,
            )

    def _markers(self) -> list[Point]:
        """List the objectives that the unit could win for its side, nearest first."""
        held = zip(self.battle.objectives, self.battle.holders, strict=False)
        wanted = [marker for marker, holder in held if holder is not self.unit.side]
        return [] if self.unit.flies else sorted(wanted, key=self.block.centre.distance_to)

    def _to(
        self, spot: Point, enemy: Unit, label: str, achieved: Callable[[Battle, Unit], object]
    ) -> Iterator[Manoeuvre]:
        if spot == self.block.centre:
            yield Manoeuvre(Face(enemy.id), label, enemy.id, achieved)
        elif self.battle.table.margin(spot) > 0:
            yield Manoeuvre(GoTo(spot.rounded(1), enemy.id), label, enemy.id, achieved)

    def _toward(self, point: Point, distance: float) -> Point:
        return self.block.centre.step(self.block.centre.bearing_to(point), max(distance, 0))

    def _nearer(self, point: Point) -> Callable[[Battle, Unit], bool]:
        wanted = self.block.centre.distance_to(point) - _SAME_PLACE
        return lambda _, unit: unit.block.centre.distance_to(point) <= wanted

    def _cost(self, spot: Point, enemy: Unit) -> float:
        """Give the Move that it takes, on open ground, to go to a spot and face an enemy."""
        distance = self.block.centre.distance_to(spot)
        heading = self.block.centre.bearing_to(spot) if distance else self.block.facing
        first = turn_between(self.block.facing, heading)
        second = turn_between(heading, spot.bearing_to(enemy.block.centre))
        return distance + self.mover.pivot_cost(abs(first) + abs(second))

    def _in_reach(self, block: Block) -> list[Unit]:
        """List the enemies that are near enough to charge the unit in a place."""
        return [e for e, move in self.chargers if charge_distance(e.block, block) <= move]

    def _room_ahead(self) -> float:
        """Work out how far an advance would really go."""
        free, _ = self.mover.free_run(self.block, self.mover.reach())
        clear = furthest(lambda d: not self.mover.obstacle(self.block.advanced(d)), free, 1)
        return round_down(clear or 0)


def _could_charge(enemy: Unit, edge: Edge | None = None) -> Callable[[Battle, Unit], bool]:
    def check(battle: Battle, unit: Unit) -> bool:
        charge = if_legal(charges.measure, battle, unit, enemy)
        return charge is not None and edge in (None, charge.edge)

    return check


def round_down(distance: float) -> float:
    return max(math.floor(distance * 10 + 0.01) / 10, 0)
