"""What a ruleset has built in: the TOML files in its `data/factions`, `maps` and `armies`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Generic, Protocol, TypeVar

from rules.core.armies.lists import ArmyFile, ArmyList
from rules.core.table.terrain import Table
from rules.core.text import data_files


class _Named(Protocol):
    @property
    def name(self) -> str: ...


Named = TypeVar("Named", bound=_Named)
Model = TypeVar("Model", bound=data_files.Data)


@dataclass(frozen=True)
class Catalogue(Generic[Model]):
    """A game's built-in data. Every server shares it, so it never holds a pack."""

    factions: Mapping[str, Model]
    maps: tuple[Table, ...]
    armies: tuple[ArmyList, ...]


@cache
def load(package: str, faction: Any) -> Catalogue[Any]:
    data = files(package) / "data"
    lists = data_files.load_all(ArmyFile, data / "armies")
    return Catalogue(
        factions=by_name(data_files.load_all(faction, data / "factions")),
        maps=tuple(data_files.load_all(Table, data / "maps")),
        armies=tuple(army for file in lists for army in file.armies),
    )


def by_name(things: Iterable[Named]) -> dict[str, Named]:
    return {thing.name: thing for thing in things}
