"""The roll-off, the choice of edge, and deploying one army after the other (K10)."""

from collections.abc import Iterator, Sequence

from rules.classic.battle import Battle, PhaseName, Referee
from rules.classic.unit import Unit
from rules.core.chance.events import Declared
from rules.core.chance.roll_off import roll_off
from rules.core.ranked import battle_line
from rules.core.ranked.battle import put
from rules.core.ranked.battle_line import BESIDE_CENTRE, CENTRE, RESERVE, WINGS, Post
from rules.core.refusals import Illegal, if_legal
from rules.core.sides import Side
from rules.core.table import maps
from rules.core.table.geometry import Block, Point
from rules.core.table.terrain import Table
from rules.core.text.words import listing, number

TABLE_WIDTH, TABLE_DEPTH = 48, 36
ZONE_DEPTH = 8
FAST = 6
"""A unit with this Move belongs on a wing."""


def zone(table: Table, side: Side) -> Block:
    return battle_line.zone(table, side, ZONE_DEPTH)


def roll_for_first(referee: Referee) -> None:
    battle = referee.battle
    rolls, winner = roll_off(referee.dice, "picks an edge, deploys first and moves first")
    referee.record(Declared(action="roll-off", text="The armies roll off."), *rolls)
    battle.first = battle.to_act = winner
    battle.phase = PhaseName.DEPLOYMENT


def may_swap(battle: Battle) -> bool:
    return battle.to_act is battle.first and not battle.on_table()


def swap_edges(referee: Referee) -> None:
    battle = referee.battle
    if not may_swap(battle):
        raise Illegal("The roll-off's winner picks an edge, before any unit is placed.", "K10")
    battle.table = maps.turned(battle.table)
    text = f"{battle.to_act.label} takes the other edge, and the table is turned round."
    referee.record(Declared(action="swap edges", text=text))


def deploy(referee: Referee, unit: Unit, at: Point, facing: float | None) -> None:
    strip = zone(referee.battle.table, unit.side)
    block = unit.block.at(at, strip.facing if facing is None else facing)
    battle_line.require_place(referee.battle.around(unit), strip, unit.id, block, "K10")
    _place(referee, unit, block)


def auto_deploy(referee: Referee, side: Side) -> None:
    """Place the units that are left. If none is, or they have no room, lay out all afresh."""
    battle = referee.battle
    units = [unit for unit in battle.army(side) if not unit.deployed]
    if not (layout := if_legal(lay_out, battle, units)):
        units = battle.army(side)
        layout = lay_out(battle, units)
    for unit in units:
        _place(referee, unit, layout[unit.id])


def lay_out(battle: Battle, units: Sequence[Unit]) -> dict[str, Block]:
    """Foot in the centre, then shooters, and the fastest on the wings."""
    ordered = sorted(units, key=lambda unit: (unit.move >= FAST, bool(unit.profile.missile)))
    blocks = {unit.id: unit.block for unit in ordered}
    layout = battle_line.lay_out(
        battle.around(*units), blocks, lambda id: zone(battle.table, Side.of(id))
    )
    if left_out := [unit.name for unit in ordered if unit.id not in layout]:
        text = f"There is no room for {left_out[0]} in the deployment zone on {battle.table.name}."
        raise Illegal(text, "K10")
    return layout


def ready(referee: Referee, side: Side) -> None:
    if waiting := [unit.id for unit in referee.battle.army(side) if not unit.deployed]:
        raise Illegal(f"Place {listing(waiting)} first, or use `auto deploy`.", "K10")
    referee.record(Declared(action="ready", text=f"{side.label} has deployed."))
    referee.battle.resting = True


def suggest(battle: Battle, unit: Unit) -> Iterator[tuple[str, Block]]:
    """Distinct places with their labels, the best for this kind of unit first."""
    posts = (CENTRE, *BESIDE_CENTRE, *WINGS)
    if unit.move >= FAST or unit.profile.missile:
        posts = posts[::-1]
    return battle_line.suggest((*posts, RESERVE), lambda post: places(battle, unit, post))


def places(battle: Battle, unit: Unit, post: Post) -> Iterator[Block]:
    return post.places(battle.around(unit), zone(battle.table, unit.side), unit.block)


def _place(referee: Referee, unit: Unit, block: Block) -> None:
    unit.deployed = True
    text = f"{unit} deploys at {block.centre}, facing {number(block.facing, 0)}°."
    referee.record(put(unit, block, "deploy", text))
