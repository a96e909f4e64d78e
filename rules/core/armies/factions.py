"""What every ruleset's factions have in common. A ruleset subclasses these to add its stats."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Generic, Literal, TypeVar

from pydantic import BeforeValidator, Field

from rules.core.armies.armoury import MOST_OFFERS
from rules.core.armies.force_chart import Quota
from rules.core.text.allowed_names import About, PackName
from rules.core.text.data_files import Data
from rules.core.text.spreadsheets import whole_number
from rules.core.text.words import count, quoted

MOST_COST = 1500
MOST_OPTIONS = 12
GENERAL = "General"
"""The free option by which a list names its general."""


def read_range(value: Any) -> Any:
    """`10 to 20` or `10-20` as a pair, and `5` as a pair of fives."""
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


class Upgrade(Data):
    """A priced option of an entry."""

    name: str
    cost: int = Field(ge=0, le=MOST_COST)
    per: Literal["model", "unit"] = "model"
    """An entry that is priced as a whole unit pays once, whatever this says."""
    replaces: str | None = None
    limit: Quota = Quota()
    """For the whole army."""


class BaseEntry(Data):
    """An entry of a faction. Give every field that you add its bounds: packs are held to them."""

    priced_per_model: ClassVar[bool] = False

    name: PackName
    about: About = ""
    cost: int = Field(ge=0, le=MOST_COST)
    models: Span = (1, 1)
    """The fewest and the most."""
    limit: Quota = Quota()
    """How many units of it an army may take."""
    options: tuple[Upgrade, ...] = Field(default=(), max_length=MOST_OPTIONS)

    @property
    def sections(self) -> tuple[str, ...]:
        """The slots of the force chart that it fills. Menus list it under the first."""
        return ("Units",)

    @property
    def gear(self) -> tuple[str, ...]:
        """What it has anyway, for its card. A list may mention these, and they are passed over."""
        return ()


EntryT = TypeVar("EntryT", bound=BaseEntry)


class Faction(Data, Generic[EntryT]):
    """A field that you add needs a default, since a spreadsheet gives only entries."""

    name: PackName
    about: About = ""
    entries: tuple[EntryT, ...] = Field(alias="entry", min_length=1, max_length=MOST_OFFERS)


@dataclass(frozen=True)
class Recruit(Generic[EntryT]):
    """A line of an army list, with its names looked up and its gaps filled."""

    faction: str
    entry: EntryT
    models: int
    width: int | None
    upgrades: tuple[Upgrade, ...]

    @property
    def cost(self) -> int:
        models = self.models if self.entry.priced_per_model else 1
        extras = (each.cost * (models if each.per == "model" else 1) for each in self.upgrades)
        return self.entry.cost * models + sum(extras)

    @property
    def options(self) -> tuple[str, ...]:
        return tuple(each.name for each in self.upgrades)

    @property
    def gear(self) -> tuple[str, ...]:
        """What it has, once its options have replaced what they replace."""
        replaced = {each.replaces for each in self.upgrades}
        return *(name for name in self.entry.gear if name not in replaced), *self.options

    @property
    def is_general(self) -> bool:
        return GENERAL in self.options


def price(cost: str, models: tuple[int, int], per_model: bool = True) -> str:
    if models == (1, 1):
        return cost
    return f"{span(models)} models, " + (f"at {cost} each" if per_model else f"for {cost}")


def per_model(options: Iterable[Upgrade]) -> tuple[str, ...]:
    return tuple(option.name for option in options if option.per == "model")


def option_label(option: Upgrade, cost: str, says_per: bool) -> str:
    swap = f", in place of {option.replaces}" if option.replaces else ""
    per = f" a {option.per}" * says_per
    return f"{option.name}{swap}: {cost + per if option.cost else 'free'}"


def size_fault(name: str, models: tuple[int, int], taken: int) -> str | None:
    if models[0] <= taken <= models[1]:
        return None
    size = "is a single model" if models[1] == 1 else f"has {span(models)} models"
    return f"{name} {size}, not {taken}."


def ranks_of(models: int, width: int) -> str:
    ranks, rest = divmod(models, width)
    return count(ranks, "full rank") + f" and {rest} more" * bool(rest)


def span(limits: tuple[int, int]) -> str:
    return " to ".join(map(str, dict.fromkeys(limits)))
