"""What a button or menu means, packed into its id, so that it works after any restart."""

from dataclasses import dataclass, replace
from enum import StrEnum

from rules.core.sides import Side

MAX_ID = 100
_PREFIX = "wh"


class Does(StrEnum):
    """These values are in posted messages: never change or reuse one."""

    ACCEPT = "accept"
    DECLINE = "decline"
    ARMY = "army"
    REMATCH = "rematch"
    ALLOW_END = "end"
    ALLOW_UNDO = "undo"
    REFUSE = "refuse"
    TAKE_SEAT = "seat"
    CONCEDE = "concede"
    ORDER = "order"
    PANEL = "panel"
    UNIT = "unit"
    TRY = "try"
    NUDGE = "nudge"
    CONFIRM = "ok"
    EDIT_PLAN = "edit"
    STANDING = "standing"
    ROLL = "roll"
    RESOLVE = "resolve"
    RULE = "rule"
    POLICY = "policy"
    OWN_ARMIES = "mine"
    OWN_ARMY = "own"
    NEW_ARMY = "new"
    PASTE = "paste"
    BUILD = "build"
    SHOW_ARMY = "show"
    ADD_UNIT = "add"
    TURN_DIAL = "dial"
    REMOVE_UNIT = "remove"
    RESIZE = "size"
    ASK_NAME = "name"
    RENAME = "rename"
    SAVE_LIST = "save"
    DELETE_ARMY = "delarmy"
    DELETE_PACK = "delpack"
    FACTION = "faction"


@dataclass(frozen=True)
class Tap:
    does: Does
    game: int = 0
    """In the builder, the id of the army."""
    revision: int = 0
    """The revision that whoever presses it was looking at."""
    side: Side | None = None
    planning: bool = False
    text: str = ""
    stashed: bool = False
    """Whether `text` is the key of the real text, which was too long."""
    page: int = 0
    """It only keeps apart the ids of menus that do the same thing."""
    epoch: str = ""
    """The database's epoch when it was sent. A restore starts a new one."""

    def to(self, does: Does, text: str = "") -> "Tap":
        return replace(self, does=does, text=text, stashed=False)

    @property
    def parts(self) -> list[str]:
        """Of its text, which ends with whatever was picked from its menu."""
        return self.text.split("; ")

    @property
    def id(self) -> str:
        flags = (self.side or " ")[0].strip() + "p" * self.planning + "s" * self.stashed
        flags += str(self.page or "")
        return f"{_PREFIX}{self.epoch}:{self.does}:{self.game}:{self.revision}:{flags}:{self.text}"

    @classmethod
    def parse(cls, custom_id: str) -> "Tap | None":
        try:
            prefix, does, game, revision, flags, text = custom_id.split(":", 5)
            side = next((side for side in Side if side[0] in flags), None)
            tap = cls(Does(does), int(game), int(revision), side, "p" in flags, text, "s" in flags)
        except ValueError:
            return None
        epoch = prefix.removeprefix(_PREFIX)
        return replace(tap, epoch=epoch) if prefix.startswith(_PREFIX) else None
