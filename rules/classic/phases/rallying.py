"""Stopping a rout (K29)."""

from dataclasses import dataclass

from rules.classic.battle import Battle, Referee
from rules.classic.mechanics import leadership
from rules.classic.mechanics.formation import Rows
from rules.classic.mechanics.march import reformed
from rules.classic.unit import Unit
from rules.core.ranked import ranks
from rules.core.ranked.battle import put
from rules.core.refusals import Illegal, if_legal
from rules.core.table.geometry import TOUCH, Block
from rules.core.text.words import inches, number

STEADYING_MODELS = 5


@dataclass(frozen=True, slots=True)
class Attempt:
    """How a unit will stand if it passes its test."""

    unit: str
    rows: Rows
    block: Block


def plan(
    battle: Battle, unit: Unit, facing: float | None = None, width: int | None = None
) -> Attempt:
    """With no facing given, it turns to the nearest enemy if it has the room."""
    _require_able(battle, unit)
    rows = unit.rows if width is None else reformed(unit, width)
    size = ranks.footprint(rows, unit.profile.base)
    facings = [unit.block.facing if facing is None else facing]
    if facing is None and (enemy := battle.nearest_enemy(unit)):
        facings[:0] = [unit.block.centre.bearing_to(enemy.block.centre), unit.block.facing + 180]
    for each in facings:
        block = Block(unit.block.centre, round(each, 6) % 360, *size)
        if not (obstacle := battle.around(unit).obstruction(block)):
            return Attempt(unit.id, rows, block)
    raise Illegal(f"{unit.id} has no room to rally like that: it would be over {obstacle}.", "K29")


def attempt(referee: Referee, planned: Attempt) -> None:
    unit = referee.battle.units[planned.unit]
    unit.done = True
    if leadership.passes(referee, unit, "rally", "tries to rally"):
        if referee.battle.around(unit).obstruction(planned.block):  # A friend rallied there first.
            planned = Attempt(unit.id, unit.rows, unit.block)
        unit.fleeing, unit.rows = False, planned.rows
        text = f"{unit} rallies, {unit.rows[0]} wide and facing {number(planned.block.facing, 0)}°."
        referee.record(put(unit, planned.block, "rally", text))


def rally_the_rest(referee: Referee) -> None:
    """Nobody loses a rally by passing, and a unit that may not try is told why."""
    battle = referee.battle
    for unit in battle.army(battle.to_act):
        if unit.fleeing and not unit.done:
            try:
                attempt(referee, plan(battle, unit))
            except Illegal as why:
                referee.note(why.message)


def may_try(battle: Battle, unit: Unit) -> bool:
    return unit.fleeing and if_legal(plan, battle, unit) is not None


def _require_able(battle: Battle, unit: Unit) -> None:
    if not unit.fleeing:
        raise Illegal(f"{unit.id} is not routing, so it has no need to rally.", "K29")
    if why := _hindrance(battle, unit):
        raise Illegal(f"{unit.id} cannot rally: {why}.", "K29")


def _hindrance(battle: Battle, unit: Unit) -> str | None:
    if unit.broke:
        return "it broke this turn"
    if unit.models < (fewest := unit.starting // leadership.QUARTER):
        return f"it has {unit.models} of its {unit.starting} models, and needs {fewest}"
    steady = [
        unit.block.gap(friend.block)
        for friend in battle.friends(unit)
        if not friend.fleeing and friend.models >= STEADYING_MODELS
    ]
    if not steady:
        return f"no friendly unit of {STEADYING_MODELS} or more is standing firm"
    if not (enemy := battle.nearest_enemy(unit)):
        return None
    if (gap := unit.block.gap(enemy.block)) <= TOUCH:
        return f"{enemy.id} is upon it"
    if gap <= min(steady):
        return (
            f"{enemy.id} is {inches(gap)} away, and its nearest steady friend {inches(min(steady))}"
        )
    return None
