"""One unit's move in the Strategic phase (G28)."""

import math
from collections.abc import Callable

from rules.core.ranked.surroundings import Surroundings
from rules.core.refusals import Illegal
from rules.core.table.geometry import HAIR, Block, Point, furthest, turn_between
from rules.core.table.terrain import Ground, length_within
from rules.core.text.words import inches, number
from rules.regiments.battle import Battle
from rules.regiments.unit import Unit
from rules.regiments.vocabulary import Trait

SPACING = 0.5
"""A move must leave this gap to every other unit."""
PIVOT_SHARE = 4
"""A quarter turn costs Move divided by this."""
FOREST_COST = 2
_UNNOTICED = 0.05
"""Less than this rounds to nothing in a report."""
_SWEEP_STEP = 3
"""A pivot is checked for enemies every this many degrees."""


class Mover:
    """A mover takes a unit through its move step by step, and counts what it spends."""

    def __init__(self, battle: Battle, unit: Unit) -> None:
        self.battle = battle
        self.unit = unit
        self.spent = 0.0
        self.path = [unit.block.centre]
        self.stoppers: list[str] = []
        """These things have cut an advance short."""
        self._others = battle.on_table(unit)
        self._around = battle.among(self._others)
        # A unit that starts too close to another may end as close as it was.
        self._spacing = {
            other.id: unit.block.gap(other.block)
            for other in self._others
            if unit.block.within(SPACING, other.block)
        }

    @property
    def left(self) -> float:
        return max(self.unit.move - self.spent, 0)

    def pivot_cost(self, degrees: float) -> float:
        return self.unit.move / PIVOT_SHARE * abs(degrees) / 90

    def turn_to(self, heading: float) -> float:
        """Give the shorter pivot to a heading. An about-turn goes by way of the battle's middle."""
        block = self.unit.block
        turn = turn_between(block.facing, heading)
        if abs(turn) < 180 - HAIR:
            return turn
        return -180 if block.locate(self._around.middle)[0] < 0 else 180

    def advance_cost(self, distance: float) -> float:
        return self._costs(distance)(distance)

    def reach(self) -> float:
        """Give the longest advance that the Move left will pay for."""
        left = self.left
        cost = self._costs(left)
        return furthest(lambda distance: cost(distance) <= left + HAIR / 2, left, 4) or 0

    def pivot(self, degrees: float) -> str:
        """Pivot, and say in words what was done, as every step does."""
        turn = f"{'left' if degrees < 0 else 'right'} {number(abs(degrees), 0)}°"
        self._afford(self.pivot_cost(degrees), f"Pivoting {turn}")
        if enemy := self._enemy_in_the_way(self.unit.block, degrees):
            raise Illegal(f"{self.unit.id} cannot pivot {turn}: {enemy.id} is in the way.", "G28")
        self.spent += self.pivot_cost(degrees)
        self.unit.block = self.unit.block.pivoted(degrees)
        return f"pivots {turn}" if round(degrees) else ""

    def advance(self, distance: float, last: bool = True) -> str:
        """Advance. Only the `last` step of a move has to end where the unit may stand."""
        cost = self.advance_cost(distance)
        through = " through forest" if cost > distance + HAIR else ""
        self._afford(cost, f"Advancing {inches(distance, self.left)}{through}")
        start = self.unit.block
        free, stopper = self.free_run(start, distance)
        if last or stopper:
            stopper = stopper or self.obstacle(start.advanced(free))
            free = furthest(lambda d: not self.obstacle(start.advanced(d)), free) or 0
        return self._go(free, stopper if free < distance - _UNNOTICED else None)

    def go_to(self, goal: Point, facing: Callable[[Point], float] | None = None) -> list[str]:
        """Head for a point, keeping back enough Move to end with the facing asked for."""
        steps = []
        if self.unit.block.centre.distance_to(goal) > _UNNOTICED:
            turn = self.turn_to(self.unit.block.centre.bearing_to(goal))
            steps.append(self.pivot(self._affordable(turn)))
            start = self.unit.block
            wanted = min(start.centre.distance_to(goal), self.reach())
            if facing is None:
                steps.append(self.advance(wanted))
            else:
                free, stopper = self.free_run(start, wanted)
                steps.append(self._go(self._furthest_facing(free, facing), stopper))
        if facing:
            turn = self.turn_to(facing(self.unit.block.centre))
            steps.append(self.pivot(self._affordable(turn)))
        return steps

    def finish(self) -> None:
        if obstacle := self.obstacle(self.unit.block):
            near = f"within {inches(SPACING)} of" if obstacle in self.battle.units else "over"
            raise Illegal(f"{self.unit.id} cannot end its move {near} {obstacle}.", "G28")

    def obstacle(self, block: Block) -> str | None:
        """Find what keeps the move from ending in a place, if anything does."""
        for other in self._others:
            if block.within(self._spacing.get(other.id, SPACING) - HAIR / 2, other.block):
                return other.id
        return self._around.obstruction(block)

    def free_run(self, block: Block, wanted: float) -> tuple[float, str | None]:
        """Find how far the unit can go from a place before it hits something, and what that is."""
        around = Surroundings(self.battle.table, (), {}) if self.unit.flies else self._around
        return around.free_run(block, wanted)

    def _go(self, distance: float, stopper: str | None) -> str:
        self.spent += self.advance_cost(distance)
        self.unit.block = self.unit.block.advanced(distance)
        self.path.append(self.unit.block.centre)
        self.stoppers += [stopper] if stopper else []
        if distance < _UNNOTICED:
            return f"cannot advance (stopped by {stopper})" if stopper else ""
        return f"advances {inches(distance)}" + (f" (stopped by {stopper})" if stopper else "")

    def _costs(self, longest: float) -> Callable[[float], float]:
        """Work out what an advance of any length up to this one would cost."""
        unit, woods = self.unit, []
        if not (unit.flies or unit.body.has(Trait.WOODCRAFT)):
            end = unit.block.advanced(longest).centre
            woods = self.battle.table.stretches(Ground.FOREST, unit.block.centre, end)
        return lambda distance: distance + (FOREST_COST - 1) * length_within(woods, distance)

    def _furthest_facing(self, limit: float, facing: Callable[[Point], float]) -> float:
        """Give the longest advance after which the unit can still turn as asked."""
        cost, left, per_degree = self._costs(limit), self.left, self.pivot_cost(1)

        def allowed(distance: float) -> bool:
            block = self.unit.block.advanced(distance)
            turn = turn_between(block.facing, facing(block.centre))
            return (
                cost(distance) + per_degree * abs(turn) <= left + HAIR / 2
                and not self.obstacle(block.pivoted(turn))
                and not self._enemy_in_the_way(block, turn)
            )

        return furthest(allowed, limit) or 0

    def _enemy_in_the_way(self, block: Block, degrees: float) -> Unit | None:
        if self.unit.flies:
            return None
        steps = math.ceil(abs(degrees) / _SWEEP_STEP)
        for other in self._others:
            near = block.centre.distance_to(other.block.centre) < block.radius + other.block.radius
            if near and other.side is not self.unit.side:
                sweep = (block.pivoted(degrees * step / steps) for step in range(1, steps + 1))
                if any(turned.overlaps(other.block) for turned in sweep):
                    return other
        return None

    def _affordable(self, degrees: float) -> float:
        cost = self.pivot_cost(degrees)
        return degrees if cost <= self.left + HAIR else degrees * self.left / cost

    def _afford(self, cost: float, step: str) -> None:
        if cost > self.left + HAIR:
            raise Illegal(
                f"{step} costs {inches(cost, self.left)}; {self.unit.id} has "
                f"{inches(self.left, cost)} of its Move {self.unit.move} left.",
                "G28",
            )
