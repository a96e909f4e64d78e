"""The shape of a battle's record."""

from datetime import datetime
from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints

from db.games import Status
from db.log import Source
from rules.core.armies.lists import ArmyList
from rules.core.chance.events import Event, Result
from rules.core.sides import Side
from rules.core.table.terrain import Table

FORMAT = "warherald-battle"
VERSION = 2
"""This rises when a key changes its meaning or goes, but not for a new key with a default."""

Hex = Annotated[
    str, StringConstraints(strip_whitespace=True, to_lower=True, pattern=r"^\s*[0-9a-fA-F]{64}\s*$")
]


class Player(BaseModel):
    name: str
    computer: bool
    army: ArmyList | None
    army_sha256: Hex | None = None
    """It stays when `/forget` deletes the list."""


class EarlierSeed(BaseModel):
    """A seed that was replaced when the host restored a backup."""

    last_entry: int
    seed_sha256: Hex
    seed: Hex | None = None


class Step(BaseModel):
    """One entry of the log."""

    number: int
    at: datetime
    source: Source
    side: Side | None
    actor: str
    order: str
    undone: bool
    cause: str
    first_die: int = Field(ge=0)
    dice_rolled: int = Field(ge=0)
    events: tuple[Event, ...]


class BattleRecord(BaseModel):
    format: str = FORMAT
    version: int = VERSION
    ruleset: str
    points: int
    scenario: str
    map: str
    table: Table | None = None
    """A map that the server imported is given whole."""
    turns: int | None = None
    """The players agreed on this number of turns, in place of the usual one."""
    status: Status
    result: Result | None = None
    players: dict[Side, Player]
    seed_sha256: Hex
    seed: Hex | None = None
    """The seed is given only once the battle is over."""
    earlier_seeds: tuple[EarlierSeed, ...] = ()
    fingerprint: Hex | None = None
    """The fingerprint was taken when the battle ended."""
    dice_rolled: int
    log: tuple[Step, ...]
