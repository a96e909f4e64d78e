"""The keys that a position file of Brigades adds."""

from collections.abc import Collection
from itertools import combinations
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from rules.brigades import ground
from rules.brigades.armies.armoury import BrigadesArmoury
from rules.brigades.battle import MOST_TURNS, TURNS, Battle, CommandProgress, PhaseName, Scenario
from rules.brigades.mechanics.table import shapes
from rules.brigades.mechanics.table.footprints import Footprint, Formation, centred
from rules.brigades.mechanics.table.pathfinding import Pathfinder
from rules.brigades.mechanics.unit_state import Impetus
from rules.brigades.profiles import MOST_STANDS, Profile, Sheet, Upgrade
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import VOCABULARY
from rules.core.armies.lists import Choice
from rules.core.game.positions import AnyCase, Position, UnitId, WrittenUnit
from rules.core.refusals import Malformed
from rules.core.sides import Side
from rules.core.special_rules.rule import Rule
from rules.core.table.geometry import Block, Point
from rules.core.table.terrain import Measure, Table
from rules.core.text import data_files

Coordinate = Annotated[float, Field(ge=-1000, le=1000)]


class Written(WrittenUnit):
    options: tuple[str, ...] = ()
    name: str | None = None
    type: Annotated[str, AnyCase] = "infantry"
    stats: dict[str, Any] | None = None
    """These are the fields of a profile."""
    sword: Upgrade | None = None
    skirmisher: Profile | None = None
    mount: Upgrade | None = None
    wizard: Upgrade | None = None
    extras: tuple[Upgrade, ...] = Field((), max_length=4)
    rules: tuple[Rule, ...] = Field((), max_length=12)
    at: tuple[Coordinate, Coordinate] | None = None
    facing: Coordinate | None = None
    formation: Annotated[Literal["line", "column", "laager"] | None, AnyCase] = None
    stands: int | None = Field(None, ge=1, le=MOST_STANDS + 1)
    """This many stands are left."""
    places: tuple[tuple[Coordinate, Coordinate, Coordinate], ...] = Field(
        (), max_length=MOST_STANDS + 1
    )
    """These give each stand's x, y and facing, in place of `at`."""
    hits: int = Field(0, ge=0)
    confused: bool = False
    charged: bool = False
    joined: UnitId | None = None


class BrigadesPosition(Position[Written]):
    turn: int = Field(2, ge=1, le=MOST_TURNS)
    phase: Annotated[Literal["start", "command", "character", "shooting", "combat"], AnyCase] = (
        "command"
    )
    """`start` is the Command phase, before its rolls for absent and unstable units."""
    first: Annotated[Side, AnyCase] = Side.RED
    scenario: Annotated[Scenario, AnyCase] = Scenario.PITCHED
    units: tuple[Written, ...] = Field(alias="unit", min_length=1, max_length=80)
    objectives: ClassVar[None] = None  # type: ignore[misc]
    """Brigades has no objectives, so a file that has the key is refused."""

    def open_ground(self) -> Table:
        width, depth = ground.TABLE
        return Table(name="Open ground", width=width, depth=depth, measure=Measure.CENTIMETRES)

    def battle_fields(self, table: Table) -> dict[str, Any]:
        ground.require_known(table)
        starting = self.phase == "start"
        return {
            "scenario": self.scenario,
            "turns": max(self.turn, TURNS),
            "first": self.first,
            "phase": PhaseName.COMMAND if starting else self.phase,
            "stage": CommandProgress.START if starting else CommandProgress.INITIATIVE,
        }

    def unit(self, written: Written, battle: Battle) -> Unit:
        names = {name for each in self.units for name in _names(_sheet(each))}
        return _unit(written, _spelt(_sheet(written), names))

    def settle(self, battle: Battle) -> None:
        layout = battle.layout
        for written in self.units:
            unit = battle.units[written.id]
            if not written.places or len(set(unit.roles)) == 1:
                unit.footprint = layout.numbered(unit.footprint)
        for written in self.units:
            _settle(battle, battle.units[written.id], written)


def _names(sheet: Sheet) -> set[str]:
    parts = (sheet.profile, sheet.skirmisher, *sheet.upgrades, *sheet.rules)
    return {part.name for part in parts if part}


def _spelt(sheet: Sheet, names: Collection[str]) -> Sheet:
    """Refuse a rule that uses a word that the game does not have."""

    def spelt(part: Profile | Upgrade) -> Profile | Upgrade:
        rules = tuple(VOCABULARY.spelt(rule, names) for rule in part.rules)
        return part.model_copy(update={"rules": rules})

    parts = {key: spelt(part) for key, part in sheet if isinstance(part, Profile | Upgrade)}
    return Sheet.model_validate({**parts, "extras": tuple(map(spelt, sheet.extras))})


def _unit(written: Written, sheet: Sheet) -> Unit:
    unit = Unit.muster(written.id, sheet)
    count = len(written.places) or written.stands or len(unit.roles)
    if count > len(unit.roles):
        raise Malformed(f"it starts with {len(unit.roles)} stands, and cannot have {count}.")
    if written.hits >= unit.stand_hits:
        raise Malformed(f"{written.hits} hits would have removed a stand.")
    wagon = len(unit.roles) == 2 and unit.roles[0] != unit.roles[1] and not unit.sheet.skirmisher
    unit.roles = unit.roles[-count:] if wagon else unit.roles[:count]
    if written.places:
        unit.footprint = Footprint(
            tuple(Block(Point(x, y), f % 360, *unit.size) for x, y, f in written.places)
        )
    elif written.at:
        usual = 180 if unit.side is Side.BLUE else 0
        facing = usual if written.facing is None else written.facing
        shape = {None: unit.usual_shape, "column": Formation.COLUMN}.get(
            written.formation, Formation.LINE
        )
        unit.footprint = centred(Point(*written.at), facing, unit.size, count, shape)
    else:
        raise Malformed("say where it is, with `at` or `places`.")
    unit.hits, unit.confused, unit.hidden = written.hits, written.confused, False
    return unit


def _sheet(written: Written) -> Sheet:
    if written.entry:
        if written.rules:
            raise Malformed("an `entry` has its own rules. Give `stats` to write others.")
        armoury = BrigadesArmoury()
        entry = armoury.any_entry(written.entry)
        faction = next(f for f in armoury.catalogue().factions.values() if entry in f.entries)
        choice = Choice(entry=entry.name, options=written.options)
        return armoury.sheet(armoury.enlist(faction.name, choice))
    if written.stats is None:
        raise Malformed("give it `stats`, or name an `entry`.")
    fields: dict[str, Any] = {
        "name": written.name or written.type.capitalize(),
        "type": written.type,
    }
    fields |= {"rules": written.rules}
    return Sheet(
        profile=data_files.validate(Profile, fields | written.stats),
        sword=written.sword,
        skirmisher=written.skirmisher,
        mount=written.mount,
        wizard=written.wizard,
        extras=written.extras,
    )


def _settle(battle: Battle, unit: Unit, written: Written) -> None:
    """Check and set whatever depends on where the other units are."""
    if not all(map(battle.land.holds, unit.stands)):
        raise Malformed(f"{unit.id} is off the table.")
    if unit.is_character:
        friends = [each.id for each in battle.troops(unit.side)]
        if written.joined and written.joined not in friends:
            raise Malformed(
                f"{unit.id} cannot join {written.joined}, which is not a friendly unit."
            )
        base = unit.base_at(unit.stands[0])
        unit.joined = written.joined or next(
            (u.id for u in battle.each(friends) if base.touches(u.footprint)), None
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
