"""Sets up the battle that a position file describes."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.core.armies.catalogue import by_name
from rules.core.armies.importers import pack_files
from rules.core.game.positions import AnyCase
from rules.core.loose.cluster import Cluster
from rules.core.refusals import Malformed
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.table.terrain import Table, Terrain, Theme
from rules.core.text import data_files, spelling
from rules.core.text.data_files import Data
from rules.core.text.faults import Faults
from rules.play.position_files import Upper
from rules.squads import ground, turns
from rules.squads.armies import profile_text
from rules.squads.armies.armoury import MOST_UNITS, SquadsArmoury
from rules.squads.armies.entries import MOST_INFANTRY_BASES, Entry
from rules.squads.battle import ROUNDS, Battle, PhaseName
from rules.squads.profiles import Profile
from rules.squads.unit import Unit


class _Unit(Data):
    id: Annotated[str, Upper] = Field(pattern=r"^[RB][1-9][0-9]?$")
    entry: str | None = None
    profile: str | None = None
    stats: dict[str, Any] | None = None
    name: str | None = None
    type: str | None = None
    subtype: str | None = None
    keywords: tuple[str, ...] | None = None
    cost: int | None = None
    models: int | None = Field(None, ge=1, le=MOST_INFANTRY_BASES)
    at: Point | None = None
    bases: tuple[Point, ...] = Field((), max_length=MOST_INFANTRY_BASES)
    facing: float | None = None
    wounds: int = Field(0, ge=0)
    shaken: bool = False
    activated: bool = False


class _Position(Data):
    turn: int = Field(1, ge=1, le=ROUNDS)
    phase: Annotated[Literal["activations"], AnyCase] = "activations"
    to_act: Annotated[Side, AnyCase] = Side.RED
    score: dict[Annotated[Side, AnyCase], Annotated[int, Field(ge=0, le=99)]] = Field({})
    map: str | None = None
    objectives: tuple[Point, ...] | None = Field(None, max_length=12)
    units: tuple[_Unit, ...] = Field(alias="unit", min_length=1, max_length=2 * MOST_UNITS)
    terrain: tuple[Terrain, ...] = Field((), max_length=40)


def set_up(document: Mapping[str, Any]) -> Battle:
    position = data_files.validate(_Position, document)
    battle = Battle(
        table=_table(position),
        armies={side: side.label for side in Side},
        units={},
        turn=position.turn,
        phase=PhaseName(position.phase),
        score=dict.fromkeys(Side, 0) | position.score,
    )
    faults = Faults()
    for written in position.units:
        with faults.at(written.id):
            if written.id in battle.units:
                raise Malformed("two units have this id.")
            battle.units[written.id] = _placed(battle, _unit(written))
    faults.refuse()
    turns.hand_to(battle, position.to_act)
    battle.ran_out = next((side for side in Side if not battle.waiting(side)), None)
    return battle


def _table(position: _Position) -> Table:
    table = Table(
        name="Open ground",
        width=ground.WIDTH,
        depth=ground.DEPTH,
        objectives=ground.OBJECTIVES,
        theme=Theme.SCIENCE_FICTION,
    )
    if position.map:
        maps = by_name(SquadsArmoury.catalogue().maps)
        table = maps[spelling.require(position.map, maps, "map")]
    markers = table.objectives if position.objectives is None else position.objectives
    table = table.model_copy(
        update={"terrain": table.terrain + position.terrain, "objectives": markers}
    )
    ground.require_known(table)
    return table


def _profile(written: _Unit) -> Profile:
    stats: dict[str, Any]
    if [written.entry, written.profile, written.stats].count(None) != 2:
        raise Malformed("give it one of `entry`, `profile` and `stats`.")
    if written.entry is not None:
        factions = SquadsArmoury.catalogue().factions.values()
        entries = by_name(entry for faction in factions for entry in faction.entries)
        entry = entries[spelling.require(written.entry, entries, "entry")]
        stats = entry.model_dump(mode="json", exclude_unset=True)
    elif written.profile is not None:
        profiles = list(profile_text.split(written.profile).values())
        if len(profiles) != 1:
            raise Malformed("its `profile` must be one unit's name and stats.")
        stats = profile_text.read(profiles[0])
    else:
        stats = {"name": "Squad", "type": "Infantry", "cost": 0, "models": 1}
        stats |= written.stats or {}
    own = written.model_dump(include={"name", "type", "subtype", "keywords", "cost"})
    stats |= {key: value for key, value in own.items() if value is not None}
    return pack_files.validate(Entry, stats).profile


def _unit(written: _Unit) -> Unit:
    profile = _profile(written)
    models = len(written.bases) or written.models or profile.bases
    if bool(written.bases) == bool(written.at) or written.models not in (None, models):
        raise Malformed("give it either `at`, or `bases` with a point for each model.")
    if written.wounds >= profile.wound:
        raise Malformed(f"{written.wounds} recorded wounds is not less than its Wound stat.")
    unit = Unit.muster(written.id, replace(profile, bases=max(profile.bases, models)))
    unit.facing = unit.facing if written.facing is None else written.facing % 360
    unit.bases = Cluster(written.bases, profile.radius)
    if written.at:
        unit.bases = Cluster.formed(models, profile.radius, written.at, unit.facing)
    unit.models, unit.wounds = models, written.wounds
    unit.shaken, unit.activated = written.shaken, written.activated
    return unit


def _placed(battle: Battle, unit: Unit) -> Unit:
    room = ground.room(battle, unit, *battle.on_table(unit.side.enemy))
    if obstacle := room.against_standing(unit.bases):
        raise Malformed(f"at {unit.bases.centre} it would {obstacle}.", "Q20")
    return unit
