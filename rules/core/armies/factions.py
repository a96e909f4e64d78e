"""What every ruleset's factions have in common. A ruleset subclasses these to add its stats."""

import math
import re
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Generic, Literal, Self, TypeVar

from pydantic import BeforeValidator, Field, model_validator

from rules.core.armies.limits import Limited, Names
from rules.core.armies.pack_parts import Cost, Equipment, FactionRule, RuleNames, Spell
from rules.core.refusals import Malformed
from rules.core.special_rules.rule import Rule
from rules.core.text.allowed_names import About, PackName
from rules.core.text.data_files import Data
from rules.core.text.lenient import Phrased
from rules.core.text.spreadsheets import whole_number
from rules.core.text.words import listing, quoted

MOST_OFFERS = 50
"""A faction's entries must fit into two menus."""
MOST_OPTIONS = 25
GENERAL = "General"
"""A list names its general by this free option."""
_OPTION = (
    r"(?P<name>.+?)[ :(+]+(?P<cost>\d{1,4}(?:\.5| ?½)?|½)(?: ?(?:pts|points|gold))?"
    r"(?: (?:per|a) (?P<per>model|unit))?\)?(?: (?:replaces|instead of) (?P<replaces>.+))?"
)


_AND_A_HALF = r"\+?(\d{0,4})(?: ?½|[.,]50?|(?:^| )1[/⁄]2)(?: ?(?:pts?|points?))?"


def read_range(value: Any) -> Any:
    """Read `10 to 20` or `10-20` as a pair, and `5` as a pair of fives."""
    if not isinstance(value, str | int):
        return value
    ends = [whole_number(end) for end in re.split(r" ?(?:[-–—−]|to) ?", str(value))]
    if len(ends) > 2 or not all(isinstance(end, int) for end in ends):
        raise ValueError(
            f"{quoted(str(value))} is not a range. "
            "Write `10 to 20`, which a spreadsheet will not take for a date."
        )
    return ends[0], ends[-1]


Span = Annotated[tuple[int, int], BeforeValidator(read_range)]


class Priced(Data):
    cost: Cost
    and_a_half: bool = False
    """A book may price a model at `5½`. A unit's whole price is rounded up."""

    @model_validator(mode="before")
    @classmethod
    def _split_a_half(cls, written: Any) -> Any:
        cost = written.get("cost") if isinstance(written, dict) else None
        if isinstance(cost, str | float) and (half := re.fullmatch(_AND_A_HALF, str(cost), re.I)):
            return written | {"cost": int(half[1] or 0), "and_a_half": True}
        return written

    @property
    def exact_cost(self) -> float:
        return self.cost + 0.5 if self.and_a_half else self.cost


class Upgrade(Priced, Limited, Phrased):
    """A priced option of an entry."""

    per: Literal["model", "unit"] = "model"
    """An entry that is priced as a whole unit pays once, whatever this says."""
    replaces: str | None = None
    only_with: Names = Field((), max_length=12)
    """A unit may buy it only if it buys one of these options too."""
    slot: str | None = Field(None, max_length=40)
    """A unit buys one option for each slot, such as one mount."""

    @property
    def place(self) -> str:
        """Name what it takes up. A unit cannot have two options in one place."""
        return self.replaces or self.slot or self.name

    @classmethod
    def fields_of(cls, phrase: str) -> dict[str, str]:
        """Read `Heavy Armor 2`, `War Banner 15 per unit` or `Handgun 1 replaces Crossbow`."""
        if not (found := re.fullmatch(_OPTION, phrase[:200], re.I)):
            raise Malformed(f"options: give {quoted(phrase)} a cost after its name, such as 15.")
        parts = {key: value for key, value in found.groupdict().items() if value}
        return parts | ({"per": found["per"].lower()} if found["per"] else {})


class BaseEntry(Priced, Limited):
    """A kind of unit that a faction offers. Each game's `Entry` adds its own stats.

    Give every new field its bounds, since packs are held to them. For a cell with a form of its
    own, such as `14/4`, use a `BeforeValidator` that also accepts the field's own JSON.
    """

    priced_per_model: ClassVar[bool] = False
    has_half_points: ClassVar[bool] = False

    name: PackName
    about: About = ""
    models: Span = (1, 1)
    """A unit has from the first to the second number of models."""
    options: tuple[Upgrade, ...] = Field(default=(), max_length=MOST_OPTIONS)
    rules: RuleNames = ()
    """These name its special rules, and any of the faction's equipment that it comes with."""

    @model_validator(mode="after")
    def _has_prices_of_its_game(self) -> Self:
        priced: tuple[Priced, ...] = self, *self.options
        halves = [each for each in priced if each.and_a_half]
        if halves and not self.has_half_points:
            raise ValueError(f"cost: “{halves[0].exact_cost}” is not a whole number")
        return self

    @property
    def sections(self) -> tuple[str, ...]:
        """List the sections of the force chart that it fills. Menus show it under the first."""
        return ("Units",)

    @property
    def gear(self) -> tuple[str, ...]:
        """List its standard equipment, which its card shows and a list may mention."""
        return ()

    @property
    def standard(self) -> tuple[str, ...]:
        """List all that every unit of it has: its gear, and then its rules."""
        return tuple(dict.fromkeys((*self.gear, *self.rules)))

    @property
    def goes_by(self) -> tuple[str, ...]:
        """List the names by which equipment says that it is for this entry."""
        return self.name, *self.sections, *self.standard

    @property
    def picks(self) -> tuple[str, ...]:
        """List the free extras that a unit picks from, such as spells."""
        return ()

    @property
    def attachable(self) -> tuple[str, ...]:
        """List the entries that a list may attach to this one, so that the two make one unit."""
        return ()


EntryT = TypeVar("EntryT", bound=BaseEntry)


class Faction(Data, Generic[EntryT]):
    """A list of entries. Any new field needs a default, since a spreadsheet gives only entries."""

    name: PackName
    about: About = ""
    entries: tuple[EntryT, ...] = Field(alias="entry", min_length=1, max_length=MOST_OFFERS)
    rules: tuple[FactionRule, ...] = Field((), alias="rule", max_length=100)
    """One with the name of a built-in rule takes its place in this faction."""
    army_rules: RuleNames = ()
    """Every entry has these."""
    equipment: tuple[Equipment, ...] = Field((), max_length=60)
    spells: tuple[Spell, ...] = Field((), alias="spell", max_length=30)


@dataclass(frozen=True)
class Offer:
    """An entry as the builder and the list reader see it, whatever its game."""

    name: str
    section: str
    summary: str
    models: tuple[int, int]
    options: tuple[str, ...]
    picks: tuple[str, ...]
    attachable: tuple[str, ...]
    standard: tuple[str, ...]
    """Every unit of the entry has these, but people often write them down too."""
    per_model: tuple[str, ...]
    """Each model pays for these options. A unit has just one of any other option."""
    fixed: bool
    """If the entry's size is fixed, `2x Rifles` may mean two units."""
    most_units: int
    """An army could take this many units of the entry."""

    @property
    def single(self) -> bool:
        return self.models == (1, 1)


@dataclass(frozen=True)
class Recruit(Generic[EntryT]):
    """A line of an army list, with its names looked up and its gaps filled."""

    faction: str
    entry: EntryT
    models: int
    width: int | None
    upgrades: tuple[Upgrade, ...] = ()
    picks: tuple[str, ...] = ()
    attached: "Recruit[EntryT] | None" = None
    equipment: tuple[Equipment, ...] = ()
    """It came with, or bought, this much of its faction's own equipment."""
    rules: tuple[Rule, ...] = ()
    """These are its army's, its entry's and its equipment's. An attached unit has its own."""

    @property
    def parts(self) -> "tuple[Recruit[EntryT], ...]":
        return (self, self.attached) if self.attached else (self,)

    @property
    def cost(self) -> int:
        return sum(part.own_cost for part in self.parts)

    @property
    def own_cost(self) -> int:
        models = self.models if self.entry.priced_per_model else 1
        extras = (u.exact_cost * (models if u.per == "model" else 1) for u in self.upgrades)
        return math.ceil(self.entry.exact_cost * models + sum(extras))

    @property
    def options(self) -> tuple[str, ...]:
        return tuple(each.name for each in self.upgrades)

    @property
    def gear(self) -> tuple[str, ...]:
        """List its equipment, once its options have replaced what they replace."""
        replaced = {each.replaces for each in self.upgrades}
        return *(name for name in self.entry.gear if name not in replaced), *self.options

    @property
    def is_general(self) -> bool:
        return GENERAL in self.options


def price(cost: str, models: tuple[int, int], per_model: bool = True) -> str:
    if models == (1, 1):
        return cost
    return f"{span(models)} models, " + (f"at {cost} each" if per_model else f"for {cost}")


def option_label(option: Upgrade, cost: str, says_per: bool) -> str:
    swap = f", in place of {option.replaces}" if option.replaces else ""
    per = f" a {option.per}" if says_per else ""
    beside = f", with {listing(option.only_with, 'or')}" if option.only_with else ""
    return f"{option.name}{swap}{beside}: {cost + per if option.exact_cost else 'free'}"


def size_fault(name: str, models: tuple[int, int], taken: int) -> str | None:
    if models[0] <= taken <= models[1]:
        return None
    size = "is a single model" if models[1] == 1 else f"has {span(models)} models"
    return f"{name} {size}, not {taken}."


def span(limits: tuple[int, int]) -> str:
    return " to ".join(map(str, dict.fromkeys(limits)))
