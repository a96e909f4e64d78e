"""Army lists, and the sections that limit them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from pydantic import Field

from rules.core.text.data_files import Data


class Choice(Data):
    """One line of an army list: a faction's entry, and what was picked for it."""

    entry: str
    models: int | None = None
    width: int | None = None
    options: tuple[str, ...] = ()
    spells: tuple[str, ...] = ()
    retinue: "Choice | None" = None
    """The unit that a commander joins, or the mount that it rides."""


class Pack(Data):
    """A faction of a server's own, once it has been checked."""

    ruleset: str
    name: str
    data: str
    """JSON that only its ruleset reads."""


class ArmyList(Data):
    name: str
    faction: str
    points: int
    """The size of battle that it is built for."""
    about: str = ""
    units: tuple[Choice, ...]
    pack: Pack | None = None
    """Its own copy of its faction's pack, from the moment that it is chosen for a battle."""


class ArmyFile(Data):
    armies: tuple[ArmyList, ...] = Field(alias="army")


class Section(Data):
    """A group of a faction's entries, with the fewest and most allowed at each army size."""

    name: str
    limits: dict[int, tuple[int, int]]


def section_faults(sections: Sequence[Section], taken: Iterable[str], points: int) -> Iterator[str]:
    """`taken` holds the section of each unit in the army."""
    counts = Counter(taken)
    for section in sections:
        fewest, most = section.limits[points]
        if not fewest <= counts[section.name] <= most:
            yield (
                f"A {points}-point army takes {fewest} to {most} from {section.name}; "
                f"this has {counts[section.name]}."
            )
