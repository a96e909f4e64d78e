"""Secret deployment (G13, G14)."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.core.events import Declared, Moved, Roll
from rules.core.geometry import HAIR, Block, Point
from rules.core.refusals import Illegal
from rules.core.scene import Emblem
from rules.core.sides import Side
from rules.core.terrain import Table
from rules.core.words import listing, number
from rules.regiments import ground
from rules.regiments.battle import Battle, Referee
from rules.regiments.effects import Trait
from rules.regiments.unit import Unit


@dataclass(frozen=True)
class TableSize:
    width: int
    depth: int
    strip: float
    ambush_strip: float


SMALL_TABLE = TableSize(60, 40, strip=7.5, ambush_strip=17.5)
LARGE_TABLE = TableSize(72, 48, strip=11.5, ambush_strip=21.5)
MOST_POINTS_ON_SMALL_TABLE = 1000

_GAPS = (2.0, 1.0, 0.05)
"""The room that `auto deploy` leaves between units: the first with which the army fits."""
_SEARCH_STEP = 0.5


def size_of(table: Table) -> TableSize:
    return LARGE_TABLE if table.depth >= LARGE_TABLE.depth else SMALL_TABLE


def require_table(table: Table, points: int) -> None:
    if points > MOST_POINTS_ON_SMALL_TABLE and size_of(table) is not LARGE_TABLE:
        raise Illegal(
            f"A {points}-point army needs a {LARGE_TABLE.width} by {LARGE_TABLE.depth} table; "
            f"{table.name} is {number(table.width)} by {number(table.depth)}.",
            "G13",
        )


def forward(side: Side) -> int:
    return 0 if side is Side.RED else 180


def zone(table: Table, side: Side, ambush: bool = False) -> Block:
    depth = size_of(table).ambush_strip if ambush else size_of(table).strip
    y = depth / 2 if side is Side.RED else table.depth - depth / 2
    return Block(Point(table.width / 2, y), forward(side), table.width, depth)


def ambushes(unit: Unit) -> bool:
    return any(fighter.has(Trait.AMBUSH) for fighter in unit.fighters)


def deploy(referee: Referee, unit: Unit, at: Point, facing: float | None) -> None:
    battle = referee.battle
    block = unit.block.at(at, forward(unit.side) if facing is None else facing)
    strip = zone(battle.table, unit.side, ambushes(unit))
    if not all(abs(strip.locate(corner)[1]) <= strip.depth / 2 + HAIR for corner in block.corners):
        raise Illegal(
            f"At {at}, {unit.id} would cover y = {_span(block)}; it must be wholly within "
            f"y = {_span(strip)}.",
            "G14",
        )
    if obstacle := ground.obstruction(battle.table, block, _placed(battle, unit)):
        raise Illegal(f"At {at}, {unit.id} would be over {obstacle}.", "G14")
    _place(referee, unit, block)


def auto_deploy(referee: Referee, side: Side) -> None:
    """Place the units that are not placed yet or, if all are, lay out the whole army afresh."""
    battle = referee.battle
    units = [unit for unit in battle.army(side) if not unit.deployed] or battle.army(side)
    fixed = [unit for unit in battle.army(side) if unit not in units]
    layout = lay_out(battle.table, units, fixed)
    for unit in units:
        _place(referee, unit, layout[unit.id])


def lay_out(table: Table, units: list[Unit], fixed: list[Unit]) -> dict[str, Block]:
    """A battle line: foot in the centre, then shooters, and the fastest on the wings."""
    for gap in _GAPS:
        taken = [unit.block for unit in fixed]
        layout = {}
        for unit in sorted(units, key=_distance_from_centre):
            place = next(_clear_places(table, unit, taken, gap), None)
            if not place:
                break
            layout[unit.id] = place
            taken.append(place)
        else:
            return layout
    raise Illegal(
        f"There is no room for {unit.name} in the deployment zone on {table.name}.", "G13"
    )


def ready(referee: Referee, side: Side) -> None:
    battle = referee.battle
    if waiting := [unit.id for unit in battle.army(side) if not unit.deployed]:
        raise Illegal(f"Place {listing(waiting)} first, or use `auto deploy`.", "G14")
    battle.finished += (side,)
    referee.record(Declared(action="ready", text=f"{side.label} has deployed."))


def roll_off(referee: Referee) -> Side:
    referee.note("The armies are revealed, and roll off to act first.")
    while True:
        red, blue = referee.dice.roll(), referee.dice.roll()
        winner = Side.RED if red > blue else Side.BLUE
        referee.record(
            Roll(
                unit="",
                purpose="roll-off",
                basis="Red, Blue",
                dice=(red, blue),
                result=red - blue,
                text="a tie" if red == blue else f"{winner.label} acts first",
            )
        )
        if red != blue:
            return winner


def _place(referee: Referee, unit: Unit, block: Block) -> None:
    unit.block, unit.deployed = block, True
    text = f"{unit} deploys at {block.centre}, facing {number(block.facing, 0)}°."
    referee.record(
        Moved(
            unit=unit.id, how="deploy", to=block.centre, facing=block.facing, text=text, secret=True
        )
    )


def _placed(battle: Battle, unit: Unit) -> list[Unit]:
    """Its friends only: the zones do not meet, and a refusal must give nothing away."""
    return [other for other in battle.on_table(unit) if other.side is unit.side]


def _span(block: Block) -> str:
    heights = [corner.y for corner in block.corners]
    return f"{number(min(heights), 2)} to {number(max(heights), 2)}"


def _distance_from_centre(unit: Unit) -> tuple[bool, bool, bool]:
    fast = unit.move >= 14 or unit.sheet.type.emblem is Emblem.BEASTS
    return fast, bool(unit.body.profile.weapon), not unit.has_commander


def _clear_places(table: Table, unit: Unit, taken: list[Block], gap: float) -> Iterator[Block]:
    """Along the front of the zone from the middle outward, then further and further back."""
    strip = zone(table, unit.side)
    if unit.block.depth > strip.depth:
        strip = zone(table, unit.side, ambushes(unit))
    front = (strip.depth - unit.block.depth) / 2
    columns = int((table.width - unit.block.width) / 2 / _SEARCH_STEP)
    rows = int(2 * front / _SEARCH_STEP) + 1 if front >= 0 else 0
    for row in range(rows):
        for column in sorted(range(-columns, columns + 1), key=abs):
            centre = strip.point(column * _SEARCH_STEP, front - row * _SEARCH_STEP)
            block = unit.block.at(Point(round(centre.x, 6), round(centre.y, 6)), strip.facing)
            crowded = any(block.within(gap, other) for other in taken)
            if not crowded and not ground.obstruction(table, block, ()):
                yield block
