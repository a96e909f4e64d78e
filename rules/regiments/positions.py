"""The keys that a position file of Regiments adds, and the units that they describe."""

from itertools import combinations
from typing import Annotated, Any

from pydantic import Field

from rules.core.game.positions import AnyCase, Position, WrittenUnit
from rules.core.ranked import battle_line
from rules.core.ranked.battle import SLACK
from rules.core.refusals import Malformed
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.table.terrain import Table
from rules.core.text.data_files import Data
from rules.regiments.armies import muster
from rules.regiments.armies.armoury import RegimentsArmoury
from rules.regiments.armies.catalogue import catalogue, pick
from rules.regiments.armies.factions import Entry
from rules.regiments.battle import Battle, PhaseName, Scenario
from rules.regiments.phases.deployment.zones import LARGE_TABLE, SMALL_TABLE
from rules.regiments.profiles import MAX_MODELS, Profile, Sheet, Stats
from rules.regiments.unit import Unit
from rules.regiments.vocabulary import Stat


class _Profile(Data):
    name: str | None = None
    entry: str | None = None
    stats: Stats | None = None
    properties: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()
    cost: int | None = Field(None, ge=0, le=10_000)
    wounds: int = Field(0, ge=0)


class _Unit(_Profile, WrittenUnit):
    faction: str | None = None
    type: str | None = None
    models: int | None = Field(None, ge=0, le=MAX_MODELS)
    starting_models: int | None = Field(None, ge=1, le=MAX_MODELS)
    width: int | None = Field(None, ge=1, le=MAX_MODELS)
    at: Point
    facing: float | None = None
    commander: _Profile | None = None
    fleeing: bool = False
    activated: bool = False
    charged: bool = False
    rounds_fought: int = Field(0, ge=0)


class RegimentsPosition(Position[_Unit]):
    turn: int = Field(2, ge=1)
    phase: Annotated[str | None, AnyCase] = PhaseName.STRATEGIC
    scenario: Annotated[Scenario, AnyCase] = Scenario.PITCHED
    table: tuple[int, int] | None = None

    def open_ground(self) -> Table:
        sizes = [(size.width, size.depth) for size in (SMALL_TABLE, LARGE_TABLE)]
        width, depth = self.table or sizes[0]
        if (width, depth) not in sizes:
            raise Malformed(f"A table is {list(sizes[0])} or {list(sizes[1])}.", "G13")
        markers = tuple(Point(width * quarter / 4, depth / 2) for quarter in (1, 2, 3))
        return Table(name="Open ground", width=width, depth=depth, objectives=markers)

    def battle_fields(self, table: Table) -> dict[str, Any]:
        charging = self.phase == PhaseName.CHARGE
        if charging and self.turn == 1:
            raise Malformed("Turn 1 has no Charge phase.", "G17")
        return {
            "scenario": self.scenario,
            "opener": self.to_act.enemy if charging else self.to_act,
            "holders": (None,) * len(table.objectives),
        }

    def unit(self, written: _Unit, battle: Battle) -> Unit:
        return _unit(written, battle)

    def settle(self, battle: Battle) -> None:
        for first, second in combinations(battle.units.values(), 2):
            battle.engage_if_touching(first, second)


def _unit(written: _Unit, battle: Battle) -> Unit:
    entry = _entry(written.entry, written.faction)
    if written.type or not entry:
        kind = pick(written.type or "Infantry", catalogue().types, "troop type")
    else:
        kind = muster.troop_type(entry)
    models = written.models if written.models is not None else entry.models[0] if entry else 1
    starting = max(written.starting_models or 1, models)
    troops: Profile | None = _profile(written, entry, starting, kind.name)
    commander, leader = None, written.commander
    if leader:
        commander = _profile(leader, _entry(leader.entry, written.faction), 1, "Commander")
    elif entry and entry.is_commander:
        troops, commander, models, starting = None, troops, 0, 0
    elif not models:
        raise Malformed("a unit with no models needs a commander.")

    width = written.width or kind.widths[0]
    sheet = Sheet(type=kind, width=width, models=starting, troops=troops, commander=commander)
    facing = battle_line.forward(Side.of(written.id)) if written.facing is None else written.facing
    unit = Unit.muster(written.id, sheet, written.at, facing, models)
    unit.wounds = written.wounds if models else 0
    unit.commander_wounds = leader.wounds if leader else written.wounds - unit.wounds
    unit.fleeing, unit.activated = written.fleeing, written.activated
    unit.charged, unit.rounds_fought = written.charged, written.rounds_fought

    for fighter in unit.fighters:
        carried = unit.commander_wounds if fighter.is_commander else unit.wounds
        if carried >= fighter.stat(Stat.WOUNDS):
            raise Malformed(f"{carried} wounds carried is not less than its Wounds stat.")
    if obstacle := battle.among().obstruction(unit.block.shrunk(SLACK)):
        raise Malformed(f"at {written.at} it is over {obstacle}.")
    return unit


def _entry(name: str | None, faction: str | None) -> Entry | None:
    if not name:
        return None
    armoury = RegimentsArmoury()
    return armoury.entry(faction, name) if faction else armoury.any_entry(name)


def _profile(written: _Profile, entry: Entry | None, models: int, name: str) -> Profile:
    stats = written.stats or (entry and entry.stats)
    if not stats:
        raise Malformed("give it `stats`, or name an `entry`.")
    cost = entry.cost * models if entry else 0
    return catalogue().profile(
        written.name or (entry.name if entry else name),
        stats,
        (*(entry.properties if entry else ()), *written.properties),
        (*(entry.abilities if entry else ()), *written.abilities),
        cost if written.cost is None else written.cost,
    )
