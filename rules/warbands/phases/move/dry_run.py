"""What a unit would gain and risk where a move ends, in words."""

from collections.abc import Iterator

from rules.core.table.geometry import Point
from rules.core.text.words import listing, percent
from rules.warbands import ground, victory
from rules.warbands.battle import Battle, Quest
from rules.warbands.mechanics import charges, odds, shooting
from rules.warbands.unit import Unit


def prospects(battle: Battle, unit: Unit) -> Iterator[str]:
    for contest in victory.contests(battle):
        if victory.weight_at(unit, contest.at):
            yield f"{contest}."
    if chest := victory.chest_for(battle, unit):
        yield f"It is in reach of the chest at {chest}."
    if shots := [enemy.id for enemy in shooting.in_reach(battle, unit)]:
        yield f"It could shoot {listing(shots, 'or')}."
    tests = {e.id: charges.measure(battle, unit, e) for e in charges.in_reach(battle, unit)}
    if chances := [f"{id} ({percent(test.chance)})" for id, test in tests.items()]:
        yield f"It could charge {listing(chances, 'or')}."
    if chargers := threats(battle, unit):
        yield f"After a full move, {listing(chargers)} could charge it."


def objectives_left(before: Battle, after: Battle, unit: str) -> Iterator[str]:
    """Warn of each objective that a side would score for, and lets go by moving a unit."""
    if before.turn >= victory.FIRST_SCORING_ROUND:
        for was, now in zip(victory.contests(before), victory.contests(after), strict=True):
            if was.holder is before.units[unit].side and now.holder is not was.holder:
                yield f"{unit} gives up the objective at {was.at}"


def threats(battle: Battle, unit: Unit) -> list[str]:
    """List the enemies that would probably reach a unit in their next turn, with their odds."""
    if battle.is_last_turn_of_all(unit.side):
        return []
    return [
        f"{enemy.id} ({percent(chance)})"
        for enemy in battle.on_table(unit.side.enemy)
        if (chance := charges.threat(battle, enemy, unit.bases)) >= odds.LIKELY
    ]


def gains(battle: Battle, unit: Unit, goal: Point) -> Iterator[str]:
    """List what a unit gains where it stands, in a few words each for a label."""
    yield from scoring(battle, unit, goal)
    if shelter := ground.shelter(battle, unit.bases):
        yield shelter


def scoring(battle: Battle, unit: Unit, goal: Point | None = None) -> Iterator[str]:
    """List what a unit does for the score where it stands. The label has named its `goal`."""
    named = [at for at in battle.table.objectives if at.rounded() == goal]
    for at in battle.table.objectives:
        if victory.weight_at(unit, at):
            yield _contest(battle, unit, at, "it" if at in named else f"objective {at}")
    if (chest := victory.chest_for(battle, unit)) and chest in victory.chests_left_for(
        battle, unit
    ):
        yield "takes the chest"
    if victory.raids(battle, unit) and not battle.has_done(unit.side, Quest.RAID):
        yield "Raid"


def _contest(battle: Battle, unit: Unit, at: Point, name: str) -> str:
    friends = (each for each in battle.on_table(unit.side) if each.id != unit.id)
    own, theirs = (
        sum(victory.weight_at(each, at) for each in units)
        for units in ((unit, *friends), battle.on_table(unit.side.enemy))
    )
    verb = "holds" if own > theirs else "ties for" if own == theirs else "too few for"
    return f"{verb} {name}, Weight {own} to {theirs}"
