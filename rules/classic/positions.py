"""Sets up the battle that a position file describes."""

from collections.abc import Mapping
from itertools import combinations
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from rules.classic import ground, victory
from rules.classic.armies.armoury import ClassicArmoury, Entry
from rules.classic.battle import TURN_PHASES, TURNS, Battle, PhaseName
from rules.classic.mechanics import gear, standing
from rules.classic.mechanics.formation import Rows
from rules.classic.mechanics.gear import Gear
from rules.classic.phases import deployment
from rules.classic.profiles import MOST_MODELS, Profile, Save, Stats
from rules.classic.unit import Unit
from rules.core.armies.catalogue import by_name
from rules.core.armies.importers import pack_files
from rules.core.game import standing_orders
from rules.core.game.standing_orders import SetStanding
from rules.core.ranked import battle_line, ranks
from rules.core.ranked.battle import SLACK
from rules.core.refusals import Malformed, Refusal
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.table.terrain import Table, Terrain
from rules.core.text import spelling
from rules.core.text.data_files import Data
from rules.core.text.words import listing

_USUAL_WIDTH = 5
_Models = Annotated[int, Field(ge=1, le=MOST_MODELS)]


class _Unit(Data):
    id: Annotated[str, BeforeValidator(lambda id: str(id).upper())] = Field(
        pattern=r"^[RB][1-9][0-9]?$"
    )
    name: str | None = None
    entry: str | None = None
    stats: Stats | None = None
    equipment: tuple[Gear, ...] = ()
    save: Save | None = None
    cost: int | None = Field(None, ge=0, le=10_000)
    models: _Models | None = None
    starting_models: _Models | None = None
    width: _Models = _USUAL_WIDTH
    ranks: tuple[_Models, ...] = Field((), max_length=MOST_MODELS)
    wounds: int = Field(0, ge=0)
    at: Point
    facing: float | None = None
    standing: dict[str, str] = Field(default_factory=dict)
    fleeing: bool = False
    unformed: bool = False
    moved: bool = False
    charged: bool = False
    has_fought: bool = False
    following_up: bool = False


class _Position(Data):
    turn: int = Field(1, ge=1, le=TURNS)
    phase: PhaseName = PhaseName.MOVEMENT
    to_act: Side = Side.RED
    first: Side = Side.RED
    map: str | None = None
    objectives: tuple[Point, ...] = Field(victory.OBJECTIVES, max_length=12)
    units: tuple[_Unit, ...] = Field(alias="unit", min_length=1, max_length=48)
    terrain: tuple[Terrain, ...] = Field((), max_length=40)


def set_up(document: Mapping[str, Any]) -> Battle:
    position = pack_files.validate(_Position, document)
    if position.phase not in TURN_PHASES:
        raise Malformed(f"The phase is {listing(TURN_PHASES, 'or')}.", "K11")
    names = {side: side.label for side in Side}
    battle = Battle(
        _table(position), names, {}, turn=position.turn, phase=position.phase, first=position.first
    )
    battle.to_act = position.to_act
    for written in position.units:
        if written.id in battle.units:
            raise Malformed(f"Two units are called {written.id}.")
        try:
            _add(battle, written)
        except Refusal as refusal:
            raise Malformed(f"{written.id}: {refusal.message}") from None
    for first, second in combinations(battle.units.values(), 2):
        battle.engage_if_touching(first, second)
    return battle


def _table(position: _Position) -> Table:
    table = Table(name="Open ground", width=deployment.TABLE_WIDTH, depth=deployment.TABLE_DEPTH)
    if position.map:
        maps = by_name(ClassicArmoury.catalogue().maps)
        table = maps[spelling.require(position.map, maps, "map")]
    terrain = table.terrain + position.terrain
    table = table.model_copy(update={"terrain": terrain, "objectives": position.objectives})
    ground.require_known(table)
    return table


def _add(battle: Battle, written: _Unit) -> None:
    entry, side = _entry(written.entry), Side.of(written.id)
    facing = battle_line.forward(side) if written.facing is None else written.facing
    rows = _rows(written, entry)
    unit = Unit.muster(written.id, _profile(written, entry), rows, written.at, facing)
    unit.starting = max(written.starting_models or 1, unit.models)
    unit.wounds, unit.fleeing, unit.charged = written.wounds, written.fleeing, written.charged
    unit.moved = written.moved or written.charged
    unit.won = unit.following_up = written.following_up
    unit.has_fought = written.has_fought or written.following_up
    if written.unformed:
        moving_now = side is battle.to_act and battle.phase in (
            PhaseName.CHARGE,
            PhaseName.MOVEMENT,
        )
        battle.unform(unit)
        unit.unformed_until = battle.turn if moving_now else unit.unformed_until
    if unit.wounds >= unit.stats.wounds:
        raise Malformed(f"{unit.wounds} wounds carried is not less than its Wounds stat.")
    if obstacle := battle.among().obstruction(unit.block.shrunk(SLACK)):
        raise Malformed(f"at {written.at} it is over {obstacle}.")
    for topic, choice in written.standing.items():
        battle.standing, _ = standing_orders.change(
            standing.ALL, battle.standing, side, unit.id, SetStanding(topic, choice)
        )
    battle.units[unit.id] = unit


def _entry(name: str | None) -> Entry | None:
    factions = ClassicArmoury.catalogue().factions.values()
    entries = by_name(entry for faction in factions for entry in faction.entries)
    return entries[spelling.require(name, entries, "entry")] if name else None


def _rows(written: _Unit, entry: Entry | None) -> Rows:
    if not written.ranks:
        models = written.models or (entry.models[0] if entry else 1)
        return tuple(ranks.rows(models, written.width))
    if list(written.ranks) != sorted(written.ranks, reverse=True):
        raise Malformed("no rank may be longer than one ahead of it.")
    if written.models not in (None, sum(written.ranks)) or sum(written.ranks) > MOST_MODELS:
        raise Malformed(f"its ranks must add up to its models, {MOST_MODELS} at most.")
    return written.ranks


def _profile(written: _Unit, entry: Entry | None) -> Profile:
    if not (stats := written.stats or (entry and entry.stats)):
        raise Malformed("give it `stats`, or name an `entry`.")
    equipment = (*(entry.equipment if entry else ()), *written.equipment)
    if clash := gear.clash(equipment):
        raise Malformed(f"{clash}.")
    return Profile(
        name=written.name or (entry.name if entry else "Regiment"),
        stats=stats,
        equipment=tuple(dict.fromkeys(equipment)),
        stated_save=entry.save if entry and written.save is None else written.save,
        cost=(entry.cost if entry else 0) if written.cost is None else written.cost,
    )
