"""What happens in a battle, as typed records. Reports, logs and `--json` all read these."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from rules.core.sides import Side
from rules.core.table.geometry import Point


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Modifier(Frozen):
    """A named change to a number."""

    name: str
    by: int


class Result(Frozen):
    """How a battle ended. With no winner, it is a draw."""

    winner: Side | None
    reason: str

    @property
    def verdict(self) -> str:
        return f"{self.winner.label} wins" if self.winner else "A draw"


class _Event(Frozen):
    text: str
    """The text says what happened, in a player's words."""
    secret: bool = False
    """Only the player who gave the order sees a secret event."""


class PhaseBegan(_Event):
    event: Literal["phase"] = "phase"
    turn: int
    phase: str


class Declared(_Event):
    """A choice that takes effect later, or that changes nothing."""

    event: Literal["declare"] = "declare"
    action: str
    unit: str | None = None
    target: str | None = None


class Moved(_Event):
    event: Literal["move"] = "move"
    unit: str
    how: str
    to: Point
    facing: float


class Attacked(_Event):
    """The start of a shot, a melee strike or an ability. Its rolls follow."""

    event: Literal["attack"] = "attack"
    unit: str
    target: str
    how: str


class Roll(_Event):
    """One handful of dice. Its `text` is the outcome, such as "6 hits"."""

    event: Literal["roll"] = "roll"
    unit: str
    """This is the id of the unit that rolls."""
    purpose: str
    dice: tuple[int, ...]
    """These are the faces that count, after any re-roll."""
    target: int | None = None
    """The target is None if there is none, or if it was out of reach and no die was rolled."""
    summed: bool = False
    """Summed dice are added up. Otherwise each succeeds or fails by itself."""
    reach: bool = False
    """With this on, a total must reach its target. Otherwise it must not exceed it."""
    basis: str = ""
    """This says where the target comes from before its modifiers, such as "Skill 4 v 3"."""
    modifiers: tuple[Modifier, ...] = ()
    rerolled: tuple[int, ...] = ()
    """These are the faces that a re-roll replaced."""
    rerolled_by: str = ""
    second_target: int | None = None
    """For a target above 6, the die that follows each 6 must reach this."""
    second_dice: tuple[int, ...] = ()
    result: int
    """The result is the number of successes, or the total."""
    expected: float | None = None
    """This is what the result would be on average."""
    harmful: bool = False
    """A high total with no target is bad for the unit that makes a harmful roll."""

    @property
    def luck(self) -> float:
        """Say how much better than average this was for whoever rolled, in successes or pips."""
        if self.expected is None:
            return 0.0
        low_is_good = self.harmful or (self.summed and self.target is not None and not self.reach)
        return self.expected - self.result if low_is_good else self.result - self.expected


class Wounded(_Event):
    event: Literal["wounds"] = "wounds"
    unit: str
    wounds: int
    slain: int
    commander_slain: bool = False


class Healed(_Event):
    event: Literal["heal"] = "heal"
    unit: str
    wounds: int
    returned: int = 0


class Destroyed(_Event):
    event: Literal["destroyed"] = "destroyed"
    unit: str
    models: int
    """This many models were still standing."""


class FightScored(_Event):
    event: Literal["fight"] = "fight"
    units: tuple[str, ...]
    scores: dict[Side, int]
    winner: Side | None


class Note(_Event):
    event: Literal["note"] = "note"


class Ended(_Event):
    event: Literal["end"] = "end"
    winner: Side | None

    @classmethod
    def by(cls, result: Result) -> "Ended":
        return cls(winner=result.winner, text=f"{result.verdict}: {result.reason}.")


Event = Annotated[
    PhaseBegan
    | Declared
    | Moved
    | Attacked
    | Roll
    | Wounded
    | Healed
    | Destroyed
    | FightScored
    | Note
    | Ended,
    Field(discriminator="event"),
]

EVENTS = TypeAdapter(tuple[Event, ...])
