"""One unit's move: what it costs, and where it must halt (K12, K16)."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from rules.classic import ground
from rules.classic.battle import Battle, PhaseName
from rules.classic.mechanics.formation import Rows
from rules.classic.unit import Unit
from rules.core.ranked import ranks
from rules.core.ranked.surroundings import TABLE_EDGE
from rules.core.refusals import Illegal
from rules.core.table.geometry import HAIR, Block, Point, furthest
from rules.core.table.terrain import Ground, length_within
from rules.core.text.words import count, inches, number

KEEP_OFF = 1
RESERVE_KEEP_OFF = 4
MANOEUVRE_SHARE = 0.5
"""A pivot, a new frontage, and each hedge or wall cost this share of the Move."""
UNNOTICED = 0.05
"""A distance less than this rounds to nothing in a report."""


def require_free(battle: Battle, unit: Unit, to: str) -> None:
    """Refuse a unit that can neither move nor charge. `to` names which it wants to do."""
    if unit.fleeing:
        raise Illegal(f"{unit.id} is routing, so it cannot {to}.", "K26")
    if battle.engaged(unit):
        raise Illegal(f"{unit.id} is engaged, so it cannot {to}.", "K12")
    if unit.unformed:
        raise Illegal(f"{unit.id} is unformed, so it cannot {to}.", "K15")


def begin(battle: Battle, unit: Unit) -> "March":
    """Start a unit's move in this phase, or refuse if it has none."""
    require_free(battle, unit, "move")
    if battle.phase is not PhaseName.RESERVES:
        if unit.charged:
            raise Illegal(f"{unit.id} has charged, and that was its move.", "K13")
        return March(battle, unit, unit.move)
    if unit.shot and (missile := unit.missile) and missile.slow:
        raise Illegal(f"{unit.id} has shot, and {missile.plural} cannot move and shoot.", "K22")
    if ground.in_woods(battle.table, unit.block):
        raise Illegal(f"{unit.id} is in woods, so it has no reserve move.", "K16")
    for other in battle.on_table(unit):
        unsettling = other.fleeing or other.side is not unit.side
        if unsettling and unit.block.within(RESERVE_KEEP_OFF + HAIR, other.block):
            near = f"within {inches(RESERVE_KEEP_OFF)} of {other.id}"
            raise Illegal(f"{unit.id} is {near}, so it has no reserve move.", "K16")
    return March(battle, unit, unit.move, RESERVE_KEEP_OFF)


def reformed(unit: Unit, width: int) -> Rows:
    if not 1 <= width <= unit.models:
        raise Illegal(
            f"{unit.id} has {count(unit.models, 'model')}; it cannot be {width} wide.", "K12"
        )
    return tuple(ranks.rows(unit.models, width))


class March:
    """A move in progress, which counts its cost and changes no unit. Each step returns words."""

    def __init__(
        self, battle: Battle, unit: Unit, allowance: float, keep_off: float = KEEP_OFF
    ) -> None:
        self.unit, self.table = unit, battle.table
        self.block, self.rows, self.left = unit.block, unit.rows, allowance
        self.manoeuvred_at: Block | None = None
        """The unit stood here for its one pivot or change of frontage, if it has made it."""
        self.path = [unit.block.centre]
        self.stoppers: list[str] = []
        """These things have cut an advance short."""
        self._around = battle.around(unit)
        self._keep_off = keep_off
        # A unit that starts too close to an enemy may stay as close as it was.
        self._enemies = [
            (enemy, min(unit.block.gap(enemy.block), keep_off) - HAIR / 2)
            for enemy in battle.enemies(unit)
        ]

    @property
    def pivot_cost(self) -> float:
        return self.unit.move * MANOEUVRE_SHARE

    def reach(self, keeping: float = 0) -> float:
        """Give the longest advance that can be paid for, with some of the Move kept back."""
        budget = max(self.left - keeping, 0)
        cost = self._costs(budget)
        return furthest(lambda distance: cost(distance) <= budget + HAIR / 2, budget, budget) or 0

    def room(self, wanted: float) -> tuple[float, str | None]:
        """Say how far an advance would get, and what would stop it."""
        distance, stopper = self._around.free_run(self.block, wanted)
        for enemy, gap in self._enemies:
            keeps_off = partial(self._keeps_off, enemy.block, gap)
            if distance > HAIR and not keeps_off(distance):
                distance, stopper = furthest(keeps_off, distance, distance) or 0, enemy.id
        return distance, stopper

    def advance(self, wanted: float) -> str:
        cost = self._costs(wanted)
        rough = " over this ground" if cost(wanted) > wanted + HAIR else ""
        self._afford(cost(wanted), f"Advancing {inches(wanted, self.left)}{rough}")
        distance, stopper = self.room(wanted)
        self.left = max(self.left - cost(distance), 0)
        self.block = self.block.advanced(distance)
        self.path.append(self.block.centre)
        if stopper and distance < wanted - UNNOTICED:
            self.stoppers.append(stopper)
            went = f"advances {inches(distance)}" if distance >= UNNOTICED else "cannot advance"
            return f"{went} (stopped by {stopper})"
        return f"advances {inches(distance)}" if distance >= UNNOTICED else ""

    def pivot(self, degrees: float) -> str:
        if not round(degrees):
            return ""
        turn = f"{'left' if degrees < 0 else 'right'} {number(abs(degrees), 0)}°"
        self._manoeuvre(self.block.pivoted(degrees), f"Pivoting {turn}")
        return f"pivots {turn}"

    def reform(self, width: int) -> str:
        rows = reformed(self.unit, width)
        if rows == self.rows:
            return ""
        block = self.block.resized(*ranks.footprint(rows, self.unit.profile.base))
        self._manoeuvre(block, f"Forming {width} wide")
        self.rows = rows
        return f"forms {width} wide"

    def dash(self, goal: Point) -> Block:
        """Turn to a point for nothing, if there is room, and go as far as it can."""
        turned = self.block.at(self.block.centre, self.block.centre.bearing_to(goal))
        if not self._obstacle(turned):
            self.block = turned
        elif abs(self.block.locate(goal)[0]) > self.block.locate(goal)[1]:
            return self.block  # To go straight on would be to go the wrong way.
        self.advance(self.reach())
        return self.block

    def _keeps_off(self, enemy: Block, gap: float, distance: float) -> bool:
        return not self.block.strip_ahead(distance).within(gap, enemy)

    def _manoeuvre(self, block: Block, step: str) -> None:
        if self.manoeuvred_at:
            raise Illegal(f"{self.unit.id} may pivot or change frontage once in a move.", "K12")
        self._afford(self.pivot_cost, step)
        if obstacle := self._obstacle(block):
            raise Illegal(f"{step} would put {self.unit.id} {obstacle}.", "K12")
        self.manoeuvred_at, self.block = self.block, block
        self.left = max(self.left - self.pivot_cost, 0)

    def _obstacle(self, block: Block) -> str | None:
        for enemy, gap in self._enemies:
            if block.within(gap, enemy.block):
                return f"within {inches(self._keep_off)} of {enemy.id}"
        obstruction = self._around.obstruction(block)
        return obstruction and f"over {obstruction}"

    def _costs(self, longest: float) -> Callable[[float], float]:
        """Make a function that gives the cost of an advance of any length up to this one."""
        block = self.block
        woods = self.table.stretches(Ground.FOREST, block.centre, block.advanced(longest).centre)
        fences = []
        for piece in self.table.pieces(*ground.OBSTACLES):
            if not block.covers(piece.shape):
                alone = replace(self._around, impassable=[piece], others={})
                distance, met = alone.free_run(block, longest)
                fences += [distance] if met not in (None, TABLE_EDGE) else []

        def cost(distance: float) -> float:
            crossed = sum(distance > fence + HAIR / 2 for fence in fences)
            return distance + length_within(woods, distance) + crossed * self.pivot_cost

        return cost

    def _afford(self, cost: float, step: str) -> None:
        if cost > self.left + HAIR:
            raise Illegal(
                f"{step} costs {inches(cost, self.left)}; {self.unit.id} has "
                f"{inches(self.left, cost)} of its Move {number(self.unit.move)} left.",
                "K12",
            )
