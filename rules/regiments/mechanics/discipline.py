"""Discipline tests: rallying and breaking (G7, G11, G12, G29, G38)."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from rules.core.chance.checks import Amount, Nerve
from rules.core.chance.events import Declared, Modifier
from rules.core.ranked.battle import put
from rules.core.text.words import count
from rules.regiments import ground
from rules.regiments.battle import Referee
from rules.regiments.unit import Fighter, Unit
from rules.regiments.vocabulary import CRUMBLE_WOUNDS, Rerolled, Stat, Trait


def nerve(unit: Unit, lost_by: int = 0) -> Nerve:
    leader = unit.commander or unit.body
    discipline = leader.stat(Stat.DISCIPLINE)
    whose = f"{leader.profile.name}'s " if unit.has_commander and unit.models else ""
    modifiers = [Modifier(name="ranks", by=unit.ranks)] if unit.ranks else []
    if lost_by:
        fearless = unit.body.has(Trait.NO_PENALTY)
        modifiers.append(Modifier(name=fearless or "defeat", by=0 if fearless else -lost_by))
    return Nerve(
        discipline,
        f"{whose}Discipline {discipline}",
        tuple(modifiers),
        reroll_failure=unit.body.rerolls(Rerolled.TESTS),
    )


def failing(unit: Unit) -> Callable[[int], float]:
    """Give a unit's chance of failing a break test, for any margin of defeat."""
    test, fearless = nerve(unit), unit.body.has(Trait.NO_PENALTY)
    target = test.target
    return lambda lost_by: _fails(target if fearless else target - lost_by, test.reroll_failure)


@cache
def _fails(target: int, reroll: str | None) -> float:
    return 1 - Nerve(target, "", reroll_failure=reroll).chance


def holds(referee: Referee, unit: Unit, lost_by: int) -> bool:
    """Take a break test."""
    return _test(referee, unit, nerve(unit, lost_by), "break", f"{unit} takes a break test.")


def crumbling(fighter: Fighter) -> Amount:
    return replace(CRUMBLE_WOUNDS, each=tuple(fighter.modifiers(Stat.CRUMBLING)))


def crumble(referee: Referee, unit: Unit, why: str) -> int:
    """Roll the wounds that a unit which never flees takes in place of a break test."""
    wounds = crumbling(unit.body)
    roll = wounds.roll(referee.dice, unit.id, "crumble", lambda n: count(n, "wound"))
    referee.record(Declared(action="crumble", unit=unit.id, text=f"{unit} crumbles ({why})."), roll)
    return roll.result


def rally(referee: Referee, unit: Unit) -> None:
    unit.activated = True
    if _test(referee, unit, nerve(unit), "rally", f"{unit} tries to rally."):
        stop_fleeing(referee, unit)


def stop_fleeing(referee: Referee, unit: Unit) -> None:
    battle = referee.battle
    unit.fleeing = False
    if enemies := battle.army(unit.side.enemy):
        # Rounding leaves a tie to the army list, and not to floating-point error.
        nearest = min(enemies, key=lambda enemy: round(unit.block.gap(enemy.block), 3))
        centre = unit.block.centre
        turned = unit.block.at(centre, centre.bearing_to(nearest.block.centre))
        if ground.has_room(battle, unit, turned):
            referee.record(
                put(unit, turned, "rally", f"{unit.id} rallies, and faces {nearest.id}.")
            )
            return
    referee.record(put(unit, unit.block, "rally", f"{unit.id} rallies where it stands."))


def _test(referee: Referee, unit: Unit, test: Nerve, purpose: str, text: str) -> bool:
    roll = test.roll(referee.dice, unit.id, purpose)
    referee.record(Declared(action=purpose, unit=unit.id, text=text), roll)
    return test.passed(roll)
