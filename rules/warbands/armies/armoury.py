"""Factions, army lists and packs (W1 to W4)."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import ClassVar

from pydantic import Field

from rules.core.armies import factions
from rules.core.armies.armoury import Armoury
from rules.core.armies.catalogue import by_name
from rules.core.armies.factions import BaseEntry, Recruit, Upgrade
from rules.core.armies.force_chart import Quota
from rules.core.armies.importers.pack_files import Columns, Gathered
from rules.core.armies.lists import ArmyList
from rules.core.armies.outfitting import AnyFaction
from rules.core.armies.pack_spells import PackSpell
from rules.core.game.spellbook import Spellbook
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.special_rules.rule import Rule
from rules.core.table.scene import Piece
from rules.core.table.terrain import Table
from rules.warbands import ground
from rules.warbands.armies.borrowing import with_upgrades_borrowed
from rules.warbands.armies.equipment import Equipment
from rules.warbands.phases import deployment
from rules.warbands.profiles import (
    BIRD,
    BIRD_COST,
    BIRD_OF_PREY,
    MOST_INITIATIVE,
    MOST_MODELS,
    MOST_MOVE,
    Sheet,
    Stats,
    Type,
    Weapon,
)
from rules.warbands.special import type_rules
from rules.warbands.unit import Unit
from rules.warbands.views import cards, views
from rules.warbands.vocabulary import VOCABULARY

GOLD = 1650
CHART = {
    Type.WARLORD: (1, 4),
    Type.TROOP: (3, 6),
    Type.ELITES: (0, 3),
    Type.CAVALRY: (0, 2),
    Type.SIEGE: (0, 3),
    Type.BEHEMOTH: (0, 2),
    Type.FORTIFICATION: (0, 1),
}


class Entry(BaseEntry):
    types: tuple[Type, ...] = Field(alias="type", min_length=1, max_length=2)
    stats: Stats
    melee: Weapon | None = None
    ranged: Weapon | None = None
    wizard: bool = False

    @property
    def sections(self) -> tuple[str, ...]:
        return tuple(each.value for each in self.types)

    @property
    def gear(self) -> tuple[str, ...]:
        return ("Spells",) if self.wizard else ()

    def sheet(self) -> Sheet:
        """Make the sheet, before its faction's adjustments."""
        shared = {key: value for key, value in self if key in Sheet.model_fields}
        return Sheet(**shared | {"models": self.models[0], "rules": ()})


class Faction(factions.Faction[Entry]):
    move: int = Field(0, ge=-2, le=2)
    initiative: int = Field(0, ge=-2, le=2)
    fearless: bool = False
    equipment: tuple[Equipment, ...] = Field((), max_length=60)
    spells: tuple[PackSpell, ...] = Field((), alias="spell", max_length=30)

    def adjusted(self, sheet: Sheet) -> Sheet:
        """What cannot move still cannot, and nothing else is brought to a stop."""
        stats = sheet.stats
        changes = {
            "move": stats.move and min(max(stats.move + self.move, 1), MOST_MOVE),
            "initiative": min(max(stats.initiative + self.initiative, 0), MOST_INITIATIVE),
        }
        update = {"stats": stats.model_copy(update=changes), "fearless": self.fearless}
        return sheet.model_copy(update=update)


class WarbandsArmoury(Armoury[Entry, Faction]):
    usual_size, vocabulary = GOLD, VOCABULARY
    ruleset, package, model = "warbands", "rules.warbands", Faction
    sizes, agreed_sizes, currency = (1000, GOLD, 2200), range(650, 3001), "gold"
    rule, chart_rule = "W1", "W3"
    example = f"Town Spears, {BIRD_OF_PREY}"
    most_units = sum(most for _, most in CHART.values())
    most_models = max(MOST_MODELS.values())
    chart: ClassVar[Mapping[str, Quota]] = {
        type.value: Quota(fewest=fewest, most=most) for type, (fewest, most) in CHART.items()
    }
    equipment: ClassVar[Mapping[str, str]] = {
        BIRD_OF_PREY: f"{BIRD} for the whole unit, needing no sight"
    }
    columns: ClassVar[Columns] = {
        "type": ("types", "unit type"),
        "move": ("mv", "mov"),
        "health": ("hp",),
        "armor": ("armour", "arm"),
        "initiative": ("init", "ini"),
        "bravery": ("bra",),
    }

    @classmethod
    def built_in_rules(cls) -> Mapping[str, Rule]:
        return type_rules.RULES

    def sheet(self, recruit: Recruit[Entry]) -> Sheet:
        sheet = recruit.entry.sheet()
        for each in recruit.equipment:
            assert isinstance(each, Equipment)
            sheet = each.fitted_to(sheet)
        by_type = by_name(type_rules.of(sheet.type, sheet.ranged is not None))
        rules = by_name((*recruit.rules, *self.replacing(recruit.faction, by_type)))
        bought = {
            "cost": recruit.cost,
            "bird": BIRD_OF_PREY in recruit.options,
            "rules": tuple(rules.values()),
            "upgrade_lines": tuple(self._upgrade_lines(recruit)),
        }
        return self.faction(recruit.faction).adjusted(sheet.model_copy(update=bought))

    def _upgrade_lines(self, recruit: Recruit[Entry]) -> Iterator[str]:
        """A card has the text of what is not refereed elsewhere, so that is only named."""
        refereed = by_name(each for each in recruit.equipment if each.is_refereed)
        for name in recruit.options:
            if name != factions.GENERAL:
                yield self.rule_line(refereed[name]) if name in refereed else name

    def muster(self, army: ArmyList, side: Side) -> list[Unit]:
        """If the list names no general, it is the Warlord with the most Health."""
        recruits = self.recruits(army)
        units = [
            Unit.muster(side.unit_id(number), self.sheet(each), each.is_general)
            for number, each in enumerate(recruits, 1)
        ]
        for unit, recruit in zip(units, recruits, strict=True):
            unit.spellbook = Spellbook(self.pack_spells(recruit))
        max(units, key=lambda u: (u.general, u.is_warlord, u.sheet.stats.health)).general = True
        return units

    def table_faults(self, army: ArmyList, table: Table) -> list[Illegal]:
        ground.require_playable(table)
        return deployment.faults(table, [u for side in Side for u in self.muster(army, side)])

    def stats(self, recruit: Recruit[Entry]) -> Mapping[str, int | str]:
        unit = Unit.muster("R1", self.sheet(recruit))
        stats = unit.sheet.stats
        return {
            "Mov": int(unit.move),
            "Hea": stats.health,
            "Arm": unit.armor,
            "Ini": unit.initiative,
            "Bra": unit.bravery,
        }

    def piece(self, recruit: Recruit[Entry], unit_id: str) -> Piece:
        return views.piece(Unit.muster(unit_id, self.sheet(recruit), recruit.is_general))

    def options(self, entry: Entry) -> Sequence[Upgrade]:
        bird = Upgrade(name=BIRD_OF_PREY, cost=BIRD_COST, per="unit")
        return (*entry.options, bird) if Type.TROOP in entry.types else entry.options

    def may_be_general(self, entry: Entry) -> bool:
        return True

    def notes(self, entry: Entry) -> Iterable[str]:
        yield from cards.weapon_lines(entry.sheet())
        ours = by_name(
            e for faction in self.catalogue().factions.values() for e in faction.equipment
        )
        if any(option.name in ours for option in entry.options):
            yield "Its upgrades are house rules"

    def list_faults(self, army: ArmyList, recruits: Sequence[Recruit[Entry]]) -> Iterator[Illegal]:
        if (both := sum(len(recruit.entry.types) > 1 for recruit in recruits)) > 1:
            yield Illegal(f"One unit may be both Warlord and Behemoth; this has {both}.", "W4")

    def with_rules_checked(self, faction: AnyFaction, found: Gathered) -> AnyFaction:
        whole = with_upgrades_borrowed(faction, self.catalogue().factions.values())
        return super().with_rules_checked(whole, found)

    def entry_faults(self, entry: Entry) -> Iterator[Illegal]:
        yield from entry.sheet().faults()
        if BIRD_OF_PREY in by_name(entry.options):
            yield Illegal("Leave out that option: every Troop is offered a bird of prey.", "W29")
