"""The timetable of a game in which each player moves a whole army, phase by phase."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from rules.core.game.answers import Moment
from rules.core.refusals import Illegal
from rules.core.sides import Side

Phase = TypeVar("Phase", bound=str)


@dataclass(frozen=True)
class Timetable(Generic[Phase]):
    """A turn is the first player's phases, then the second player's."""

    phases: tuple[Phase, ...]
    first: Side
    turns: int

    def moment(self, turn: int, side: Side, phase: Phase) -> Moment:
        index = self.phases.index(phase) + len(self.phases) * (side is not self.first)
        return Moment(turn, index, f"{side.label}'s {phase.capitalize()} phase")

    def read(self, moment: Moment) -> tuple[Side, Phase]:
        second, index = divmod(moment.phase, len(self.phases))
        return self.first.enemy if second else self.first, self.phases[index]

    def next(self, now: Moment, side: Side, phase: Phase, done: bool = False) -> Moment:
        """When a side next has a phase. `done` rules out the phase that is going on now."""
        moment = self.moment(now.turn, side, phase)
        if moment < now or (moment == now and done):
            moment = self.moment(now.turn + 1, side, phase)
        if moment.turn > self.turns:
            raise Illegal(f"That would be in turn {moment.turn}, and a battle has {self.turns}.")
        return moment
