"""The keys that a position file of Squads adds."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from rules.core.game.positions import AnyCase, Position
from rules.core.loose.positions import WrittenLooseUnit
from rules.core.refusals import Malformed
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.table.terrain import Table, Theme
from rules.core.text import lenient
from rules.squads import ground
from rules.squads.armies import profile_text
from rules.squads.armies.armoury import MOST_UNITS, SquadsArmoury
from rules.squads.armies.entries import MOST_INFANTRY_BASES, Entry
from rules.squads.battle import Battle
from rules.squads.phases.activations.phase import hand_to
from rules.squads.profiles import Profile
from rules.squads.unit import Unit


class Written(WrittenLooseUnit):
    profile: str | None = None
    stats: dict[str, Any] | None = None
    name: str | None = None
    type: str | None = None
    subtype: str | None = None
    keywords: tuple[str, ...] | None = None
    cost: int | None = None
    models: int | None = Field(None, ge=1, le=MOST_INFANTRY_BASES)
    bases: tuple[Point, ...] = Field((), max_length=MOST_INFANTRY_BASES)
    facing: float | None = None
    wounds: int = Field(0, ge=0)
    shaken: bool = False
    activated: bool = False


class SquadsPosition(Position[Written]):
    score: dict[Annotated[Side, AnyCase], Annotated[int, Field(ge=0, le=99)]] = Field({})
    units: tuple[Written, ...] = Field(alias="unit", min_length=1, max_length=2 * MOST_UNITS)

    def open_ground(self) -> Table:
        return Table(
            name="Open ground",
            width=ground.WIDTH,
            depth=ground.DEPTH,
            objectives=ground.OBJECTIVES,
            theme=Theme.SCIENCE_FICTION,
        )

    def battle_fields(self, table: Table) -> dict[str, Any]:
        ground.require_known(table)
        return {"score": dict.fromkeys(Side, 0) | self.score}

    def unit(self, written: Written, battle: Battle) -> Unit:
        profile = _profile(written)
        unit = Unit.muster(written.id, profile)
        unit.facing = unit.facing if written.facing is None else written.facing % 360
        unit.bases = written.cluster(profile.bases, profile.radius, unit.facing)
        if written.wounds >= profile.wound:
            raise Malformed(f"{written.wounds} recorded wounds is not less than its Wound stat.")
        unit.models, unit.wounds = len(unit.bases), written.wounds
        unit.profile = replace(profile, bases=max(profile.bases, unit.models))
        unit.shaken, unit.activated = written.shaken, written.activated
        room = ground.room(battle, unit, *battle.on_table(unit.side.enemy))
        if obstacle := room.against_standing(unit.bases):
            raise Malformed(f"at {unit.bases.centre} it would {obstacle}.", "Q20")
        return unit

    def settle(self, battle: Battle) -> None:
        hand_to(battle, self.to_act)
        battle.ran_out = next((side for side in Side if not battle.waiting(side)), None)


def _profile(written: Written) -> Profile:
    stats: dict[str, Any]
    if [written.entry, written.profile, written.stats].count(None) != 2:
        raise Malformed("give it one of `entry`, `profile` and `stats`.")
    if written.entry is not None:
        stats = SquadsArmoury().any_entry(written.entry).model_dump(mode="json", exclude_unset=True)
    elif written.profile is not None:
        profiles = list(profile_text.split(written.profile).values())
        if len(profiles) != 1:
            raise Malformed("its `profile` must be one unit's name and stats.")
        stats = profile_text.read(profiles[0])
    else:
        stats = {"name": "Squad", "type": "Infantry", "cost": 0, "models": 1}
        stats |= written.stats or {}
    stats.pop("rules", None)  # An entry's rules follow from its keywords, which may be replaced.
    own = {"name", "type", "subtype", "keywords", "cost"}
    stats |= written.model_dump(include=own, exclude_none=True)
    return lenient.validate(Entry, stats).profile
