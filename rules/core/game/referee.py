"""The referee holds a battle while the rules change it."""

from dataclasses import dataclass, field
from typing import Generic, Self

from rules.core.chance.dice import Dice, LooseDice
from rules.core.chance.events import Destroyed, Ended, Event, Moved, Note, Result, Wounded
from rules.core.game import auras
from rules.core.game.answers import Outcome
from rules.core.game.battle import AnyBattle, BaseUnit
from rules.core.table.geometry import Point
from rules.core.table.scene import Arrow, Stroke


@dataclass(slots=True)
class Referee(Generic[AnyBattle]):
    """A battle that is being changed, with the dice in hand and a record of what happens."""

    battle: AnyBattle
    dice: Dice
    events: list[Event] = field(default_factory=list)

    @classmethod
    def on_a_copy(cls, battle: AnyBattle) -> Self:
        """Start a dry run. Its dice are not the battle's, so it gives away no roll."""
        return cls(battle.copy(), LooseDice(0))

    def outcome(self) -> Outcome[AnyBattle]:
        auras.spread(self.battle)
        return Outcome(self.battle, tuple(self.events))

    def record(self, *events: Event) -> None:
        self.events += events
        if any(isinstance(event, Moved | Wounded | Destroyed) for event in events):
            auras.spread(self.battle)

    def note(self, text: str) -> None:
        self.record(Note(text=text))

    def draw(self, stroke: Stroke, unit: BaseUnit, *path: Point) -> None:
        self.battle.arrows += (Arrow(stroke, unit.side, path),)

    def end(self, result: Result) -> None:
        self.battle.result = result
        self.record(Ended.by(result))
