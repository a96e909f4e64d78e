"""The presses of the army builder."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any, Concatenate

from bot.messages.presses.press import AnyPress, Fields, Press
from rules.core.armies.editing import Place


@dataclass(frozen=True)
class ArmyPress(Press):
    army_id: int = 0
    revision: int = 0

    def to(
        self,
        kind: Callable[Concatenate[int, int, Fields], AnyPress],
        *args: Fields.args,
        **kwargs: Fields.kwargs,
    ) -> AnyPress:
        """Make another press for the same page."""
        return kind(self.army_id, self.revision, *args, **kwargs)


@dataclass(frozen=True)
class OpenBuilder(ArmyPress, code="build"):
    place: Place | None = None
    """With no place, it opens the page of the whole army."""


@dataclass(frozen=True)
class ShowArmy(ArmyPress, code="show"):
    picked_id: int = 0
    """The menu of all a player's armies gives this in place of `army_id`."""


@dataclass(frozen=True)
class AddUnit(ArmyPress, code="add"):
    entry: str = ""


@dataclass(frozen=True)
class ChangeUnit(ArmyPress, code="dial"):
    _: KW_ONLY
    place: Place
    menu: str
    values: tuple[str, ...] = ()

    @classmethod
    def read_text(cls, text: str) -> dict[str, Any]:
        place, menu, *values = text.split(cls.separator)
        return {"place": Place.parse(place), "menu": menu, "values": tuple(values)}


@dataclass(frozen=True)
class RemoveUnit(ArmyPress, code="remove"):
    _: KW_ONLY
    place: Place


@dataclass(frozen=True)
class RepeatUnit(ArmyPress, code="repeat"):
    _: KW_ONLY
    place: Place


@dataclass(frozen=True)
class Resize(ArmyPress, code="size"):
    points: int = 0


@dataclass(frozen=True)
class AskUnitName(ArmyPress, code="call"):
    _: KW_ONLY
    place: Place


@dataclass(frozen=True)
class NameUnit(ArmyPress, code="called"):
    _: KW_ONLY
    place: Place
    name: str = ""


class AskName(ArmyPress, code="name"): ...


@dataclass(frozen=True)
class Rename(ArmyPress, code="rename"):
    name: str = ""


@dataclass(frozen=True)
class DeleteArmy(ArmyPress, code="delarmy"):
    name: str = ""
