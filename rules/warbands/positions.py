"""Sets up the battle that a position file describes."""

from collections.abc import Mapping
from itertools import combinations
from typing import Any

from pydantic import Field

from rules.core.armies.catalogue import by_name
from rules.core.armies.importers import pack_files
from rules.core.loose import space
from rules.core.loose.cluster import Cluster
from rules.core.loose.space import Room
from rules.core.refusals import Malformed, Refusal
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.table.terrain import Table, Terrain
from rules.core.text import spelling
from rules.core.text.data_files import Data
from rules.warbands import ground
from rules.warbands.armies.armoury import WarbandsArmoury
from rules.warbands.battle import CHESTS, ROUNDS, TURN, Battle, Deed, PhaseName, Quest
from rules.warbands.profiles import Sheet, Stats, Type, Weapon
from rules.warbands.unit import Unit

OBJECTIVES = (Point(12, 18), Point(24, 18), Point(36, 18))
_FLAGS = ("general", "chest", "warded", "moved", "charged")


class _Unit(Data):
    id: str = Field(pattern=r"^[RBrb][1-9][0-9]?$")
    entry: str | None = None
    name: str | None = Field(None, max_length=40)
    types: tuple[Type, ...] | None = Field(None, alias="type", min_length=1, max_length=2)
    stats: Stats | None = None
    melee: Weapon | None = None
    ranged: Weapon | None = None
    bird: bool | None = None
    wizard: bool | None = None
    fearless: bool | None = None
    cost: int | None = Field(None, ge=0, le=10_000)
    models: int | None = Field(None, ge=1, le=20)
    starting_models: int = Field(1, ge=1, le=20)
    at: Point | None = None
    bases: tuple[Point, ...] = Field((), max_length=20)
    damage: int = Field(0, ge=0)
    lost: int = Field(0, ge=0, le=20)
    general: bool = False
    chest: bool = False
    warded: bool = False
    moved: bool = False
    charged: bool = False


class _Side(Data):
    score: int = Field(0, ge=0, le=20)
    """Apart from its quests."""
    quests: tuple[Quest, ...] = ()


class _Position(Data):
    turn: int = Field(2, ge=1, le=ROUNDS)
    phase: PhaseName = PhaseName.MOVE
    to_act: Side = Side.RED
    first: Side = Side.RED
    map: str | None = None
    chests: tuple[Point, ...] = Field(CHESTS, max_length=12)
    red: _Side = _Side()
    blue: _Side = _Side()
    units: tuple[_Unit, ...] = Field(alias="unit", min_length=1, max_length=48)
    terrain: tuple[Terrain, ...] = Field((), max_length=40)


def set_up(document: Mapping[str, Any]) -> Battle:
    position = pack_files.validate(_Position, document)
    if position.phase not in TURN:
        raise Malformed(f"A position's phase is one of {', '.join(TURN)}.", "W18")
    battle = Battle(
        table=_table(position),
        armies={side: side.label for side in Side},
        units={},
        turn=position.turn,
        phase=position.phase,
        to_act=position.to_act,
        first=position.first,
        chests=position.chests,
    )
    for side, written in ((Side.RED, position.red), (Side.BLUE, position.blue)):
        deeds = ["earlier play"] * written.score + [*dict.fromkeys(map(str, written.quests))]
        battle.deeds += tuple(Deed(side, what) for what in deeds)
    for each in position.units:
        if (id := each.id.upper()) in battle.units:
            raise Malformed(f"Two units are called {id}.")
        try:
            battle.units[id] = _unit(id, each, battle.table)
        except Refusal as refusal:
            raise Malformed(f"{id}: {refusal.message}", refusal.rule) from None
    for one, other in combinations(battle.units.values(), 2):
        if one.is_fortification == other.is_fortification and one.bases.overlaps(other.bases):
            raise Malformed(f"{one.id} and {other.id} overlap.")
    return battle


def _table(position: _Position) -> Table:
    table = Table(name="Open ground", width=ground.WIDTH, depth=ground.DEPTH, objectives=OBJECTIVES)
    if position.map:
        maps = by_name(WarbandsArmoury.catalogue().maps)
        table = maps[spelling.require(position.map, maps, "map")]
    table = table.model_copy(update={"terrain": table.terrain + position.terrain})
    ground.require_playable(table)
    return table


def _unit(id: str, written: _Unit, table: Table) -> Unit:
    sheet = _sheet(written)
    models = len(written.bases) or written.models or sheet.models
    sheet = sheet.model_copy(update={"models": max(sheet.models, models, written.starting_models)})
    if fault := next(sheet.faults(), None):
        raise fault
    if written.damage >= sheet.stats.health:
        raise Malformed(f"{written.damage} damage is not less than its Health.")
    if written.at and not written.bases:
        bases = Cluster.formed(models, sheet.radius, written.at, 180 * (Side.of(id) is Side.BLUE))
    elif written.bases and not written.at and written.models in (None, models):
        bases = Cluster(written.bases, sheet.radius)
    else:
        raise Malformed("give it either `at`, or `bases` with a point for each model.")
    if obstacle := Room(space.whole(table), ground.walls(table)).against_standing(bases):
        raise Malformed(f"at {bases.centre} it would {obstacle}.", "W16")
    flags = {flag: getattr(written, flag) for flag in _FLAGS}
    return Unit(id, sheet, bases, models, written.damage, True, lost=written.lost, **flags)


def _sheet(written: _Unit) -> Sheet:
    """An entry's sheet, if it names one, with whatever else it says on top."""
    own = {key: value for key, value in written if key in Sheet.model_fields and value is not None}
    own.pop("models", None)
    if written.entry:
        sheets = {
            entry.name: faction.adjusted(entry.sheet())
            for faction in WarbandsArmoury.catalogue().factions.values()
            for entry in faction.entries
        }
        return sheets[spelling.require(written.entry, sheets, "entry")].model_copy(update=own)
    if not written.stats:
        raise Malformed("give it `stats`, or name an `entry`.")
    types = written.types or (Type.TROOP,)
    return Sheet(**{"name": types[0].value, "types": types, "models": 1} | own)
