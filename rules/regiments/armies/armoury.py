"""Regiments' answers to the questions about armies."""

from collections.abc import Iterator, Mapping, Sequence

from rules.core.armies.armoury import Armoury, Offer, PackForm, ParadeUnit, StatLine, UnitMenu
from rules.core.armies.catalogue import by_name
from rules.core.armies.factions import per_model
from rules.core.armies.lists import ArmyList, Choice, Pack
from rules.core.glossary.articles import Article
from rules.core.refusals import Illegal, if_legal
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.table.terrain import Table
from rules.core.text.words import inches
from rules.regiments import glossary
from rules.regiments.armies import muster, pack_files, packs
from rules.regiments.armies.catalogue import Catalogue, catalogue
from rules.regiments.armies.factions import MOST_UNITS
from rules.regiments.armies.menus import Dials
from rules.regiments.battle import Battle
from rules.regiments.glossary.listings import RULESET, pack_listings
from rules.regiments.mechanics import describe
from rules.regiments.mechanics.effects import Stat
from rules.regiments.phases.deployment import zones
from rules.regiments.unit import Fighter, Unit
from rules.regiments.views import pieces

_HEADINGS = {
    Stat.SKILL: "Skl",
    Stat.POWER: "Pow",
    Stat.DEFENSE: "Def",
    Stat.ATTACKS: "Att",
    Stat.WOUNDS: "Wnd",
    Stat.DISCIPLINE: "Dis",
    Stat.MOVE: "Mov",
}


class RegimentsArmoury(Armoury):
    ruleset = RULESET
    sizes = tuple(MOST_UNITS)
    usual_size = 1000
    rule = "G16"
    package = "rules.regiments"
    example = "20 Spearmen, 5 wide, Heavy Armor"

    @classmethod
    def catalogue(cls) -> Catalogue:
        return catalogue()

    def maps(self, points: int) -> Sequence[Table]:
        large = points > zones.MOST_POINTS_ON_SMALL_TABLE
        size = zones.LARGE_TABLE if large else zones.SMALL_TABLE
        return [table for table in catalogue().maps if zones.size_of(table) is size]

    def muster(self, army: ArmyList, side: Side) -> list[Unit]:
        return muster.units(self.packed(army), side)

    def faults(self, army: ArmyList) -> list[Illegal]:
        return (
            muster.faults(self.packed(army))
            if army.points not in self.sizes
            else super().faults(army)
        )

    def table_faults(self, army: ArmyList, table: Table) -> list[Illegal]:
        return muster.faults(self.packed(army), table)

    def rulebook(self, facts: Mapping[str, object]) -> Sequence[Article]:
        return glossary.entries()

    def factions(self) -> Mapping[str, str]:
        factions = (*catalogue().factions.values(), *map(packs.contents, self.packs.values()))
        return {faction.name: faction.about for faction in factions}

    def offers(self, faction: str) -> Mapping[str, Offer]:
        return {
            entry.name: Offer(
                entry.name,
                entry.section,
                describe.price(entry),
                entry.models,
                options=tuple(option.name for option in entry.options),
                spells=entry.spells,
                retinues=entry.retinues,
                standard=entry.properties + entry.abilities,
                per_model=per_model(entry.options),
            )
            for entry in self._dials(faction).faction.entries
        }

    def cost(self, army: ArmyList, choice: Choice) -> int:
        return muster.cost(self.packed(army), choice)

    def unit_faults(self, army: ArmyList, choice: Choice) -> list[Illegal]:
        if found := muster.unit_faults(self.packed(army), choice):
            return found
        unit = self._unit(army, choice, 1)
        large = army.points > zones.MOST_POINTS_ON_SMALL_TABLE
        table = zones.LARGE_TABLE if large else zones.SMALL_TABLE
        room = table.ambush_strip if zones.ambushes(unit) else table.strip
        if unit.block.depth <= room:
            return []
        depths = f"{inches(unit.block.depth, room)} deep, and its deployment zone is {inches(room)}"
        return [Illegal(f"{unit.name} would stand {depths}. Make it wider or smaller.", "G13")]

    def army_faults(self, army: ArmyList) -> list[Illegal]:
        return list(muster.army_faults(self.packed(army)))

    def recruit(self, army: ArmyList, entry: str) -> Choice:
        return self._dials(army.faction).recruit(entry)

    def unit_menus(self, army: ArmyList, choice: Choice) -> list[UnitMenu]:
        return self._dials(army.faction).of(choice)

    def pick(self, army: ArmyList, choice: Choice, menu: str, values: Sequence[str]) -> Choice:
        return self._dials(army.faction).pick(choice, menu, values)

    def parade(self, army: ArmyList) -> list[ParadeUnit]:
        units = (if_legal(self._unit, army, each, n) for n, each in enumerate(army.units, 1))
        empty = Battle(table=catalogue().maps[0], armies={}, units={})
        return [
            ParadeUnit(pieces.piece(empty, unit), unit.sheet.cost, tuple(_stat_lines(unit)))
            for unit in units
            if unit
        ]

    def pack_form(self, text: str) -> PackForm | None:
        return pack_files.form_of(text)

    def read_pack(self, raw: bytes, file_name: str) -> Pack:
        contents = pack_files.read(raw, file_name)
        data = contents.model_dump_json(by_alias=True)
        return Pack(ruleset=self.ruleset, name=contents.name, data=data)

    def passed_over(self, text: str) -> list[str]:
        is_sheet = self.pack_form(text) is PackForm.CSV
        return pack_files.LAYOUT.sheet(text).passed_over if is_sheet else []

    def defused(self, text: str) -> str:
        return pack_files.LAYOUT.defused(text)

    def glossary(self) -> Sequence[Article]:
        return [entry for pack in self.packs.values() for entry in pack_listings(pack)]

    def _dials(self, faction: str) -> Dials:
        data = packs.catalogue_with(self.packs.get(faction))
        return Dials(data, muster.find_faction(faction, data))

    def _unit(self, army: ArmyList, choice: Choice, number: int) -> Unit:
        sheet = muster.sheet_in(self.packed(army), choice)
        return Unit.muster(Side.RED.unit_id(number), sheet, Point(0, 0), 0)


def _stat_lines(unit: Unit) -> Iterator[StatLine]:
    for fighter in reversed(unit.fighters):
        profile = fighter.profile
        weapon = [profile.weapon.name] if profile.weapon else []
        gear = (*by_name(profile.properties), *weapon, *by_name(profile.abilities))
        models = 1 if fighter.is_commander else unit.models
        yield StatLine(profile.name, models, _stats(fighter), gear)


def _stats(fighter: Fighter) -> tuple[tuple[str, int], ...]:
    """As equipped. A commander moves with its retinue, and has no Move of its own."""
    moves = fighter.profile is fighter.unit.body.profile
    shown = (stat for stat in _HEADINGS if moves or stat is not Stat.MOVE)
    return tuple((_HEADINGS[stat], fighter.stat(stat)) for stat in shown)
