"""The computer opponent."""

import random

from rules.core.answers import Level
from rules.core.sides import Side
from rules.regiments import options, turns
from rules.regiments.battle import Battle


def advise(battle: Battle, side: Side, level: Level, luck: random.Random) -> str:
    decision = turns.decision(battle)
    unit = decision.units[0] if decision and decision.units and not decision.secret else None
    return options.options(battle, side, unit, "")[0].order


def draft(battle: Battle, side: Side, level: Level, luck: random.Random) -> list[str]:
    return ["if charged counter-charge or hold"]
