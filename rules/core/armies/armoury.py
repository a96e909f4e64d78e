"""Everything that a game knows about armies. `tests/example_game/armoury.py` is a small example."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from rules.core.armies.faction_pages import FactionPages
from rules.core.armies.factions import Recruit
from rules.core.armies.importers.listing_reader import ListingReader
from rules.core.armies.list_checks import ListChecks
from rules.core.armies.lists import ArmyList, Choice
from rules.core.armies.menus import UnitMenus
from rules.core.armies.recruiting import EntryT, FactionT
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.table.scene import Piece
from rules.core.table.terrain import Table


@dataclass(frozen=True)
class StatLine:
    name: str
    models: int
    stats: tuple[tuple[str, int | str], ...]
    """Each value comes after a heading of about three letters."""
    gear: tuple[str, ...]


@dataclass(frozen=True)
class ParadeUnit:
    """A unit in the picture of an army, with its models and its card."""

    piece: Piece
    cost: int
    lines: tuple[StatLine, ...]


class Armoury(
    ListChecks[EntryT, FactionT],
    UnitMenus[EntryT, FactionT],
    ListingReader[EntryT, FactionT],
    FactionPages[EntryT, FactionT],
    ABC,
):
    """A game's factions as one server sees them: the built-in ones, and that server's packs.

    Each base class does one job, and holds the hooks for that job. A game fills in the settings
    of `Recruiting` and writes `muster`, `piece` and `stats`. Everything else has a default.
    """

    @abstractmethod
    def muster(self, army: ArmyList, side: Side) -> list[Any]:
        """Turn a legal army into the units that start a battle."""

    @abstractmethod
    def piece(self, recruit: Recruit[EntryT], unit_id: str) -> Piece:
        """Give a unit's piece for the picture of its army. It is Red's, anywhere, facing 0."""

    def table_faults(self, army: ArmyList, table: Table) -> list[Illegal]:
        """List the reasons why a legal army cannot deploy on a table."""
        return []

    @classmethod
    def of(cls, army: ArmyList) -> Self:
        """Make the armoury for an army that carries its own pack, as one in a battle does."""
        return cls([army.pack] if army.pack else [])

    def packed(self, army: ArmyList) -> ArmyList:
        """Give the army its own copy of its pack, ready for a battle."""
        return army.model_copy(update={"pack": self.packs.get(army.faction)})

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

    def parade(self, army: ArmyList) -> list[ParadeUnit]:
        """List the units for the picture of an army, leaving out any that cannot be drawn."""
        recruits = {
            Side.RED.unit_id(number): self.enlist(army.faction, choice)
            for number, choice in enumerate(army.units, 1)
            if self.can_draw(army, choice)
        }
        return [
            ParadeUnit(self.piece(recruit, unit_id), recruit.cost, tuple(self.stat_lines(recruit)))
            for unit_id, recruit in recruits.items()
        ]

    def can_draw(self, army: ArmyList, choice: Choice) -> bool:
        return not self.unit_faults(army, choice)

    def stat_lines(self, recruit: Recruit[EntryT]) -> Iterable[StatLine]:
        stats = tuple(self.stats(recruit).items())
        return [StatLine(recruit.entry.name, recruit.models, stats, recruit.gear)]
