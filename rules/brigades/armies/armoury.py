"""Brigades' answers to the questions about armies."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType

from rules.brigades import ground, profiles
from rules.brigades.armies import factions
from rules.brigades.armies.factions import MOUNT, SKIRMISHERS, SWORD, WIZARDRY, Entry
from rules.brigades.mechanics.table import shapes
from rules.brigades.profiles import Kind, Profile, Sheet, Trait
from rules.brigades.unit import Unit
from rules.brigades.views import board
from rules.brigades.vocabulary import VOCABULARY
from rules.core.armies.armoury import Armoury, ParadeUnit
from rules.core.armies.factions import Faction, Recruit, Upgrade
from rules.core.armies.force_chart import Quota
from rules.core.armies.importers.pack_files import Lengths
from rules.core.armies.lists import ArmyList, Choice
from rules.core.refusals import Illegal, Malformed, if_legal
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.table.scene import Piece
from rules.core.table.terrain import Table
from rules.core.text.words import listing, signed


class BrigadesArmoury(Armoury[Entry, Faction[Entry]]):
    ruleset, package, model = "brigades", "rules.brigades", Faction[Entry]
    sizes, agreed_sizes = (1000, 2000), range(500, 3001)
    rule = "C51"
    example = "2x Guild Halberds"
    most_units, most_models = factions.MOST_UNITS, 1
    vocabulary = VOCABULARY
    lengths = Lengths.CENTIMETRES
    limits_per = factions.LIMITS_PER
    chart = MappingProxyType({"General": Quota(fewest=1, most=1)})
    equipment = factions.EQUIPMENT
    columns = MappingProxyType(
        {
            "type": ("kind", "unit type", "troop type"),
            "attacks": ("attack", "att"),
            "armour": ("save", "arm"),
            "stands": ("size", "unit size"),
            "traits": ("special", "special rules"),
            "command": ("cmd",),
        }
    )

    def options(self, entry: Entry) -> Sequence[Upgrade]:
        return entry.upgrades

    def muster(self, army: ArmyList, side: Side) -> list[Unit]:
        sheets = map(sheet_of, self.recruits(army))
        troops_first = sorted(sheets, key=lambda sheet: sheet.profile.type.is_character)
        return [Unit.muster(side.unit_id(n), sheet) for n, sheet in enumerate(troops_first, 1)]

    def table_faults(self, army: ArmyList, table: Table) -> list[Illegal]:
        """A legal army has room on any map that has only this game's terrain."""
        ground.require_known(table)
        return []

    def stats(self, recruit: Recruit[Entry]) -> Mapping[str, int | str]:
        sheet = sheet_of(recruit)
        profile = sheet.profile
        if profile.command:
            return {"Cmd": profile.command, "Att": signed(profile.attacks + sheet.bonus_attacks)}
        return {
            "Att": f"{profile.attacks}/{profile.shots}" if profile.shots else profile.attacks,
            "Rng": profile.shooting_range if profile.shots else "–",
            "Hits": profile.hits,
            "Arm": f"{profile.armour}+" if profile.armour else "–",
            "Stands": sheet.stands,
        }

    def piece(self, recruit: Recruit[Entry], unit_id: str) -> Piece:
        unit = Unit.muster(unit_id, sheet_of(recruit))
        unit.footprint = shapes.centred(
            Point(0, 0), 0, unit.size, len(unit.roles), unit.usual_shape
        )
        return board.piece(unit)

    def parade(self, army: ArmyList) -> list[ParadeUnit]:
        """Characters come last, as they are numbered in a battle."""

        def is_character(choice: Choice) -> bool:
            entry = if_legal(self.entry, army.faction, choice.entry)
            return bool(entry and entry.type.is_character)

        units = tuple(sorted(army.units, key=is_character))
        return super().parade(army.model_copy(update={"units": units}))

    def notes(self, entry: Entry) -> Iterator[str]:
        if entry.spells and not entry.profile_spells:
            yield f"With {WIZARDRY.name}: {listing(spell.capitalize() for spell in entry.spells)}"

    def list_faults(self, army: ArmyList, recruits: Sequence[Recruit[Entry]]) -> Iterator[Illegal]:
        if (swords := sum(SWORD.name in each.options for each in recruits)) > 1:
            yield Illegal(f"An army takes no item twice, and this has {swords} Swords.", self.rule)
        if recruits and all(each.entry.type.is_character for each in recruits):
            yield Illegal("The army has only characters. Give it a unit to command.", self.rule)

    def entry_faults(self, entry: Entry) -> Iterator[Illegal]:
        try:
            _ = entry.profile
        except Malformed as fault:
            yield Illegal(fault.message)
        if entry.type is Kind.WIZARD and not entry.spells:
            yield Illegal("A wizard needs spells.", "C47")
        if entry.spells and entry.type not in (Kind.WIZARD, Kind.GENERAL):
            yield Illegal("Only a wizard or a general has spells.", "C47")
        if entry.weapon and entry.type is not Kind.ARTILLERY:
            yield Illegal(f"Only artillery has a {entry.weapon}.", "C46")
        for option in entry.options:
            if option.name != SKIRMISHERS:
                yield Illegal(f"Leave {option.name} out: the rules say who may buy it.", self.rule)
            elif entry.type is not Kind.INFANTRY or Trait.FANATIC in entry.traits:
                yield Illegal("Skirmishers are for infantry that is not fanatic.", "C55")


def sheet_of(recruit: Recruit[Entry]) -> Sheet:
    entry, prices = recruit.entry, {each.name: each.cost for each in recruit.upgrades}

    def bought(upgrade: Upgrade, **brings: object) -> profiles.Upgrade | None:
        described = {"name": upgrade.name, "points": upgrade.cost, **brings}
        return profiles.Upgrade.model_validate(described) if upgrade.name in prices else None

    return Sheet(
        profile=entry.profile,
        sword=bought(SWORD, attacks=profiles.SWORD_ATTACKS),
        skirmisher=_skirmisher(prices[SKIRMISHERS]) if SKIRMISHERS in prices else None,
        mount=bought(
            MOUNT, attacks=factions.MOUNT_ATTACKS, traits=(Trait.FLYING, Trait.TERRIFYING)
        ),
        wizard=bought(WIZARDRY, spells=entry.spells),
    )


def _skirmisher(points: int) -> Profile:
    attacks = factions.SKIRMISHER_ATTACKS
    return Profile(name=SKIRMISHERS, type=Kind.INFANTRY, attacks=attacks, points=points)
