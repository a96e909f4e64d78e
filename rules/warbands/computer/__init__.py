"""The computer opponent. It weighs each unit's choices in gold, one turn ahead."""

import random

from rules.core.chance.dice import LooseDice
from rules.core.game.answers import Level
from rules.core.sides import Side
from rules.warbands import turns
from rules.warbands.battle import SETUP, Battle, PhaseName, Referee
from rules.warbands.charges import ChargeAttempt
from rules.warbands.computer.choices import Choice, ranked
from rules.warbands.foresight import BLANKET_ORDERS
from rules.warbands.unit import Unit

_OPENING = {
    PhaseName.GENERALS: "auto deploy",
    PhaseName.EDGES: "keep edge",
    PhaseName.DEPLOYMENT: "auto deploy",
    PhaseName.FIRST_TURN: "go second",
}
_CONSIDERED = 3
_SLIPS = 0.45
"""How often the easy computer takes any of its choices, and not the best."""


def advise(battle: Battle, side: Side, level: Level, luck: random.Random) -> str:
    """A legal order for a side that the battle is waiting for."""
    if battle.phase in SETUP:
        return _OPENING[battle.phase]
    for unit in sorted(turns.waiting(battle, side), key=_precedence):
        if choice := _choose(battle, unit, level, luck):
            return f"{unit.id} {choice.steps}"
        if (
            battle.phase is PhaseName.MOVE
        ):  # Weighing its moves again for every later order is slow.
            return f"{unit.id} hold"
    return "pass"


def draft(battle: Battle, side: Side, level: Level, luck: random.Random) -> list[str]:
    """A plan for the rest of this phase. The next is planned when its dice have fallen."""
    if battle.phase in SETUP or side is not battle.to_act:
        return []
    lines, referee = [], Referee(battle.copy(), LooseDice(0))
    for unit in sorted(turns.waiting(referee.battle, side), key=_precedence):
        if choice := _choose(referee.battle, unit, level, luck):
            lines.append(f"{unit.id} {choice.steps}")
            choice.act.declare(referee)
            if isinstance(
                choice.act, ChargeAttempt
            ):  # As a plan assumes, when it checks the next line.
                choice.act.arrive(referee)
    return [*lines, *(order for order, phase in BLANKET_ORDERS.items() if phase is battle.phase)]


def _precedence(unit: Unit) -> tuple[bool, float]:
    """The fast pick their errands first, and Warlords follow wherever their escorts went."""
    return unit.is_warlord, -unit.move


def _choose(battle: Battle, unit: Unit, level: Level, luck: random.Random) -> Choice | None:
    """None to hold."""
    slips = level is Level.EASY and luck.random() < _SLIPS
    choices = ranked(battle, unit, _CONSIDERED * (2 if slips else 1))
    if slips:
        return luck.choice([None, *choices])
    return choices[0] if choices and choices[0].gain > 0 else None
