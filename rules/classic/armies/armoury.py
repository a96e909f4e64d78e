"""Classic's answers to the questions about armies (K9, K10)."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType

from rules.classic import ground
from rules.classic.armies.characters import WithCharacters
from rules.classic.armies.factions import Entry, Faction
from rules.classic.armies.muster import profile_of, unit_of
from rules.classic.battle import Battle
from rules.classic.mechanics import gear, sizes
from rules.classic.mechanics.gear import Gear
from rules.classic.mechanics.sizes import FEWEST_POINTS, MOST_POINTS, SMALLEST
from rules.classic.phases import deployment
from rules.classic.profiles import FEWEST_MODELS, HEADINGS, MOST_MODELS
from rules.classic.special import built_in
from rules.classic.unit import Unit
from rules.classic.views import descriptions, views
from rules.classic.vocabulary import VOCABULARY
from rules.core.armies.armoury import StatLine
from rules.core.armies.catalogue import by_name
from rules.core.armies.factions import Recruit, Upgrade
from rules.core.armies.lists import ArmyList, Choice
from rules.core.game.spellbook import Spellbook
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.special_rules.rule import Rule
from rules.core.table.scene import Piece
from rules.core.table.terrain import Table
from rules.core.text.words import listing

POINTS = 600
WIDEST = 12
_BASES = {Gear.MOUNT.capitalize(), Gear.LARGE.capitalize()}
_GEAR = {item.capitalize(): descriptions.gear(item) for item in Gear}
_COMMAND = {name: VOCABULARY.describe(built_in.RULES[name].effects) for name in built_in.PRICES}


class ClassicArmoury(WithCharacters):
    ruleset, package, model = "classic", "rules.classic", Faction
    vocabulary = VOCABULARY
    agreed_sizes = range(FEWEST_POINTS, MOST_POINTS + 1)
    sizes, rule = (500, POINTS, 1000, 1500, 2000), "K10"
    usual_size = least_guessed_size = POINTS
    example = "20 Levy, 5 wide"
    most_models = MOST_MODELS
    equipment = MappingProxyType(_GEAR | _COMMAND)
    columns = MappingProxyType(
        {stat: (heading.lower(),) for stat, heading in HEADINGS.items()}
        | {"equipment": ("gear",), "save": ("sv",)}
    )

    @classmethod
    def built_in_rules(cls) -> Mapping[str, Rule]:
        return built_in.RULES

    def options(self, entry: Entry) -> Sequence[Upgrade]:
        """Every regiment may have a standard and a musician, at its own price if it gives one."""
        listed = {*by_name(entry.options), *entry.rules}
        lacking = [name for name in built_in.PRICES if name not in listed]
        command = (Upgrade(name=name, cost=built_in.PRICES[name], per="unit") for name in lacking)
        return (*entry.options, *command) if entry.models[0] >= FEWEST_MODELS else entry.options

    def enlist(self, faction: str, choice: Choice) -> Recruit[Entry]:
        """A standard or a musician is bought as an option, and gives the rule of its name."""
        recruit = super().enlist(faction, choice)
        owned = by_name((*recruit.rules, *recruit.equipment))
        bought = [name for name in recruit.options if name in built_in.PRICES and name not in owned]
        known = built_in.RULES | by_name(self.replacing(faction, bought))
        return replace(recruit, rules=(*recruit.rules, *(known[name] for name in bought)))

    def notes(self, entry: Entry) -> list[str]:
        return [f"May lead {listing(entry.leads, 'or')}"] if entry.leads else []

    def gear_by_column(self) -> Mapping[str, Collection[str]]:
        return {"equipment": _GEAR}

    def maps(self, points: int) -> Sequence[Table]:
        return [
            each for each in self.catalogue().maps if sizes.of(each) is sizes.for_points(points)
        ]

    def muster(self, army: ArmyList, side: Side) -> list[Unit]:
        recruits = self.recruits(army)
        units = [unit_of(each, side.unit_id(number)) for number, each in enumerate(recruits, 1)]
        for unit, recruit in zip(units, recruits, strict=True):
            spells = by_name(spell for part in recruit.parts for spell in self.pack_spells(part))
            unit.spellbook = Spellbook(tuple(spells.values()))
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
        return descriptions.stat_line(unit_of(replace(recruit, attached=None), "R1"))

    def stat_lines(self, recruit: Recruit[Entry]) -> list[StatLine]:
        return [
            StatLine(part.entry.name, part.models, tuple(self.stats(part).items()), part.gear)
            for part in recruit.parts
        ]

    def piece(self, recruit: Recruit[Entry], unit_id: str) -> Piece:
        return views.piece(unit_of(recruit, unit_id))

    def widths(self, entry: Entry, models: int) -> Sequence[int]:
        """A unit may take any width that leaves it shallow enough for the deployment zone."""
        narrowest = -(-models // int(SMALLEST.zone_depth // entry.bare.base[1]))
        return range(narrowest, max(min(models, WIDEST), narrowest) + 1) if models > 1 else ()

    def recruit_faults(self, recruit: Recruit[Entry]) -> Iterator[Illegal]:
        for part in recruit.parts:
            if clash := gear.clash(profile_of(part).equipment):
                yield Illegal(f"{part.entry.name}: {clash}.", "K22")

    def entry_faults(self, entry: Entry) -> Iterator[Illegal]:
        if clash := gear.clash(entry.equipment):
            yield Illegal(f"{clash.capitalize()}.", "K22")
        if entry.is_character:
            if entry.models != (1, 1):
                yield Illegal("A character is a single model.", "K51")
        elif entry.leads:
            yield Illegal("It `leads` others, so add `character` to its equipment.", "K51")
        elif entry.models[0] < FEWEST_MODELS and Gear.LARGE not in entry.equipment:
            text = f"A regiment has at least {FEWEST_MODELS} models, unless they are large."
            yield Illegal(f"{text} For a hero, add `character` to its equipment.", "K9")
        for option in entry.options:
            if {option.name, option.replaces} & _BASES:
                yield Illegal(f"{option.name} would change its base. Make it another entry.", "K10")
            if Gear.CHARACTER.capitalize() in (option.name, option.replaces):
                yield Illegal("A character is an entry of its own, and not an option.", "K51")

    def entry_warnings(self, entry: Entry) -> Iterator[str]:
        armour = [option.name for option in entry.options if option.name.lower() in gear.ARMOUR]
        if entry.save is not None and armour:
            yield f"Its save is stated, so {armour[0]} does not improve it."
        if entry.leads and entry.bare.missile:
            yield "In a regiment he shoots only as his troops do, and not with his own weapon."
