"""The keys of a Classic position file."""

from itertools import combinations
from typing import Annotated, Any

from pydantic import Field

from rules.classic import ground, victory
from rules.classic.armies import muster
from rules.classic.armies.armoury import ClassicArmoury
from rules.classic.armies.factions import Entry
from rules.classic.battle import Battle, PhaseName, Scenario
from rules.classic.mechanics import gear, standing
from rules.classic.mechanics.formation import Rows
from rules.classic.mechanics.gear import Gear
from rules.classic.mechanics.sizes import SMALLEST
from rules.classic.profiles import MOST_MODELS, Profile, Save, Stats
from rules.classic.special import built_in
from rules.classic.unit import Unit
from rules.core.armies.catalogue import by_name
from rules.core.armies.factions import Recruit
from rules.core.armies.lists import Choice
from rules.core.game import standing_orders
from rules.core.game.positions import AnyCase, Position, WrittenUnit
from rules.core.game.standing_orders import SetStanding
from rules.core.ranked import battle_line, ranks
from rules.core.ranked.battle import SLACK
from rules.core.refusals import Malformed
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.table.terrain import Table
from rules.core.text import spelling
from rules.core.text.data_files import Data

_USUAL_WIDTH = 5
_Models = Annotated[int, Field(ge=1, le=MOST_MODELS)]


class _Profile(Data):
    entry: str | None = None
    options: tuple[str, ...] = Field((), max_length=25)
    rules: tuple[str, ...] = Field((), max_length=16)
    name: str | None = None
    stats: Stats | None = None
    equipment: tuple[Gear, ...] = ()
    save: Save | None = None
    cost: int | None = Field(None, ge=0, le=10_000)


class _Unit(WrittenUnit, _Profile):
    character: _Profile | None = None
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
    frenzied: bool = False
    stupefied: bool = False
    has_routed: bool = False


class ClassicPosition(Position[_Unit]):
    phase: Annotated[str | None, AnyCase] = PhaseName.MOVEMENT
    first: Annotated[Side, AnyCase] = Side.RED
    scenario: Annotated[Scenario, AnyCase] = Scenario.OBJECTIVES
    objectives: tuple[Point, ...] | None = Field(victory.OBJECTIVES, max_length=12)

    def open_ground(self) -> Table:
        return Table(name="Open ground", width=SMALLEST.width, depth=SMALLEST.depth)

    def battle_fields(self, table: Table) -> dict[str, Any]:
        ground.require_known(table)
        return {"first": self.first}

    def settle(self, battle: Battle) -> None:
        victory.set_scenario(battle, self.scenario)
        for first, second in combinations(battle.units.values(), 2):
            battle.engage_if_touching(first, second)

    def unit(self, written: _Unit, battle: Battle) -> Unit:
        side = Side.of(written.id)
        facing = battle_line.forward(side) if written.facing is None else written.facing
        rows = _rows(written)
        unit = Unit.muster(written.id, _led_profile(written, sum(rows)), rows, written.at, facing)
        unit.frenzied, unit.stupefied = written.frenzied, written.stupefied
        unit.has_routed = written.has_routed or written.fleeing
        unit.starting = max(written.starting_models or 1, unit.models)
        unit.wounds, unit.fleeing, unit.charged = written.wounds, written.fleeing, written.charged
        unit.moved = written.moved or written.charged
        unit.won = unit.following_up = written.following_up
        unit.has_fought = written.has_fought or written.following_up
        if written.unformed:
            has_moved = battle.is_past(battle.turn, side, PhaseName.MOVEMENT)
            unit.unformed_until = battle.turn + 1 if has_moved else battle.turn
        if unit.wounds >= unit.stats.wounds:
            raise Malformed(f"{unit.wounds} wounds carried is not less than its Wounds stat.")
        if obstacle := battle.among().obstruction(unit.block.shrunk(SLACK)):
            raise Malformed(f"at {written.at} it is over {obstacle}.")
        for topic, choice in written.standing.items():
            battle.standing, _ = standing_orders.change(
                standing.ALL, battle.standing, side, unit.id, SetStanding(topic, choice)
            )
        return unit


def _rows(written: _Unit) -> Rows:
    if not written.ranks:
        fewest = ClassicArmoury().any_entry(written.entry).models[0] if written.entry else 1
        models = written.models or (fewest + 1 if written.character else fewest)
        return tuple(ranks.rows(models, written.width))
    if list(written.ranks) != sorted(written.ranks, reverse=True):
        raise Malformed("no rank may be longer than one ahead of it.")
    if written.models not in (None, sum(written.ranks)) or sum(written.ranks) > MOST_MODELS:
        raise Malformed(f"its ranks must add up to its models, {MOST_MODELS} at most.")
    return written.ranks


def _led_profile(written: _Unit, models: int) -> Profile:
    if not written.character:
        return _profile(written, models)
    if models < 2:
        raise Malformed("its models include its character, so it has at least 2.")
    troops, character = _profile(written, models - 1), _profile(written.character, 1, "Character")
    if troops.is_character or not character.is_character or character.base != troops.base:
        raise Malformed("its `character` must be one, on the same size of base as its troops.")
    return troops.led_by(character)


def _profile(written: _Profile, models: int, kind: str = "Regiment") -> Profile:
    recruit = _recruit(written.entry, written.options, models) if written.entry else None
    listed = muster.profile_of(recruit) if recruit else None
    if not (stats := written.stats or (listed and listed.stats)):
        raise Malformed("give it `stats`, or name an `entry`.")
    if not listed:
        if written.options:
            raise Malformed("`options` are those of an `entry`, and it names none.")
        own = (Gear.CHARACTER,) if kind == "Character" else ()
        listed = Profile(name=kind, stats=stats, equipment=own)
    equipment = (*listed.equipment, *written.equipment)
    if clash := gear.clash(equipment):
        raise Malformed(f"{clash}.")
    rules = (built_in.RULES[spelling.require(n, built_in.RULES, "rule")] for n in written.rules)
    given = {"name": written.name, "stated_save": written.save, "cost": written.cost}
    return listed.model_copy(
        update={key: value for key, value in given.items() if value is not None}
        | {"stats": stats, "equipment": tuple(dict.fromkeys(equipment))}
        | {"rules": tuple(by_name((*listed.rules, *rules)).values())}
    )


def _recruit(entry: str, options: tuple[str, ...], models: int) -> Recruit[Entry]:
    armoury = ClassicArmoury()
    name = armoury.any_entry(entry).name
    faction = next(each for each in armoury.factions() if name in armoury.offers(each))
    return armoury.enlist(faction, Choice(entry=name, models=models, options=options))
