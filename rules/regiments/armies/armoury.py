"""The armoury of Regiments. Each shared part that it changes has a module of the same name here."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from rules.core.armies.armoury import Armoury, StatLine
from rules.core.armies.catalogue import by_name
from rules.core.armies.factions import Offer, Recruit
from rules.core.armies.lists import ArmyList, Choice
from rules.core.glossary.articles import Article
from rules.core.refusals import Illegal, if_legal
from rules.core.sides import Side
from rules.core.special_rules.rule import Rule
from rules.core.table.geometry import Point
from rules.core.table.scene import Piece
from rules.core.table.terrain import Table
from rules.core.text.words import inches
from rules.regiments.armies import muster, ready_made
from rules.regiments.armies.catalogue import Catalogue, catalogue
from rules.regiments.armies.factions import Entry, Faction
from rules.regiments.armies.list_checks import RegimentsChecks
from rules.regiments.armies.menus import RegimentsMenus
from rules.regiments.armies.pack_reader import RegimentsPackReader
from rules.regiments.armies.sizes import AGREED, MOST_UNITS, standard
from rules.regiments.battle import Battle
from rules.regiments.glossary import listings
from rules.regiments.phases.deployment import zones
from rules.regiments.profiles import MAX_MODELS, Sheet
from rules.regiments.unit import Fighter, Unit
from rules.regiments.views import pieces
from rules.regiments.vocabulary import VOCABULARY, Stat

_HEADINGS = {
    Stat.SKILL: "Skl",
    Stat.POWER: "Pow",
    Stat.DEFENSE: "Def",
    Stat.ATTACKS: "Att",
    Stat.WOUNDS: "Wnd",
    Stat.DISCIPLINE: "Dis",
    Stat.MOVE: "Mov",
}


class RegimentsArmoury(
    RegimentsChecks, RegimentsMenus, RegimentsPackReader, Armoury[Entry, Faction]
):
    ruleset, package, model = listings.RULESET, "rules.regiments", Faction
    sizes, usual_size, rule = tuple(MOST_UNITS), 1000, "G16"
    agreed_sizes = AGREED
    example = "15 Cleaver Mob, 5 wide, Two Hand Weapons"
    most_models = MAX_MODELS
    vocabulary = VOCABULARY

    @classmethod
    def catalogue(cls) -> Catalogue:
        return catalogue()

    @classmethod
    def built_in_rules(cls) -> Mapping[str, Rule]:
        return catalogue().properties

    def maps(self, points: int) -> Sequence[Table]:
        return [table for table in catalogue().maps if zones.size_of(table) is _table_size(points)]

    def armies_of(self, points: int) -> list[ArmyList]:
        if points in self.sizes or not self.allows_size(points):
            return [army for army in self.armies() if army.points == points]
        return list(_resized_armies(points))

    def offer(self, entry: Entry) -> Offer:
        """A count before a name is always of models, so no entry is read as of a fixed size."""
        return replace(super().offer(entry), standard=entry.standard + entry.abilities, fixed=False)

    def widths(self, entry: Entry, models: int) -> Sequence[int]:
        if not entry.type:
            return ()
        narrowest, widest = muster.troop_type(entry).widths
        return range(narrowest, widest + 1)

    def usual_width(self, widths: Sequence[int]) -> int:
        return widths[0]

    def cost(self, army: ArmyList, choice: Choice) -> int:
        recruit = if_legal(self.enlist, army.faction, choice)
        sheet = recruit and if_legal(self._sheet, recruit)
        return sheet.cost if sheet else 0

    def muster(self, army: ArmyList, side: Side) -> list[Unit]:
        units = [self._unit(r, side.unit_id(n)) for n, r in enumerate(self.recruits(army), 1)]
        for unit in units:
            unit.deployed = False
        return units

    def unit_faults(self, army: ArmyList, choice: Choice) -> list[Illegal]:
        """Check also that the unit can be formed, and is shallow enough to deploy (G13)."""
        if found := super().unit_faults(army, choice):
            return found
        try:
            unit = self._unit(self.enlist(army.faction, choice), "R1")
        except Illegal as fault:
            return [fault]
        size = _table_size(army.points)
        room = size.ambush_strip if zones.ambushes(unit) else size.strip
        if unit.block.depth <= room:
            return []
        depths = f"{inches(unit.block.depth, room)} deep, and its deployment zone is {inches(room)}"
        return [Illegal(f"{unit.name} would stand {depths}. Make it wider or smaller.", "G13")]

    def table_faults(self, army: ArmyList, table: Table) -> list[Illegal]:
        try:
            zones.require_table(table, army.points)
            for side in Side:
                zones.lay_out(table, self.muster(army, side), [])
        except Illegal as fault:
            return [fault]
        return []

    def can_draw(self, army: ArmyList, choice: Choice) -> bool:
        recruit = if_legal(self.enlist, army.faction, choice)
        return bool(recruit and if_legal(self._sheet, recruit))

    def piece(self, recruit: Recruit[Entry], unit_id: str) -> Piece:
        empty = Battle(table=catalogue().maps[0], armies={}, units={})
        return pieces.piece(empty, self._unit(recruit, unit_id))

    def stats(self, recruit: Recruit[Entry]) -> Mapping[str, int | str]:
        return dict(next(self.stat_lines(recruit)).stats)

    def stat_lines(self, recruit: Recruit[Entry]) -> Iterator[StatLine]:
        unit = self._unit(recruit, "R1")
        for fighter in reversed(unit.fighters):
            profile = fighter.profile
            weapon = [profile.weapon.name] if profile.weapon else []
            gear = (*by_name(profile.properties), *weapon, *by_name(profile.abilities))
            models = 1 if fighter.is_commander else unit.models
            yield StatLine(profile.name, models, _stats(fighter), gear)

    def pack_articles(self, name: str) -> Iterable[Article]:
        return listings.of_pack(self.faction(name), self.rule_pages(name))

    def _sheet(self, recruit: Recruit[Entry]) -> Sheet:
        return muster.sheet(catalogue().for_faction(self.faction(recruit.faction)), recruit)

    def _unit(self, recruit: Recruit[Entry], unit_id: str) -> Unit:
        return Unit.muster(unit_id, self._sheet(recruit), Point(0, 0), 0)


@lru_cache(maxsize=32)
def _resized_armies(points: int) -> tuple[ArmyList, ...]:
    armoury = RegimentsArmoury()
    armies = armoury.armies_of(standard(points))
    return tuple(ready_made.resized(armoury, army, points) for army in armies)


def _table_size(points: int) -> zones.TableSize:
    return zones.LARGE_TABLE if points > zones.MOST_POINTS_ON_SMALL_TABLE else zones.SMALL_TABLE


def _stats(fighter: Fighter) -> tuple[tuple[str, int], ...]:
    """Give the stats as equipped. A commander moves with its retinue, so shows no Move."""
    moves = fighter.profile is fighter.unit.body.profile
    shown = (stat for stat in _HEADINGS if moves or stat is not Stat.MOVE)
    return tuple((_HEADINGS[stat], fighter.stat(stat)) for stat in shown)
