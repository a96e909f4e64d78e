"""The moves that a player would think of for a unit, in the words that they would use."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.classic import victory
from rules.classic.battle import Battle
from rules.classic.mechanics import charges, manoeuvres
from rules.classic.mechanics.formation import RANK_FRONTAGE, rank_bonus
from rules.classic.mechanics.move_order import STRAIGHT_ENOUGH, Move, round_down
from rules.classic.phases.turn_phase import LONGEST_LABEL
from rules.classic.unit import Unit
from rules.classic.verbs import Back, Reform, Turn, Wheel
from rules.core.game.answers import Action, Option
from rules.core.orders.order import Order
from rules.core.orders.steps import Advance, Face, GoTo, Step
from rules.core.ranked import ranks
from rules.core.refusals import if_legal
from rules.core.table import sight
from rules.core.table.geometry import Block, Edge, Point, furthest, turn_between
from rules.core.text.words import clip, inches, listing, percent

_ENEMIES_CONSIDERED = 3
_SAME_PLACE, _SAME_FACING = 1, 15
_MARGIN = 0.2
"""This margin keeps a unit on the right side of a range once its order is rounded."""
_WHEEL = 20
_FIRING_LINE = 10


def options(battle: Battle, unit: Unit) -> Iterator[Option]:
    """List legal moves that end in distinct places, the likeliest first."""
    ends = [unit.block]
    for steps, label, target, point in _Ideas(battle, unit).all():
        move = if_legal(Move, battle, unit, steps)
        if move and not any(_alike(move.march.block, end) for end in ends):
            ends.append(move.march.block)
            if move.march.tests:
                label += f", if it passes a test: {percent(manoeuvres.drill(unit).chance)}"
            label = clip(label + _gain(battle, unit, move.march.block), LONGEST_LABEL)
            yield Option(Action.MOVE, Order.to(unit.id, *steps), label, target, point=point)


class Idea(NamedTuple):
    steps: list[Step]
    label: str
    target: str | None = None
    point: Point | None = None


class _Ideas:
    def __init__(self, battle: Battle, unit: Unit) -> None:
        self.battle, self.unit, self.block = battle, unit, unit.block
        march = Move(battle, unit).march
        self.ahead = round_down(march.room(march.reach())[0])
        self.march = march
        self.enemies = sorted(battle.enemies(unit), key=lambda enemy: self.block.gap(enemy.block))
        self.threats = charges.threats(battle, unit)
        self.markers = sorted(battle.table.objectives, key=self.block.centre.distance_to)

    def all(self) -> Iterator[Idea]:
        nearest = self.enemies[:_ENEMIES_CONSIDERED]
        for charge in self.threats:
            if not sight.in_front(self.block, self.battle.units[charge.charger].block):
                yield self._face(self.battle.units[charge.charger])
        yield from self._stop_short()
        yield self._advance(self.ahead)
        for marker in self.markers[:1]:
            yield from self._to_marker(marker)
        for enemy in nearest:
            yield Idea([GoTo(enemy.id)], f"Head for {enemy}", enemy.id)
            yield self._face(enemy)
            yield from self._advance_and_face(enemy)
            if enemy is nearest[0]:
                yield from self._ways_back()
                yield from self._reforms()
        yield self._advance(round_down(self.ahead / 2))
        for marker in self.markers[1:]:
            yield from self._to_marker(marker)
        yield from self._wheels()

    def _wheels(self) -> Iterator[Idea]:
        degrees = min(_WHEEL, manoeuvres.widest_wheel(self.block, self.march.left))
        for way, turn in ("left", -degrees), ("right", degrees):
            yield self._and_advance(Wheel(turn), f"Wheel {way} {degrees}°")

    def _and_advance(self, step: Step, label: str) -> Idea:
        """Offer a manoeuvre, and then an advance with whatever is left of the Move."""
        march = move.march if (move := if_legal(Move, self.battle, self.unit, [step])) else None
        if not march or (distance := round_down(march.room(march.reach())[0])) < _SAME_PLACE / 2:
            return Idea([step], label)
        return Idea([step, Advance(distance)], f"{label}, and advance {inches(distance)}")

    def _advance(self, distance: float) -> Idea:
        return Idea([Advance(distance)], f"Advance {inches(distance)}")

    def _face(self, enemy: Unit) -> Idea:
        return Idea([Face(enemy.id)], f"Face {enemy}", enemy.id)

    def _advance_and_face(self, enemy: Unit) -> Iterator[Idea]:
        ends = self.block, self.block.advanced(self.ahead)
        turns = [turn_between(b.facing, b.centre.bearing_to(enemy.block.centre)) for b in ends]
        kept = max(manoeuvres.pivot_cost(self.block, turn, self.unit.move) for turn in turns)
        if abs(turns[1]) > STRAIGHT_ENOUGH:
            steps, label, *_ = self._advance(round_down(min(self.march.reach(kept), self.ahead)))
            yield Idea([*steps, Face(enemy.id)], f"{label}, then face {enemy}", enemy.id)

    def _ways_back(self) -> Iterator[Idea]:
        """Offer to leave the reach of every enemy that could charge the unit's front."""
        if not self.threats or any(charge.edge is not Edge.FRONT for charge in self.threats):
            return
        spare = max(self.battle.units[each.charger].reach - each.cost for each in self.threats)
        distance = round_down(spare + _MARGIN)
        move, who = self.march.left, listing(charge.charger for charge in self.threats)
        if distance <= move / manoeuvres.BACKWARDS:
            yield Idea([Back(distance)], f"Back {inches(distance)}, out of reach of {who}")
        elif distance <= move:
            steps = [Turn(manoeuvres.ABOUT), Advance(round_down(move))]
            yield Idea(steps, f"Turn about and advance {inches(move)}, out of reach of {who}")

    def _to_marker(self, marker: Point) -> Iterator[Idea]:
        if victory.short_of(self.block, marker) <= 0:
            return
        if victory.short_of(self.block.advanced(self.ahead), marker) <= 0:
            outside = furthest(
                lambda d: victory.short_of(self.block.advanced(d), marker) > 0, self.ahead, 1
            )
            distance = min(round_down((outside or 0) + _MARGIN), self.ahead)
            yield self._advance(distance)._replace(point=marker)
        else:
            yield Idea(
                [GoTo(marker.rounded())], f"Head for the objective at {marker}", point=marker
            )

    def _stop_short(self) -> Iterator[Idea]:
        def in_reach(distance: float) -> list[Unit]:
            block = self.block.advanced(distance)
            return [enemy for enemy in able if block.within(enemy.reach + _MARGIN, enemy.block)]

        able = [
            enemy
            for enemy in self.enemies
            if not (enemy.fleeing or enemy.unformed or self.battle.engaged(enemy))
        ]
        if in_reach(self.ahead) and not in_reach(0):
            limit = furthest(lambda distance: not in_reach(distance), self.ahead, self.ahead) or 0
            enemy = (in_reach(limit + _MARGIN) or in_reach(self.ahead))[0]
            steps, label, *_ = self._advance(round_down(limit))
            yield Idea(steps, f"{label}, just out of {enemy.id}'s reach", enemy.id)

    def _reforms(self) -> Iterator[Idea]:
        unit, width = self.unit, self.unit.rows[0]
        shoots = unit.missile and unit.missile.range > unit.reach
        if shoots and width < (wide := min(unit.models, _FIRING_LINE)):
            yield Idea([Reform(wide)], f"Form {wide} wide, so that more can shoot")
        narrow = tuple(ranks.rows(unit.models, RANK_FRONTAGE))
        if rank_bonus(narrow, RANK_FRONTAGE) > rank_bonus(unit.rows, width):
            label = f"Form {RANK_FRONTAGE} wide for more ranks"
            yield self._and_advance(Reform(RANK_FRONTAGE), label)


def _gain(battle: Battle, unit: Unit, end: Block) -> str:
    for marker in battle.table.objectives:
        if victory.short_of(end, marker) <= 0 < victory.short_of(unit.block, marker):
            return ": reaches an objective"
    return ""


def _alike(one: Block, other: Block) -> bool:
    near = one.centre.distance_to(other.centre) < _SAME_PLACE and one.width == other.width
    return near and abs(turn_between(one.facing, other.facing)) < _SAME_FACING
