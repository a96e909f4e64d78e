"""The first part of `Armoury`: a game's settings, its factions, and what a list's lines mean."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache, lru_cache
from types import MappingProxyType
from typing import Any, ClassVar, Generic

from typing_extensions import TypeVar

from rules.core.armies import catalogue, factions, outfitting
from rules.core.armies.catalogue import Catalogue, by_name
from rules.core.armies.factions import GENERAL, BaseEntry, Faction, Offer, Recruit, Upgrade
from rules.core.armies.force_chart import Quota
from rules.core.armies.lists import ArmyList, Choice, Pack
from rules.core.refusals import Illegal, if_legal
from rules.core.special_rules.rule import Rule
from rules.core.special_rules.vocabulary import Vocabulary
from rules.core.text import spelling
from rules.core.text.allowed_names import STORED
from rules.core.text.words import listing

# The defaults let code that serves every game write a plain `Armoury`.
EntryT = TypeVar("EntryT", bound=BaseEntry, default=Any)
FactionT = TypeVar("FactionT", bound=Faction[Any], default=Any)


class Recruiting(Generic[EntryT, FactionT]):
    """Looks up factions and entries, and turns each `Choice` of a list into a `Recruit`."""

    ruleset: str
    package: str
    """This package holds the game's `data`, `templates` and `glossary` folders."""
    model: type[FactionT]
    rule: str
    """This is the number of the rule that says what an army may take."""
    example: str
    """Hints show this as a typical line of a list."""
    currency = "points"
    sizes: Sequence[int]
    """The game has ready-made armies of these sizes."""
    agreed_sizes: range = range(0)
    """Players may also agree on any of these sizes."""
    usual_size = 0
    """A battle is of this size unless the players say otherwise. With 0, it is the first size."""
    least_guessed_size = 0
    """A list that states no size is taken to be for at least this one."""
    most_units = 20
    most_models = 60
    chart: ClassVar[Mapping[str, Quota]] = MappingProxyType({})
    """The force chart says how many units an army takes from each section."""
    chart_rule = ""
    """This is the number of the rule for the chart and for entries' limits, if `rule` is not."""
    limits_per: int | None = None
    """With 1000, the limits of entries and options are for each full 1000 points."""
    equipment: ClassVar[Mapping[str, str]] = MappingProxyType({})
    """This names each option that is built into the game, and says what it does."""
    vocabulary = Vocabulary({}, {}, {}, {})
    """A faction's effects are made of these words. With none, every rule is text alone."""

    def __init__(self, packs: Sequence[Pack] = ()) -> None:
        self.packs = {pack.name: pack for pack in packs if pack.ruleset == self.ruleset}

    # A game overrides whichever of these its rules need.

    @classmethod
    def built_in_rules(cls) -> Mapping[str, Rule]:
        """Give the rules that any faction may name without defining them. It is asked often."""
        return {}

    def options(self, entry: EntryT) -> Sequence[Upgrade]:
        """List an entry's options, with any that the rules offer to every entry of its kind."""
        return entry.options

    def may_be_general(self, entry: EntryT) -> bool:
        """Say whether the entry gets the option `General`. A list names at most one general."""
        return False

    def widths(self, entry: EntryT, models: int) -> Sequence[int]:
        """List the widths that a unit may stand in, if it stands in ranks."""
        return ()

    def usual_width(self, widths: Sequence[int]) -> int:
        return min(widths, key=lambda width: abs(width - 5))

    def stats(self, recruit: Recruit[EntryT]) -> Mapping[str, int | str]:
        """Give a unit's stats as it is equipped, each under a heading of about three letters."""
        return {}

    def force_chart(self, faction: str, points: int) -> Mapping[str, Quota]:
        """Override this in place of `chart` if the chart depends on the faction or the size."""
        return self.chart

    # Sizes and prices.

    @property
    def default_points(self) -> int:
        return self.usual_size or self.sizes[0]

    def allows_size(self, points: int) -> bool:
        return points in self.sizes or points in self.agreed_sizes

    @property
    def sizes_in_words(self) -> str:
        agreed = self.agreed_sizes
        sizes = f"{agreed[0]} to {agreed[-1]}" if agreed else listing(map(str, self.sizes), "or")
        return f"{sizes} {self.currency}"

    def size_refusal(self, asked: str) -> Illegal:
        return Illegal(f"An army is {self.sizes_in_words}, not {asked}.", self.rule)

    def money(self, amount: float, short: bool = False) -> str:
        if self.currency != "points":
            return f"{amount} {self.currency}"
        return f"{amount:.10g} {'pts' if short else 'point' if amount == 1 else 'points'}"

    def price(self, entry: EntryT) -> str:
        return factions.price(self.money(entry.exact_cost), entry.models, entry.priced_per_model)

    def short_price(self, entry: EntryT) -> str:
        cost, (fewest, most) = self.money(entry.exact_cost, short=True), entry.models
        if most == 1:
            return cost
        return f"{cost} each" if entry.priced_per_model else f"{cost} for {fewest}"

    def option_label(self, option: Upgrade, entry: EntryT) -> str:
        says_per = entry.priced_per_model and entry.models != (1, 1)
        return factions.option_label(option, self.money(option.exact_cost), says_per)

    # Factions and their entries.

    @classmethod
    def catalogue(cls) -> Catalogue[FactionT]:
        """Give the factions, maps and ready-made armies that are built in."""
        built_in: Catalogue[FactionT] = catalogue.load(cls.package, cls.model)
        return built_in

    def factions(self) -> Mapping[str, str]:
        """Give each faction's description, by its name."""
        own = (_opened(self.model, pack) for pack in self.packs.values())
        return {each.name: each.about for each in (*self.catalogue().factions.values(), *own)}

    def find_faction(self, name: str) -> str:
        return spelling.require(name, self.factions(), "faction", self.rule)

    def faction(self, name: str) -> FactionT:
        name = self.find_faction(name)
        found: FactionT
        if pack := self.packs.get(name):
            found = _opened(self.model, pack)
        elif (found := self.catalogue().factions[name]).equipment:
            found = _equipped(self.package, self.model, name)
        return found

    def entry(self, faction: str, name: str) -> EntryT:
        entries: dict[str, EntryT] = by_name(self.faction(faction).entries)
        return entries[spelling.require(name, entries, f"{faction} entry", self.rule)]

    def any_entry(self, name: str) -> EntryT:
        """Find an entry of any built-in faction, for a position file."""
        factions = self.catalogue().factions.values()
        entries: dict[str, EntryT] = by_name(each for f in factions for each in f.entries)
        return entries[spelling.require(name, entries, "entry")]

    def offered(self, entry: EntryT) -> dict[str, Upgrade]:
        """Give every option that a list may name for an entry, `General` included."""
        general = [Upgrade(name=GENERAL, cost=0)] if self.may_be_general(entry) else []
        return by_name((*self.options(entry), *general))

    def offers(self, faction: str) -> Mapping[str, Offer]:
        return {entry.name: self.offer(entry) for entry in self.faction(faction).entries}

    def offer(self, entry: EntryT) -> Offer:
        largest = max((*self.sizes, *self.agreed_sizes[-1:]))
        quotas = [self.chart[section] for section in entry.sections if section in self.chart]
        quotas += [entry.limit.scaled(largest, self.limits_per), Quota(most=entry.most)]
        priced_per_model = self.options(entry) if entry.priced_per_model else ()
        return Offer(
            entry.name,
            entry.sections[0],
            self.price(entry),
            entry.models,
            options=tuple(self.offered(entry)),
            picks=entry.picks,
            attachable=entry.attachable,
            standard=entry.standard,
            per_model=tuple(each.name for each in priced_per_model if each.per == "model"),
            fixed=entry.models[0] == entry.models[1],
            most_units=min([self.most_units, *(q.most for q in quotas if q.most is not None)]),
        )

    # The lines of a list.

    def enlist(self, faction: str, choice: Choice) -> Recruit[EntryT]:
        """Look up a choice. This refuses only an unknown name or an absurd size."""
        entry = self.entry(faction, choice.entry)
        models = entry.models[0] if choice.models is None else choice.models
        if not 1 <= models <= self.most_models:
            raise Illegal(factions.size_fault(entry.name, entry.models, models) or "", self.rule)
        offered, kind = self.offered(entry), f"option for {entry.name}"
        names = [spelling.require(name, offered, kind, self.rule) for name in choice.options]
        widths = self.widths(entry, models)
        width = self.usual_width(widths) if widths and choice.width is None else choice.width
        attached = (
            self.enlist(faction, choice.retinue) if choice.retinue and entry.attachable else None
        )
        upgrades = tuple(offered[name] for name in names)
        whole = self.faction(faction)
        return Recruit(
            faction,
            entry,
            models,
            width,
            upgrades,
            choice.spells,
            attached,
            outfitting.equipment_of(whole, entry, upgrades),
            outfitting.rules_of(whole, entry, upgrades, self.built_in_rules()),
        )

    def replacing(self, faction: str, built_in: Collection[str]) -> tuple[Rule, ...]:
        """List a faction's own rules that take the place of some built-in ones."""
        own = (rule for rule in self.faction(faction).rules if rule.name in built_in)
        return tuple(map(outfitting.carried, own))

    def recruits(self, army: ArmyList) -> list[Recruit[EntryT]]:
        return [self.enlist(army.faction, choice) for choice in army.units]

    def cost(self, army: ArmyList, choice: Choice) -> int:
        """Price a choice with its attached unit. One that no longer makes sense costs nothing."""
        recruit = if_legal(self.enlist, army.faction, choice)
        return recruit.cost if recruit else 0

    def total(self, army: ArmyList) -> int:
        return sum(self.cost(army, choice) for choice in army.units)


@lru_cache(maxsize=256)
def _opened(model: Any, pack: Pack) -> Any:
    return outfitting.with_equipment_on_offer(model.model_validate_json(pack.data, context=STORED))


@cache
def _equipped(package: str, model: Any, name: str) -> Any:
    return outfitting.with_equipment_on_offer(catalogue.load(package, model).factions[name])
