"""The answers to the question that comes before a ruling."""

from dataclasses import dataclass
from enum import StrEnum

from bot.messages.presses.press import BattlePress
from db.games import OfferedBy
from rules.core.sides import Side


class Request(StrEnum):
    """What one player can ask of the other."""

    END = "end"
    UNDO = "undo"


@dataclass(frozen=True)
class RulingPress(BattlePress):
    revision: int
    side: Side
    """This is the side that asked."""


class AllowEnd(RulingPress, code="end"): ...


class AllowUndo(RulingPress, code="undo"): ...


@dataclass(frozen=True)
class AnswerAdjustment(RulingPress):
    checksum: str


class AllowAdjustment(AnswerAdjustment, code="adjust"): ...


class RefuseAdjustment(AnswerAdjustment, code="noadjust"): ...


class Concede(RulingPress, code="concede"): ...


@dataclass(frozen=True)
class AnswerPause(RulingPress):
    at: int
    days: int


class AllowPause(AnswerPause, code="pause"): ...


class RefusePause(AnswerPause, code="nopause"): ...


@dataclass(frozen=True)
class Award(BattlePress, code="award"):
    """A moderator confirms a result."""

    side: Side | None
    """This is the winner. With none, the battle is drawn."""


@dataclass(frozen=True)
class ActFor(RulingPress, code="act"):
    """A moderator confirms the order that their words were read as."""

    order: str = ""


@dataclass(frozen=True)
class RefuseRequest(RulingPress, code="refuse"):
    request: Request | None = None
    """A button of version 0.1.0 does not say which request it answers."""


@dataclass(frozen=True)
class SeatPress(BattlePress):
    """A button of version 0.1.0 holds only the two users, and not when or by whom."""

    separator = " "

    side: Side
    leaving_id: int
    invited_id: int
    at: int | None = None
    by: OfferedBy = OfferedBy.UNKNOWN


class TakeSeat(SeatPress, code="seat"): ...


class RefuseSeat(SeatPress, code="refuse"):
    """It shares its code with `RefuseRequest`, and is told apart by its text."""
