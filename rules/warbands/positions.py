"""The keys that a position file of Warbands adds."""

from itertools import combinations
from typing import Any

from pydantic import Field

from rules.core.armies.factions import Recruit
from rules.core.armies.lists import Choice
from rules.core.game.positions import Position
from rules.core.game.spellbook import Spellbook
from rules.core.loose import space
from rules.core.loose.positions import WrittenLooseUnit
from rules.core.loose.space import Room
from rules.core.refusals import Malformed
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.table.terrain import Table
from rules.core.text import spelling
from rules.core.text.data_files import Data
from rules.warbands import ground
from rules.warbands.armies.armoury import Entry, WarbandsArmoury
from rules.warbands.battle import CHESTS, Battle, Deed, Quest
from rules.warbands.profiles import Sheet, Stats, Type, Weapon
from rules.warbands.unit import Unit

OBJECTIVES = (Point(12, 18), Point(24, 18), Point(36, 18))
_STATE = ("damage", "lost", "general", "chest", "warded", "moved", "charged")


class _Unit(WrittenLooseUnit):
    name: str | None = Field(None, max_length=40)
    types: tuple[Type, ...] | None = Field(None, alias="type", min_length=1, max_length=2)
    stats: Stats | None = None
    melee: Weapon | None = None
    ranged: Weapon | None = None
    upgrades: tuple[str, ...] = Field((), max_length=8)
    bird: bool | None = None
    wizard: bool | None = None
    fearless: bool | None = None
    cost: int | None = Field(None, ge=0, le=10_000)
    starting_models: int = Field(1, ge=1, le=20)
    damage: int = Field(0, ge=0)
    lost: int = Field(0, ge=0, le=20)
    general: bool = False
    chest: bool = False
    warded: bool = False
    moved: bool = False
    charged: bool = False


class _Side(Data):
    score: int = Field(0, ge=0, le=20)
    """This leaves out the points for its quests."""
    quests: tuple[Quest, ...] = ()

    def deeds(self, side: Side) -> tuple[Deed, ...]:
        earlier = (Deed(side, "earlier play"),) * self.score
        return earlier + tuple(Deed(side, quest.value) for quest in dict.fromkeys(self.quests))


class WarbandsPosition(Position[_Unit]):
    turn: int = Field(2, ge=1)
    first: Side = Side.RED
    chests: tuple[Point, ...] = Field(CHESTS, max_length=12)
    red: _Side = _Side()
    blue: _Side = _Side()

    def open_ground(self) -> Table:
        width, depth = ground.WIDTH, ground.DEPTH
        return Table(name="Open ground", width=width, depth=depth, objectives=OBJECTIVES)

    def battle_fields(self, table: Table) -> dict[str, Any]:
        deeds = self.red.deeds(Side.RED) + self.blue.deeds(Side.BLUE)
        return {"first": self.first, "chests": self.chests, "deeds": deeds}

    def unit(self, written: _Unit, battle: Battle) -> Unit:
        armoury, table = WarbandsArmoury(), battle.table
        recruit = _recruit(armoury, written)
        sheet = _sheet(written, armoury.sheet(recruit) if recruit else None)
        facing = ground.zone(table, Side.of(written.id)).facing
        bases = written.cluster(sheet.models, sheet.radius, facing)
        starting = max(sheet.models, len(bases), written.starting_models)
        sheet = sheet.model_copy(update={"models": starting})
        if fault := next(sheet.faults(), None):
            raise fault
        if written.damage >= sheet.stats.health:
            raise Malformed(f"{written.damage} damage is not less than its Health.")
        if obstacle := Room(space.whole(table), ground.walls(table)).against_standing(bases):
            raise Malformed(f"at {bases.centre} it would {obstacle}.", "W16")
        state = {key: getattr(written, key) for key in _STATE}
        spells = Spellbook(armoury.pack_spells(recruit) if recruit else ())
        return Unit(written.id, bases, len(bases), sheet, deployed=True, spellbook=spells, **state)

    def settle(self, battle: Battle) -> None:
        ground.require_playable(battle.table)
        for one, other in combinations(battle.units.values(), 2):
            if one.is_fortification == other.is_fortification and one.bases.overlaps(other.bases):
                raise Malformed(f"{one.id} and {other.id} overlap.")


def _recruit(armoury: WarbandsArmoury, written: _Unit) -> Recruit[Entry] | None:
    if not written.entry:
        if written.upgrades:
            raise Malformed("its `upgrades` go with an `entry`.")
        return None
    factions = {e.name: f.name for f in armoury.catalogue().factions.values() for e in f.entries}
    entry = spelling.require(written.entry, factions, "entry")
    return armoury.enlist(factions[entry], Choice(entry=entry, options=written.upgrades))


def _sheet(written: _Unit, of_its_entry: Sheet | None) -> Sheet:
    """Make a sheet from the entry that a unit names, if any, and then from its own keys."""
    own = {key: value for key, value in written if key in Sheet.model_fields and value is not None}
    own.pop("models", None)
    if of_its_entry:
        return of_its_entry.model_copy(update=own)
    if not written.stats:
        raise Malformed("give it `stats`, or name an `entry`.")
    types = written.types or (Type.TROOP,)
    return Sheet(**{"name": types[0].value, "types": types, "models": 1} | own)
