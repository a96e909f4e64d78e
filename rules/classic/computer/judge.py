"""What the computer knows as it thinks about one phase."""

import random

from rules.classic.battle import Battle
from rules.classic.computer.exposure import Exposure
from rules.classic.computer.place_value import PlaceValue
from rules.classic.computer.stakes import Stakes
from rules.classic.unit import Unit
from rules.core.game.answers import Level

NOISE = {Level.EASY: 50.0, Level.NORMAL: 0.2}
"""The computer may misjudge a choice by this many points."""


class Judge:
    def __init__(self, battle: Battle, level: Level, luck: random.Random) -> None:
        self.battle = battle.copy()
        """Each choice is made on this copy, so that the next takes it into account."""
        self.battle.standing = {}  # The enemy's standing orders are secret.
        self.stakes, self.exposure = Stakes(self.battle), Exposure(battle.table)
        self._level, self._luck = level, luck

    def value_for(self, unit: Unit, patience: float = 1) -> PlaceValue:
        return PlaceValue(self.stakes, self.exposure, unit, patience)

    def error(self) -> float:
        return self._luck.uniform(-1, 1) * NOISE[self._level]
