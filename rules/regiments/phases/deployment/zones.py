"""The table's size, its deployment zones, and a battle line laid out in one (G13, G14)."""

from dataclasses import dataclass

from rules.core.ranked import battle_line
from rules.core.ranked.surroundings import Surroundings
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.table.geometry import Block
from rules.core.table.scene import Emblem
from rules.core.table.terrain import Table
from rules.core.text.words import number
from rules.regiments.battle import Battle
from rules.regiments.unit import Unit
from rules.regiments.vocabulary import Trait


@dataclass(frozen=True)
class TableSize:
    width: int
    depth: int
    strip: float
    ambush_strip: float


SMALL_TABLE = TableSize(60, 40, strip=7.5, ambush_strip=17.5)
LARGE_TABLE = TableSize(72, 48, strip=11.5, ambush_strip=21.5)
MOST_POINTS_ON_SMALL_TABLE = 1000


def size_of(table: Table) -> TableSize:
    return LARGE_TABLE if table.depth >= LARGE_TABLE.depth else SMALL_TABLE


def require_table(table: Table, points: int) -> None:
    if points > MOST_POINTS_ON_SMALL_TABLE and size_of(table) is not LARGE_TABLE:
        raise Illegal(
            f"A {points}-point army needs a {LARGE_TABLE.width} by {LARGE_TABLE.depth} table; "
            f"{table.name} is {number(table.width)} by {number(table.depth)}.",
            "G13",
        )


def zone(table: Table, side: Side, ambush: bool = False) -> Block:
    depth = size_of(table).ambush_strip if ambush else size_of(table).strip
    return battle_line.zone(table, side, depth)


def ambushes(unit: Unit) -> bool:
    return any(fighter.has(Trait.AMBUSH) for fighter in unit.fighters)


def lay_out(table: Table, units: list[Unit], fixed: list[Unit]) -> dict[str, Block]:
    """Lay out a battle line: foot in the centre, then shooters, and the fastest on the wings."""
    ordered = {unit.id: unit for unit in sorted(units, key=_distance_from_centre)}
    blocks = {id: unit.block for id, unit in ordered.items()}
    around = Battle(table, {}, {}).among(fixed)
    layout = battle_line.lay_out(around, blocks, lambda id: _zone_that_fits(table, ordered[id]))
    if left_out := [unit.name for id, unit in ordered.items() if id not in layout]:
        text = f"There is no room for {left_out[0]} in the deployment zone on {table.name}."
        raise Illegal(text, "G13")
    return layout


def among_friends(battle: Battle, unit: Unit) -> Surroundings:
    """Give a unit's friends only. The zones do not meet, and a refusal must give nothing away."""
    friends = [other for other in battle.on_table(unit) if other.side is unit.side]
    return battle.among(friends)


def _distance_from_centre(unit: Unit) -> tuple[bool, bool, bool]:
    fast = unit.move >= 14 or unit.sheet.type.emblem is Emblem.BEASTS
    return fast, bool(unit.body.profile.weapon), not unit.has_commander


def _zone_that_fits(table: Table, unit: Unit) -> Block:
    too_deep = unit.block.depth > zone(table, unit.side).depth
    return zone(table, unit.side, too_deep and ambushes(unit))
