"""The log entries that one post tells, and how much room they take."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from bot.messages.text import MARKDOWN
from db.log import LogEntry, Source
from rules.core.chance.events import PhaseBegan
from rules.play.story.passages import Activation, Units
from rules.play.story.telling import Story

LONG_STORY = 2000
"""This many characters fill about two screens of a phone. A post does not grow past it."""
LONGEST_STORY = 2800
"""Discord's limit has to hold the headlines and the prompt too."""

_REMARKS = {
    Source.PLAN: "From {side}'s plan",
    Source.DEADLINE: "{side} ran out of time",
    Source.ADJUSTMENT: "Adjusted, as {side} asked",
}


@dataclass(frozen=True)
class Stretch:
    entries: list[LogEntry]
    phase: PhaseBegan | None
    """The first entry was made in this phase, or else before the first turn."""
    units: Units

    @cached_property
    def story(self) -> Story:
        return Story([activation(entry) for entry in self.entries], self.units, self.phase)

    @cached_property
    def length(self) -> int:
        return self.story.length(MARKDOWN)

    @property
    def fits(self) -> bool:
        """Say whether one message can hold it, if need be with its moves folded."""
        return self.length <= LONGEST_STORY or self.story.length(MARKDOWN, True) <= LONGEST_STORY

    def part(self, start: int, stop: int | None = None) -> Self:
        earlier = (event for e in self.entries[:start] if not e.undone for event in e.events)
        *_, phase = self.phase, *(event for event in earlier if isinstance(event, PhaseBegan))
        return replace(self, entries=self.entries[start:stop], phase=phase)


def activation(entry: LogEntry) -> Activation:
    why = _REMARKS.get(entry.source, "") if not entry.unseen else ""
    remark = why.format(side=entry.side.label) if entry.side else ""
    return Activation(entry.events, remark, entry.undone)


def seals_dice(text: str) -> bool:
    """Say whether some words give the hash of a seed, as a battle's first post does."""
    return re.search(r"SHA-256 of the (new )?seed: [0-9a-f]{64}", text) is not None
