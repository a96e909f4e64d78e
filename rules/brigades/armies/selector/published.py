"""What we know about the published armies besides their rules' effects. It is never their text."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files

from pydantic import Field

from rules.brigades.armies.selector.army_file import ArmyFile
from rules.brigades.profiles import Kind
from rules.core.text import data_files
from rules.core.text.data_files import Data

FOLDER = files("rules.brigades") / "data/published/lists"
ARMY_RULES = "Army rules"


class Item(Data):
    names: tuple[str, ...]
    kinds: tuple[Kind, ...] = Field(alias="for")
    cost: int | None = None
    by_armour: Mapping[int, int] = {}
    by_hits: Mapping[int, int] = {}

    def cost_for(self, armour: int | None, hits: int) -> int | None:
        return self.cost or self.by_armour.get(armour or 0) or self.by_hits.get(hits)


class Clause(Data):
    """What a rule's text says about building an army."""

    army: str = ""
    name: str = ""
    most: int | None = None
    stands_in_for: str | None = None
    for_infantry_but: tuple[str, ...] | None = None
    """An attached stand is for all infantry but these."""
    spells: tuple[str, ...] = ()


class _Table(Data):
    item: tuple[Item, ...] = ()
    clause: tuple[Clause, ...] = ()
    checksums: Mapping[str, str] = {}


@cache
def _table(name: str) -> _Table:
    return data_files.load(_Table, FOLDER / f"{name}.toml")


def items() -> dict[str, Item]:
    return {name: item for item in _table("items").item for name in item.names}


def armies() -> list[str]:
    return list(_table("checksums").checksums)


def clause(army: str | None, name: str) -> Clause:
    found = (each for each in _table("clauses").clause if (each.army, each.name) == (army, name))
    return next(found, Clause())


def known_checksums() -> Mapping[str, str]:
    """Give the checksums of each published army's texts, with spaces between them."""
    return _table("checksums").checksums


def checksum(name: str, text: str) -> str:
    """Only a text's words, numbers and signs count, so that its layout may change."""
    words = re.findall(r"[-+](?=\d)|[^\W_]+", re.sub("[–−]", "-", f"{name} {text}").casefold())
    return hashlib.sha256(" ".join(words).encode()).hexdigest()[:8]


def checksums(file: ArmyFile) -> Iterator[str]:
    texts = [(each.name, each.text) for each in file.special_rules]
    texts += [*((each.name, each.text) for each in file.spells), (ARMY_RULES, file.army_rules)]
    return (checksum(name, text) for name, text in texts if text)


def army_of(file: ArmyFile, name: str, text: str) -> str | None:
    """Name the army in whose sense a rule or a spell is meant, if it is a published one.

    Homebrew often reuses a name, so a name alone is trusted only where there is no text.
    """
    if not file.is_revolution:
        return None
    if not text:
        return file.name
    wanted = checksum(name, text)
    armies = [army for army, known in known_checksums().items() if wanted in known]
    return file.name if file.name in armies else next(iter(armies), None)
