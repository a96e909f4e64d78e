"""The presses that look back over a battle."""

from dataclasses import dataclass

from bot.messages.presses.press import BattlePress


class StoryPress(BattlePress): ...


@dataclass(frozen=True)
class StepThrough(StoryPress, code="steps"):
    """Every post of a battle's story has this button, which says what the post tells."""

    revision: int
    """This is the last entry that the post tells."""
    first: int
    part: int = 0
    """If more messages about the last entry follow, this counts those so far."""


@dataclass(frozen=True)
class ShowStep(StoryPress, code="step"):
    step: int = 0
    """This is the revision of the entry to show."""
    page: int = 0


class Replay(StoryPress, code="replay"): ...
