"""One unit's move: what it costs, and where it must halt (K12, K16, K31 to K33)."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from rules.classic import ground
from rules.classic.battle import Battle, PhaseName
from rules.classic.mechanics import manoeuvres, psychology
from rules.classic.mechanics.formation import Rows
from rules.classic.mechanics.manoeuvres import ABOUT, BACKWARDS, HALF_MOVE, MOST_MANOEUVRES
from rules.classic.unit import Unit
from rules.classic.verbs import Back, Reform, Turn, Wheel
from rules.core.orders.steps import Advance, Pivot, Step
from rules.core.ranked import ranks
from rules.core.ranked.surroundings import TABLE_EDGE
from rules.core.refusals import Illegal
from rules.core.table.geometry import HAIR, Block, Point, furthest
from rules.core.table.terrain import Ground, Terrain, length_within
from rules.core.text.words import count, inches, number

KEEP_OFF = 1
RESERVE_KEEP_OFF = 4
UNNOTICED = 0.05
"""A distance less than this rounds to nothing in a report."""
_SWEEP = 15
"""The ground that a wheel crosses is checked every so many degrees."""


def require_free(battle: Battle, unit: Unit, to: str) -> None:
    """Refuse a unit that can neither move nor charge. `to` names which it wants to do."""
    if unit.fleeing:
        raise Illegal(f"{unit.id} is routing, so it cannot {to}.", "K26")
    if battle.engaged(unit):
        raise Illegal(f"{unit.id} is engaged, so it cannot {to}.", "K12")
    if unit.unformed:
        raise Illegal(f"{unit.id} is unformed, so it cannot {to}.", "K15")
    psychology.require_willing(unit, to)


def begin(battle: Battle, unit: Unit) -> "March":
    """Start a unit's move in this phase, or refuse if it has none."""
    return March(battle, unit, unit.move, gap_to_keep(battle, unit))


def gap_to_keep(battle: Battle, unit: Unit) -> float:
    """Say how far from the enemy a unit must stay in this phase, or refuse if it has no move."""
    require_free(battle, unit, "move")
    if battle.phase is not PhaseName.RESERVES:
        if unit.charged:
            raise Illegal(f"{unit.id} has charged, and that was its move.", "K13")
        return KEEP_OFF
    if unit.shot and (missile := unit.missile) and missile.slow:
        raise Illegal(f"{unit.id} has shot, and {missile.plural} cannot move and shoot.", "K22")
    if unit.id in battle.muddled:
        raise Illegal(f"{unit.id} failed to go backwards, so it has no reserve move.", "K33")
    if ground.in_woods(battle.table, unit.block):
        raise Illegal(f"{unit.id} is in woods, so it has no reserve move.", "K16")
    for other in battle.on_table(unit):
        unsettling = other.fleeing or other.side is not unit.side
        if unsettling and unit.block.within(RESERVE_KEEP_OFF + HAIR, other.block):
            near = f"within {inches(RESERVE_KEEP_OFF)} of {other.id}"
            raise Illegal(f"{unit.id} is {near}, so it has no reserve move.", "K16")
    return RESERVE_KEEP_OFF


class Test(NamedTuple):
    """A manoeuvre that needs a Leadership test, and how the move stands if that is failed."""

    purpose: str
    block: Block
    rows: Rows
    steps: int
    path: tuple[Point, ...]


class March:
    """A move in progress, which counts its cost and changes no unit. Every test is passed."""

    def __init__(
        self, battle: Battle, unit: Unit, allowance: float, keep_off: float = KEEP_OFF
    ) -> None:
        self.unit, self.table, self.move = unit, battle.table, unit.move
        self.block, self.rows, self.left = unit.block, unit.rows, allowance
        self.steps: list[tuple[Step, str]] = []
        """Each step so far is here as it turned out, with the words for a report."""
        self.manoeuvres = 0
        self.tests: list[Test] = []
        self.went_backwards = False
        self.path = [unit.block.centre]
        self.stoppers: list[str] = []
        """These things have cut an advance short."""
        self._around = battle.around(unit)
        self._keep_off = keep_off
        # A unit that starts too close to an enemy may stay as close as it was.
        self._enemies = [
            (enemy, _gap_up_to(keep_off, unit.block, enemy.block) - HAIR / 2)
            for enemy in battle.enemies(unit)
        ]

    def reach(self, keeping: float = 0, backwards: bool = False) -> float:
        """Give the longest advance that can be paid for, with some of the Move kept back."""
        budget = max(self.left - keeping, 0)
        cost = self._costs(budget, backwards)
        return furthest(lambda distance: cost(distance) <= budget + HAIR / 2, budget, budget) or 0

    def room(self, wanted: float, backwards: bool = False) -> tuple[float, str | None]:
        """Say how far an advance would get, and what would stop it."""
        block = self._heading(backwards)
        distance, stopper = self._around.free_run(block, wanted)
        for enemy, gap in self._enemies:
            keeps_off = partial(_keeps_off, block, enemy.block, gap)
            if distance > HAIR and not keeps_off(distance):
                distance, stopper = furthest(keeps_off, distance, distance) or 0, enemy.id
        return distance, stopper

    def advance(self, wanted: float, backwards: bool = False) -> None:
        if backwards and wanted:
            self._go_backwards()
        cost = self._costs(wanted, backwards)
        pace = BACKWARDS if backwards else 1
        rough = " over this ground" if cost(wanted) > pace * wanted + HAIR else ""
        going = "Stepping back" if backwards else "Advancing"
        self._afford(cost(wanted), f"{going} {inches(wanted, self.left)}{rough}")
        distance, stopper = self.room(wanted, backwards)
        self.left = 0 if self.went_backwards else max(self.left - cost(distance), 0)
        self.block = self.block.advanced(-distance if backwards else distance)
        self.path.append(self.block.centre)
        goes, go = ("steps back", "step back") if backwards else ("advances", "advance")
        words = f"{goes} {inches(distance)}" if distance >= UNNOTICED else ""
        if stopper and distance < wanted - UNNOTICED:
            self.stoppers.append(stopper)
            words = f"{words or f'cannot {go}'} (stopped by {stopper})"
        self.steps.append((Back(distance) if backwards else Advance(distance), words))

    def wheel(self, degrees: float, backwards: bool = False) -> None:
        if not round(degrees):
            return
        start, way = self.block, f"{'back ' if backwards else ''}{_angle(degrees)}"
        end, cost = manoeuvres.wheeled(start, degrees, backwards), self.wheel_cost(degrees)
        if any(end.covers(each.shape) and not start.covers(each.shape) for each in self._fences):
            cost += self.move * HALF_MOVE
        cost *= BACKWARDS if backwards else 1
        self._afford(cost, f"Wheeling {way}", "K31")
        # The front rank sweeps the ground, and the others follow where it has been.
        stages = math.ceil(abs(degrees) / _SWEEP)
        for stage in range(1, stages):
            swung = manoeuvres.wheeled(start, degrees * stage / stages, backwards)
            self._require_room(swung.resized(start.width, HAIR), f"Wheeling {way}", "K31")
        self._require_room(end, f"Wheeling {way}", "K31")
        if backwards:
            self._go_backwards()
        else:
            self._manoeuvre()
        spent = self.left if backwards else cost
        self._take(Wheel(degrees, backwards), f"wheels {way}", end, self.rows, spent)
        self.path.append(end.centre)

    def wheel_cost(self, degrees: float) -> float:
        return manoeuvres.arc(self.block, degrees) * (2 if self._in_woods else 1)

    def pivot(self, degrees: float) -> None:
        if not round(degrees) % 360:
            return
        if abs(round(degrees)) == ABOUT:
            self._reshape(
                Pivot(degrees), self.block.pivoted(degrees), self.rows, 0, "turn", "about"
            )
            return
        way, cost = _angle(degrees), manoeuvres.pivot_cost(self.block, degrees, self.move)
        self._reshape(Pivot(degrees), self.block.pivoted(degrees), self.rows, cost, "pivot", way)

    def turn(self, degrees: int) -> None:
        block, rows = manoeuvres.turned(self.unit, self.block, self.rows, degrees)
        way = "about" if degrees == ABOUT else "left" if degrees < 0 else "right"
        wide = f" to stand {rows[0]} wide" if rows[0] != self.rows[0] else ""
        self._reshape(Turn(degrees), block, rows, 0, "turn", way + wide)

    def reform(self, width: int) -> None:
        if (rows := manoeuvres.reformed(self.unit, width)) == self.rows:
            return
        block = self.block.resized(*ranks.footprint(rows, self.unit.profile.base))
        is_free = abs(width - self.rows[0]) <= manoeuvres.FREE_FILES and not self._in_woods
        cost = 0 if is_free else self.move * HALF_MOVE
        self._reshape(Reform(width), block, rows, cost, "form", f"{width} wide")

    def dash(self, goal: Point) -> Block:
        """Turn to a point for nothing, if there is room, and go as far as it can."""
        turned = self.block.at(self.block.centre, self.block.centre.bearing_to(goal))
        if not self._obstacle(turned):
            self.block = turned
        elif abs(self.block.locate(goal)[0]) > self.block.locate(goal)[1]:
            return self.block  # To go straight on would be to go the wrong way.
        self.advance(self.reach())
        return self.block

    def _reshape(
        self, step: Step, block: Block, rows: Rows, cost: float, verb: str, how: str
    ) -> None:
        """Make a manoeuvre on the spot."""
        doing = f"{verb.capitalize()}ing {how}"
        self._afford(cost, doing, "K32")
        self._require_room(block, doing, "K32")
        self._manoeuvre()
        self._take(step, f"{verb}s {how}", block, rows, cost)

    def _take(self, step: Step, words: str, block: Block, rows: Rows, cost: float) -> None:
        self.steps.append((step, words))
        self.block, self.rows, self.left = block, rows, max(self.left - cost, 0)

    def _manoeuvre(self) -> None:
        """Count a manoeuvre. Any but the first needs a test."""
        if self.went_backwards:
            raise self._whole_move()
        if self.manoeuvres == MOST_MANOEUVRES:
            most = count(MOST_MANOEUVRES, "manoeuvre")
            raise Illegal(f"{self.unit.id} may make at most {most} in a move.", "K33")
        if self.manoeuvres and self._in_woods:
            raise Illegal(f"{self.unit.id} is in woods, so it may make only one manoeuvre.", "K33")
        if self.manoeuvres:
            self._test(f"a {'second' if self.manoeuvres == 1 else 'third'} manoeuvre")
        self.manoeuvres += 1

    def _go_backwards(self) -> None:
        if self.manoeuvres or self.block != self.unit.block:
            raise self._whole_move()
        self._test("a move backwards")
        self.manoeuvres, self.went_backwards = MOST_MANOEUVRES, True

    def _whole_move(self) -> Illegal:
        return Illegal(f"If {self.unit.id} goes backwards, that must be its whole move.", "K33")

    def _test(self, purpose: str) -> None:
        if not self.unit.has_leader:
            raise Illegal(f"{self.unit.id} has lost its leader, so it cannot try {purpose}.", "K52")
        self.tests.append(Test(purpose, self.block, self.rows, len(self.steps), tuple(self.path)))

    @property
    def _in_woods(self) -> bool:
        return ground.in_woods(self.table, self.block)

    @property
    def _fences(self) -> list[Terrain]:
        return self.table.pieces(*ground.OBSTACLES)

    def _heading(self, backwards: bool) -> Block:
        return self.block.pivoted(ABOUT) if backwards else self.block

    def _require_room(self, block: Block, step: str, rule: str) -> None:
        if obstacle := self._obstacle(block):
            raise Illegal(f"{step} would put {self.unit.id} {obstacle}.", rule)

    def _obstacle(self, block: Block) -> str | None:
        for enemy, gap in self._enemies:
            if block.within(gap, enemy.block):
                return f"within {inches(self._keep_off)} of {enemy.id}"
        obstruction = self._around.obstruction(block)
        return obstruction and f"over {obstruction}"

    def _costs(self, longest: float, backwards: bool) -> Callable[[float], float]:
        """Make a function that gives the cost of an advance of any length up to this one."""
        block, pace = self._heading(backwards), BACKWARDS if backwards else 1
        woods = self.table.stretches(Ground.FOREST, block.centre, block.advanced(longest).centre)
        fences, strip = [], block.strip_ahead(longest)
        for piece in self._fences:
            if strip.covers(piece.shape) and not block.covers(piece.shape):
                alone = replace(self._around, impassable=[piece], others={})
                distance, met = alone.free_run(block, longest)
                fences += [distance] if met not in (None, TABLE_EDGE) else []

        def cost(distance: float) -> float:
            crossed = sum(distance > fence + HAIR / 2 for fence in fences)
            slowed = distance + length_within(woods, distance)
            return pace * slowed + crossed * self.move * HALF_MOVE

        return cost

    def _afford(self, cost: float, step: str, rule: str = "K12") -> None:
        if self.went_backwards and not self.left and cost:
            raise self._whole_move()
        if cost > self.left + HAIR:
            raise Illegal(
                f"{step} costs {inches(cost, self.left)}; {self.unit.id} has "
                f"{inches(self.left, cost)} of its Move {number(self.move)} left.",
                rule,
            )


def _gap_up_to(most: float, block: Block, other: Block) -> float:
    return block.gap(other) if block.within(most, other) else most


def _keeps_off(block: Block, enemy: Block, gap: float, distance: float) -> bool:
    return not block.strip_ahead(distance).within(gap, enemy)


def _angle(degrees: float) -> str:
    return f"{'left' if degrees < 0 else 'right'} {number(abs(degrees), 0)}°"
