"""Sets up the battle that a position file describes."""

from collections.abc import Mapping
from itertools import combinations
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from rules.brigades import ground, muster
from rules.brigades.battle import MOST_TURNS, TURNS, Battle, CommandProgress, PhaseName, Scenario
from rules.brigades.catalogue import catalogue
from rules.brigades.mechanics.table import shapes
from rules.brigades.mechanics.table.pathfinding import Pathfinder
from rules.brigades.mechanics.table.shapes import Footprint, Formation
from rules.brigades.phases.deployment.placement import usual_shape
from rules.brigades.profiles import MOST_STANDS, Profile, Sheet, Upgrade
from rules.brigades.unit import Impetus, Unit
from rules.core.armies.lists import ArmyList, Choice
from rules.core.game.positions import AnyCase
from rules.core.refusals import Malformed, Refusal
from rules.core.sides import Side
from rules.core.table.geometry import Block, Point
from rules.core.table.terrain import Measure, Table, Terrain
from rules.core.text import data_files, names
from rules.core.text.data_files import Data

Id = Annotated[
    str,
    BeforeValidator(lambda text: str(text).strip().upper()),
    Field(pattern=r"^[RB][1-9][0-9]?$"),
]
Coordinate = Annotated[float, Field(ge=-1000, le=1000)]


class _Unit(Data):
    id: Id
    entry: str | None = None
    options: tuple[str, ...] = ()
    name: str | None = None
    type: Annotated[str, AnyCase] = "infantry"
    stats: dict[str, Any] | None = None
    """The fields of a profile."""
    sword: Upgrade | None = None
    skirmisher: Profile | None = None
    mount: Upgrade | None = None
    wizard: Upgrade | None = None
    at: tuple[Coordinate, Coordinate] | None = None
    facing: Coordinate | None = None
    formation: Annotated[Literal["line", "column", "laager"] | None, AnyCase] = None
    stands: int | None = Field(None, ge=1, le=MOST_STANDS + 1)
    """How many are left."""
    places: tuple[tuple[Coordinate, Coordinate, Coordinate], ...] = Field(
        (), max_length=MOST_STANDS + 1
    )
    """Each stand's x, y and facing, in place of `at`."""
    hits: int = Field(0, ge=0)
    confused: bool = False
    charged: bool = False
    joined: Id | None = None


class _Position(Data):
    turn: int = Field(2, ge=1, le=MOST_TURNS)
    phase: Annotated[Literal["start", "command", "character", "shooting", "combat"], AnyCase] = (
        "command"
    )
    to_act: Annotated[Side, AnyCase] = Side.RED
    first: Annotated[Side, AnyCase] = Side.RED
    scenario: Annotated[Scenario, AnyCase] = Scenario.PITCHED
    map: str | None = None
    units: tuple[_Unit, ...] = Field(alias="unit", min_length=1, max_length=80)
    terrain: tuple[Terrain, ...] = Field((), max_length=40)


def set_up(document: Mapping[str, Any]) -> Battle:
    position = data_files.validate(_Position, document)
    starting = position.phase == "start"
    battle = Battle(
        table=_table(position),
        armies={side: side.label for side in Side},
        units={},
        scenario=position.scenario,
        turn=position.turn,
        turns=max(position.turn, TURNS),
        first=position.first,
        to_act=position.to_act,
        phase=PhaseName.COMMAND if starting else PhaseName(position.phase),
        stage=CommandProgress.START if starting else CommandProgress.INITIATIVE,
    )
    for written in position.units:
        if written.id in battle.units:
            raise Malformed(f"Two units are called {written.id}.")
        try:
            battle.units[written.id] = _unit(written)
        except Refusal as refusal:
            raise Malformed(f"{written.id}: {refusal.message}") from None
    layout = battle.layout
    for written in position.units:
        unit = battle.units[written.id]
        if not written.places or len(set(unit.roles)) == 1:
            unit.footprint = layout.numbered(unit.footprint)
    for written in position.units:
        _settle(battle, battle.units[written.id], written)
    return battle


def _table(position: _Position) -> Table:
    width, depth = ground.TABLE
    table = Table(name="Open ground", width=width, depth=depth, measure=Measure.CENTIMETRES)
    if position.map:
        maps = {each.name: each for each in catalogue().maps}
        table = maps[names.find(position.map, {name: name for name in maps}, "map")]
    table = table.model_copy(update={"terrain": table.terrain + position.terrain})
    ground.require_known(table)
    return table


def _unit(written: _Unit) -> Unit:
    unit = Unit.muster(written.id, _sheet(written))
    count = len(written.places) or written.stands or len(unit.roles)
    if count > len(unit.roles):
        raise Malformed(f"it starts with {len(unit.roles)} stands, and cannot have {count}.")
    if written.hits >= unit.profile.hits:
        raise Malformed(f"{written.hits} hits would have removed a stand.")
    wagon = len(unit.roles) == 2 and unit.roles[0] != unit.roles[1] and not unit.sheet.skirmisher
    unit.roles = unit.roles[-count:] if wagon else unit.roles[:count]
    if written.places:
        unit.footprint = Footprint(
            tuple(Block(Point(x, y), f % 360, *unit.size) for x, y, f in written.places)
        )
    elif written.at:
        facing = 180 * (unit.side is Side.BLUE) if written.facing is None else written.facing
        shape = {None: usual_shape(unit), "column": Formation.COLUMN}.get(
            written.formation, Formation.LINE
        )
        unit.footprint = shapes.centred(Point(*written.at), facing, unit.size, count, shape)
    else:
        raise Malformed("say where it is, with `at` or `places`.")
    unit.hits, unit.confused = written.hits, written.confused
    return unit


def _sheet(written: _Unit) -> Sheet:
    if written.entry:
        homes = {
            entry.name: faction
            for faction in catalogue().factions.values()
            for entry in faction.entries
        }
        name = names.find(written.entry, {name: name for name in homes}, "entry")
        choice = Choice(entry=name, options=written.options)
        return muster.sheets(
            ArmyList(name="", faction=homes[name].name, points=1000, units=(choice,))
        )[0]
    if written.stats is None:
        raise Malformed("give it `stats`, or name an `entry`.")
    fields = {
        "name": written.name or written.type.capitalize(),
        "type": written.type,
    } | written.stats
    profile = data_files.validate(Profile, fields)
    return Sheet(
        profile=profile,
        sword=written.sword,
        skirmisher=written.skirmisher,
        mount=written.mount,
        wizard=written.wizard,
    )


def _settle(battle: Battle, unit: Unit, written: _Unit) -> None:
    """What depends on where the others are."""
    if not all(map(battle.land.holds, unit.stands)):
        raise Malformed(f"{unit.id} is off the table.")
    if unit.is_character:
        friends = [each.id for each in battle.troops(unit.side)]
        if written.joined and written.joined not in friends:
            raise Malformed(
                f"{unit.id} cannot join {written.joined}, which is not a friendly unit."
            )
        unit.joined = written.joined or next(
            (u.id for u in battle.each(friends) if unit.touches(u)), None
        )
        return
    if obstacle := next(
        filter(None, map(Pathfinder.of(battle, unit).obstruction, unit.stands)), None
    ):
        raise Malformed(f"{unit.id} is over {obstacle}.")
    if any(shapes.overlapping(*pair) for pair in combinations(unit.stands, 2)):
        raise Malformed(f"Two stands of {unit.id} overlap.")
    if written.charged:
        contacts = battle.layout.contacts_of(unit.id)
        foes = battle.each(battle.layout.foes_of(unit.id))
        flanked = [
            c.enemy for c in contacts if not c.mirror.frontal or c.enemy_edge not in (None, "front")
        ]
        flanked += [foe.id for foe in foes if foe.formation is Formation.IRREGULAR]
        unit.impetus = Impetus(tuple(foe.id for foe in foes), True, False, tuple(flanked))
        unit.exposed = True
