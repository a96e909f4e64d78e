"""What a natural 12 does to an order (C16, C57)."""

from collections.abc import Mapping, Sequence

from rules.brigades.battle import Battle, Referee
from rules.brigades.mechanics import rerolls
from rules.brigades.mechanics.fighting import casualties
from rules.brigades.mechanics.movement import charge_plans, charges, destinations, moves
from rules.brigades.mechanics.movement.moves import March, Move
from rules.brigades.mechanics.table import sight
from rules.brigades.special.situation import Situation
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn, Stat
from rules.core.chance.events import Modifier, Roll
from rules.core.orders.steps import GoTo
from rules.core.refusals import if_legal
from rules.core.table.geometry import Block

BLUNDERS = {
    1: "they halt, and one unit loses 1 from its Command rolls for good",
    2: "they back away from any enemy in sight",
    3: "they back away from any enemy in sight",
    4: "they halt",
    5: "they halt",
    6: "they rush at the nearest enemy in sight",
}
MISHAPS = {
    1: "it blows up",
    2: "it will never move again",
    3: "it cannot shoot this turn",
    4: "it loses 1 from its Command rolls for good",
    5: "nothing more happens",
    6: "its shots are doubled this turn",
}
_WAYS_OUT = (0, 30, -30, 60, -60, 90, -90)


def blunder(referee: Referee, character: Unit, units: Sequence[Unit]) -> None:
    face = _roll_on(
        referee, character, "blunder", BLUNDERS, Situation(character).modifiers(Stat.BLUNDER)
    )
    if face == 1:
        victim = min(units, key=lambda unit: (not unit.has(BuiltIn.TAKES_BLAME), unit.sheet.cost))
        victim.penalty += 1
        referee.note(
            f"Orders to {victim}, and to any brigade that it is in, are now at −{victim.penalty}."
        )
    for unit in units:
        start = unit.footprint
        if face in (2, 3) and (move := _back_away(referee.battle, unit)):
            moves.make(referee, move, "blunder", "backs away")
        elif face == 6:
            _rush(referee, unit)
        if face in (2, 3, 6) and unit.footprint == start:
            referee.note(f"{unit.id} has no such move to make, and halts.")


def mishap(referee: Referee, tank: Unit) -> None:
    face = _roll_on(referee, tank, "mishap", MISHAPS)
    if face == 1:
        casualties.destroy(referee, tank, "blows up")
    tank.stalled = face == 2
    tank.penalty += face == 4
    tank.volleys = {3: 0, 6: 2}.get(face, 1)


def _roll_on(
    referee: Referee,
    unit: Unit,
    purpose: str,
    table: Mapping[int, str],
    modifiers: Sequence[Modifier] = (),
) -> int:
    def row(total: int) -> int:
        return min(max(total, min(table)), max(table))

    face = referee.dice.roll()
    result = row(face + sum(each.by for each in modifiers))
    roll = Roll(
        unit=unit.id,
        purpose=purpose,
        dice=(face,),
        modifiers=tuple(modifiers),
        result=result,
        text=table[result],
    )
    referee.record(roll)
    if result == 1:
        roll = rerolls.second_chance(referee, unit, "orders", roll, face, lambda n: table[row(n)])
    return row(roll.result)


def _back_away(battle: Battle, unit: Unit) -> Move | None:
    """Find the shortest move to beyond a unit's pace from every enemy, or else the furthest."""
    feared = sight.nearest_seen(battle, unit, unit.pace)
    if not feared:
        return None
    march, away = March(battle, [unit]), unit.footprint.heading_from(feared.footprint)
    enemies = [enemy.footprint for enemy in battle.troops(unit.side.enemy)]
    pace, _ = moves.allowance(battle, unit)
    inward = -battle.layout.outward(Block(unit.footprint.centre, away, 0, 0))
    ends = [
        (distance, unit.footprint.slid(away + inward * turn, distance))
        for turn in _WAYS_OUT
        for distance in range(1, pace + 1, pace // 20 or 1)
    ]
    clearances = {end: min(map(end.gap, enemies)) for _, end in ends}
    ends = [each for each in ends if clearances[each[1]] > min(map(unit.footprint.gap, enemies))]
    ends.sort(key=lambda each: (-min(clearances[each[1]], unit.pace + 0.1), each[0]))
    plans = (if_legal(march.plan, {unit.id: end}) for _, end in ends)
    return next((plan[0] for plan in plans if plan), None)


def _rush(referee: Referee, unit: Unit) -> None:
    battle = referee.battle
    if battle.engaged(unit) or not (enemy := sight.nearest_seen(battle, unit)):
        return
    if charge := if_legal(charge_plans.plan, battle, unit, enemy):
        charges.make(referee, charge)
        return
    march, here = March(battle, [unit]), destinations.as_they_stand([unit])
    for move in if_legal(destinations.approach, march, here, GoTo(enemy.id)) or ():
        moves.make(referee, move, "blunder", "rushes")
