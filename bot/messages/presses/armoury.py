"""The presses for armies that are not saved yet, for factions and for packs."""

from dataclasses import dataclass
from typing import Any

from bot.messages.presses.press import Press

ANY_GAME = "?"
"""This stands for a ruleset's key where the player has yet to choose a game."""


class ArmouryPress(Press): ...


@dataclass(frozen=True)
class NewArmy(ArmouryPress, code="new"):
    ruleset: str
    points: int
    """This is 0 if no size was given."""
    name: str = ""
    picked: str = ""
    """This is a faction or, if `ruleset` is `ANY_GAME`, a ruleset's key."""

    @classmethod
    def read_text(cls, text: str) -> dict[str, Any]:
        ruleset, points, *name, picked = text.split(cls.separator)
        return {"ruleset": ruleset, "points": int(points), "name": "".join(name), "picked": picked}


@dataclass(frozen=True)
class PasteList(ArmouryPress, code="paste"):
    ruleset: str
    text: str = ""


@dataclass(frozen=True)
class PasteNamedList(ArmouryPress, code="pasteas"):
    ruleset: str
    name: str
    text: str = ""


@dataclass(frozen=True)
class SaveList(ArmouryPress, code="save"):
    ruleset: str
    army_json: str


@dataclass(frozen=True)
class BrowseFactions(ArmouryPress, code="faction"):
    ruleset: str
    picked: str = ""
    """This is a faction or, if `ruleset` is `ANY_GAME`, a ruleset's key."""


@dataclass(frozen=True)
class DeletePack(ArmouryPress, code="delpack"):
    name: str
