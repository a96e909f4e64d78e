"""Classic's answers to the questions about armies (K9, K10)."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from types import MappingProxyType

from pydantic import Field

from rules.classic import ground, sizes
from rules.classic.armies.equipment import Equipment
from rules.classic.battle import Battle
from rules.classic.mechanics import gear
from rules.classic.mechanics.gear import Gear
from rules.classic.phases import deployment
from rules.classic.profiles import FEWEST_MODELS, HEADINGS, MOST_MODELS, Profile, Save, Spell, Stats
from rules.classic.sizes import FEWEST_POINTS, MOST_POINTS, SMALLEST
from rules.classic.unit import Unit
from rules.classic.views import descriptions, views
from rules.classic.vocabulary import VOCABULARY
from rules.core.armies import factions
from rules.core.armies.armoury import Armoury
from rules.core.armies.factions import BaseEntry, Recruit
from rules.core.armies.lists import ArmyList
from rules.core.game.spellbook import Spellbook
from rules.core.ranked import ranks
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.table.scene import Piece
from rules.core.table.terrain import Table

POINTS = 600
WIDEST = 12
_BASES = {Gear.MOUNT.capitalize(), Gear.LARGE.capitalize()}


class Entry(BaseEntry):
    priced_per_model = has_half_points = True

    stats: Stats
    equipment: tuple[Gear, ...] = Field(default=(), max_length=len(Gear))
    save: Save | None = None
    """This replaces the save that its equipment would give (K8)."""

    @property
    def sections(self) -> tuple[str, ...]:
        return (Profile(name=self.name, stats=self.stats, equipment=self.equipment).section,)

    @property
    def gear(self) -> tuple[str, ...]:
        return tuple(item.capitalize() for item in self.equipment)


class Faction(factions.Faction[Entry]):
    equipment: tuple[Equipment, ...] = Field((), max_length=60)
    spells: tuple[Spell, ...] = Field((), alias="spell", max_length=30)


class ClassicArmoury(Armoury[Entry, Faction]):
    ruleset, package, model = "classic", "rules.classic", Faction
    vocabulary = VOCABULARY
    agreed_sizes = range(FEWEST_POINTS, MOST_POINTS + 1)
    sizes, rule = (POINTS,), "K10"
    example = "20 Levy, 5 wide"
    most_models = MOST_MODELS
    equipment = MappingProxyType({item.capitalize(): descriptions.gear(item) for item in Gear})
    columns = MappingProxyType(
        {stat: (heading.lower(),) for stat, heading in HEADINGS.items()}
        | {"equipment": ("gear",), "save": ("sv",)}
    )

    def gear_by_column(self) -> Mapping[str, Collection[str]]:
        return {"equipment": self.equipment}

    def maps(self, points: int) -> Sequence[Table]:
        return [
            each for each in self.catalogue().maps if sizes.of(each) is sizes.for_points(points)
        ]

    def muster(self, army: ArmyList, side: Side) -> list[Unit]:
        recruits = self.recruits(army)
        units = [unit_of(each, side.unit_id(number)) for number, each in enumerate(recruits, 1)]
        for unit, recruit in zip(units, recruits, strict=True):
            unit.spellbook = Spellbook(self.pack_spells(recruit))
        return units

    def table_faults(self, army: ArmyList, table: Table) -> list[Illegal]:
        try:
            ground.require_known(table)
            for side in Side:  # Either edge may fall to it.
                deployment.lay_out(Battle(table, {}, {}), self.muster(army, side))
        except Illegal as fault:
            return [fault]
        return []

    def stats(self, recruit: Recruit[Entry]) -> Mapping[str, int | str]:
        return descriptions.stat_line(unit_of(recruit, "R1"))

    def piece(self, recruit: Recruit[Entry], unit_id: str) -> Piece:
        return views.piece(unit_of(recruit, unit_id))

    def widths(self, entry: Entry, models: int) -> Sequence[int]:
        """A unit may take any width that leaves it shallow enough for the deployment zone."""
        depth = Profile(name=entry.name, stats=entry.stats, equipment=entry.equipment).base[1]
        narrowest = -(-models // int(SMALLEST.zone_depth // depth))
        return range(narrowest, max(min(models, WIDEST), narrowest) + 1) if models > 1 else ()

    def recruit_faults(self, recruit: Recruit[Entry]) -> Iterator[Illegal]:
        if clash := gear.clash(profile_of(recruit).equipment):
            yield Illegal(f"{recruit.entry.name}: {clash}.", "K22")

    def entry_faults(self, entry: Entry) -> Iterator[Illegal]:
        if clash := gear.clash(entry.equipment):
            yield Illegal(f"{clash.capitalize()}.", "K22")
        if entry.models[0] < FEWEST_MODELS and Gear.LARGE not in entry.equipment:
            text = f"A regiment has at least {FEWEST_MODELS} models, unless they are large."
            yield Illegal(text, "K9")
        for option in entry.options:
            if {option.name, option.replaces} & _BASES:
                yield Illegal(f"{option.name} would change its base. Make it another entry.", "K10")

    def entry_warnings(self, entry: Entry) -> Iterator[str]:
        armour = [option.name for option in entry.options if option.name.lower() in gear.ARMOUR]
        if entry.save is not None and armour:
            yield f"Its save is stated, so {armour[0]} does not improve it."


def profile_of(recruit: Recruit[Entry]) -> Profile:
    from_the_pack = {each.name for each in recruit.equipment}
    profile = Profile(
        name=recruit.entry.name,
        stats=recruit.entry.stats,
        equipment=tuple(Gear(name.lower()) for name in recruit.gear if name not in from_the_pack),
        stated_save=recruit.entry.save,
        cost=recruit.cost / recruit.models,
        rules=recruit.rules,
    )
    for each in recruit.equipment:
        assert isinstance(each, Equipment)
        profile = each.fitted_to(profile)
    return profile


def unit_of(recruit: Recruit[Entry], id: str) -> Unit:
    """Make a unit that has yet to be placed."""
    rows = tuple(ranks.rows(recruit.models, recruit.width or 1))
    unit = Unit.muster(id, profile_of(recruit), rows, Point(0, 0))
    unit.deployed = False
    return unit
