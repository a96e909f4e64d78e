"""The questions about armies that every ruleset answers, for the builder, lists and packs."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from importlib.resources import files
from typing import Any, Self

from rules.core.armies.catalogue import Catalogue
from rules.core.armies.lists import ArmyList, Choice, Pack
from rules.core.glossary.articles import Article
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.table.scene import Piece
from rules.core.table.terrain import Table
from rules.core.text import spelling
from rules.core.text.words import count, listing

MOST_OFFERS = 50
"""In one faction: two menus' worth."""
MOST_MENUS, MOST_MENU_ITEMS = 4, 25


class PackForm(StrEnum):
    TOML = "toml"
    CSV = "csv"
    PROFILES = "txt"
    """A form of the ruleset's own, short enough to paste."""


@dataclass(frozen=True)
class Offer:
    """An entry of a faction, and the names that a line of a list may give with it."""

    name: str
    section: str
    summary: str
    models: tuple[int, int]
    options: tuple[str, ...] = ()
    spells: tuple[str, ...] = ()
    retinues: tuple[str, ...] = ()
    standard: tuple[str, ...] = ()
    """What it has anyway. People often write that down too."""
    per_model: tuple[str, ...] = ()
    """The options that each model pays for. A unit has just one of any other."""
    fixed: bool = False
    """Whether its size is fixed, so that `2x Rifles` may mean two units."""
    most_units: int = 0
    """How many units of a fixed size an army could take."""

    @property
    def single(self) -> bool:
        return self.models == (1, 1)


@dataclass(frozen=True)
class MenuItem:
    label: str
    value: str
    about: str = ""
    chosen: bool = False


@dataclass(frozen=True)
class UnitMenu:
    """One menu of the builder."""

    key: str
    prompt: str
    items: tuple[MenuItem, ...]
    many: bool = False
    """Whether any number may be chosen, and not just one."""


@dataclass(frozen=True)
class StatLine:
    name: str
    models: int
    stats: tuple[tuple[str, int | str], ...]
    """Each under a heading of about three letters."""
    gear: tuple[str, ...]


@dataclass(frozen=True)
class ParadeUnit:
    """A unit on parade: its models, and its card."""

    piece: Piece
    cost: int
    lines: tuple[StatLine, ...]


class Armoury(ABC):
    """A ruleset's factions as one server sees them: the built-in ones, and that server's packs."""

    ruleset: str
    package: str
    """The one that holds its `templates` folder."""
    sizes: Sequence[int]
    usual_size = 0
    """A battle is of this size unless the players say otherwise. With 0, it is the first."""
    agreed_sizes: range = range(0)
    """The other limits that players may agree on."""
    rule: str
    """The number of the rule that says what an army may take."""
    example: str
    """A line of a list."""
    currency = "points"
    most_units = 20
    pack_forms: Sequence[PackForm] = (PackForm.TOML, PackForm.CSV)

    def __init__(self, packs: Sequence[Pack] = ()) -> None:
        self.packs = {pack.name: pack for pack in packs if pack.ruleset == self.ruleset}

    @abstractmethod
    def factions(self) -> Mapping[str, str]:
        """What each is about."""

    @abstractmethod
    def offers(self, faction: str) -> Mapping[str, Offer]: ...

    @abstractmethod
    def cost(self, army: ArmyList, choice: Choice) -> int:
        """With its retinue. Nothing, for a choice that no longer makes sense."""

    @abstractmethod
    def unit_faults(self, army: ArmyList, choice: Choice) -> list[Illegal]: ...

    @abstractmethod
    def army_faults(self, army: ArmyList) -> list[Illegal]:
        """Those that belong to no one unit."""

    @abstractmethod
    def recruit(self, army: ArmyList, entry: str) -> Choice:
        """A legal unit of an entry, to start from."""

    @abstractmethod
    def unit_menus(self, army: ArmyList, choice: Choice) -> list[UnitMenu]:
        """A retinue is a choice too, with menus of its own."""

    @abstractmethod
    def pick(self, army: ArmyList, choice: Choice, menu: str, values: Sequence[str]) -> Choice: ...

    @abstractmethod
    def parade(self, army: ArmyList) -> list[ParadeUnit]:
        """The units that are complete enough to draw."""

    @abstractmethod
    def pack_form(self, text: str) -> PackForm | None:
        """None for text that does not look like a pack."""

    @abstractmethod
    def read_pack(self, raw: bytes, file_name: str) -> Pack:
        """Refuses with every fault. A spreadsheet that names no faction takes its file's name."""

    @abstractmethod
    def glossary(self) -> Sequence[Article]:
        """The entries that the packs add."""

    @classmethod
    @abstractmethod
    def catalogue(cls) -> Catalogue[Any]:
        """Give the factions, maps and ready-made armies that are built in."""

    @abstractmethod
    def muster(self, army: ArmyList, side: Side) -> list[Any]:
        """Turn a legal army into the units that start a battle."""

    @abstractmethod
    def rulebook(self, facts: Mapping[str, object]) -> Sequence[Article]:
        """Give the glossary's chapters, and an article for each map, faction and unit."""

    def table_faults(self, army: ArmyList, table: Table) -> list[Illegal]:
        """List the reasons why a legal army cannot deploy on a table."""
        return []

    @classmethod
    def of(cls, army: ArmyList) -> Self:
        """Make the armoury for an army that carries its own pack, as one in a battle does."""
        return cls([army.pack] if army.pack else [])

    @property
    def default_points(self) -> int:
        return self.usual_size or self.sizes[0]

    def maps(self, points: int) -> Sequence[Table]:
        """List the maps for a battle of this size."""
        return self.catalogue().maps

    def armies(self) -> Sequence[ArmyList]:
        """List the ready-made armies, of every size."""
        return self.catalogue().armies

    def armies_of(self, points: int) -> list[ArmyList]:
        """List the ready-made armies of a size. An agreed size gets the next smaller, if legal."""
        size = max((size for size in self.sizes if size <= points), default=0)
        armies = [army for army in self.armies() if army.points == size]
        if size == points:
            return armies
        resized = (army.model_copy(update={"points": points}) for army in armies)
        return [army for army in resized if not self.faults(army)]

    def warnings(self, faction: str) -> list[str]:
        """What a pack's author should know of a pack that was accepted."""
        return []

    @abstractmethod
    def passed_over(self, text: str) -> list[str]:
        """The rows and columns of an accepted pack that were taken for its author's own notes."""

    @abstractmethod
    def defused(self, text: str) -> str:
        """A pack in `PackForm.CSV` that reads the same, and has no cell that starts a formula."""

    def with_profiles(self, old: str, new: str) -> str:
        """Two texts in `PackForm.PROFILES` as one. Of two units with one name, the new stays."""
        return new

    def template(self, form: PackForm) -> str:
        """A small pack that imports as it is."""
        return (files(self.package) / "templates" / f"pack.{form}").read_text(encoding="utf-8")

    def money(self, amount: int, short: bool = False) -> str:
        if self.currency != "points":
            return f"{amount} {self.currency}"
        return f"{amount} pts" if short else count(amount, "point")

    def allows_size(self, points: int) -> bool:
        return points in self.sizes or points in self.agreed_sizes

    @property
    def sizes_in_words(self) -> str:
        agreed = self.agreed_sizes
        sizes = f"{agreed[0]} to {agreed[-1]}" if agreed else listing(map(str, self.sizes), "or")
        return f"{sizes} {self.currency}"

    def size_refusal(self, asked: str) -> Illegal:
        return Illegal(f"An army is {self.sizes_in_words}, not {asked}.", self.rule)

    def find_faction(self, name: str) -> str:
        return spelling.require(name, self.factions(), "faction", self.rule)

    def total(self, army: ArmyList) -> int:
        return sum(self.cost(army, choice) for choice in army.units)

    def faults(self, army: ArmyList) -> list[Illegal]:
        if army.faction not in self.factions():
            return [Illegal(f"This server has no faction called {army.faction}.", self.rule)]
        found = [fault for choice in army.units for fault in self.unit_faults(army, choice)]
        return found + self.army_faults(army)

    def packed(self, army: ArmyList) -> ArmyList:
        """The army with its own copy of its pack, ready for a battle."""
        return army.model_copy(update={"pack": self.packs.get(army.faction)})
