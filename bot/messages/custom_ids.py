"""The id of a button, menu or box: the one place where a press is written down and read back."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Self

from bot.messages.presses import KINDS, Press, RefuseRequest, RefuseSeat
from rules.core.sides import Side

_LONGEST = 100
_PREFIX = "wh"


@dataclass(frozen=True)
class CustomId:
    """Its text form is `wh<epoch>:<code>:<row id>:<revision>:<flags>:<text>`."""

    kind: type[Press]
    row_id: int
    """This is the id of the game or the army, or else 0."""
    revision: int
    side: Side | None
    planning: bool
    text: str
    stashed: bool = False
    """This is true if the text was too long, and `text` is the key that it is stashed under."""
    page: int = 0
    """This only keeps apart the ids of menus that do the same thing."""
    epoch: str = ""
    """This is the database's epoch when the control was sent. A restore starts a new one."""

    @classmethod
    def of(cls, press: Press, epoch: str = "", page: int = 0) -> Self:
        slots = vars(press)
        return cls(
            type(press),
            slots.get("game_id") or slots.get("army_id", 0),
            slots.get("revision", 0),
            slots.get("side"),
            slots.get("planning", False),
            press.write_text(),
            page=page,
            epoch=epoch,
        )

    @classmethod
    def parse(cls, written: str) -> Self | None:
        try:
            prefix, code, row_id, revision, flags, text = written.split(":", 5)
            kind, numbers = KINDS[code], (int(row_id), int(revision))
        except (KeyError, ValueError):
            return None
        if not prefix.startswith(_PREFIX):
            return None
        if kind is RefuseRequest and text[:1].isdigit():
            kind = RefuseSeat
        side = next((side for side in Side if side[0] in flags), None)
        epoch = prefix.removeprefix(_PREFIX)
        return cls(kind, *numbers, side, "p" in flags, text, "s" in flags, epoch=epoch)

    def __str__(self) -> str:
        flags = self.side[0] if self.side else ""
        flags += "p" if self.planning else ""
        flags += "s" if self.stashed else ""
        flags += str(self.page or "")
        slots = _PREFIX + self.epoch, self.kind.code, self.row_id, self.revision, flags, self.text
        return ":".join(map(str, slots))

    @property
    def too_long(self) -> bool:
        return len(str(self).encode("utf-16-le")) // 2 > _LONGEST

    def press(self, picked: Sequence[str] = ()) -> Press | None:
        """Make the press, with whatever was picked or typed. An id that makes no sense has none."""
        slots = {
            "game_id": self.row_id,
            "army_id": self.row_id,
            "revision": self.revision,
            "side": self.side,
            "planning": self.planning,
        }
        own = {each.name: slots[each.name] for each in fields(self.kind) if each.name in slots}
        text = "; ".join(filter(None, (self.text, *picked)))
        try:
            return self.kind(**own, **self.kind.read_text(text))
        except (IndexError, TypeError, ValueError):
            return None
