"""A unit's legal orders in this phase, each with what it would gain over doing nothing."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest

from rules.core.orders import grammar
from rules.core.refusals import if_legal
from rules.core.table.geometry import Point
from rules.warbands import charges, commands, fights, magic, movement, shooting, verbs
from rules.warbands.battle import Battle, PhaseName
from rules.warbands.charges import ChargeAttempt
from rules.warbands.computer import worth
from rules.warbands.computer.outlook import Outlook
from rules.warbands.fights import Aim
from rules.warbands.goals import Goal, goals
from rules.warbands.magic import Casting, Spell
from rules.warbands.movement import Move
from rules.warbands.shooting import Volley
from rules.warbands.unit import Unit

_SAME_PLACE = 1
_WARD = 0.08
"""The share of its cost that a Ward saves a unit in a fight."""


@dataclass(frozen=True, slots=True)
class Choice:
    gain: float
    steps: str
    act: Move | Casting | Volley | ChargeAttempt | Aim
    label: str = ""
    """For a move, where it is heading."""


def ranked(battle: Battle, unit: Unit, most: int) -> list[Choice]:
    """Best first. Placing models is slow, so only the `most` promising are worked out."""
    found = {
        PhaseName.MOVE: _moves,
        PhaseName.MAGIC: _spells,
        PhaseName.SHOOT: _shots,
        PhaseName.CHARGE: _charges,
        PhaseName.FIGHT: _aims,
    }[battle.phase](battle, unit)
    return sorted(islice(found, most), key=lambda choice: -choice.gain)


def _moves(battle: Battle, unit: Unit) -> Iterator[Choice]:
    outlook, bases = Outlook(battle, unit), unit.bases
    staying, penalty = outlook.staying(), movement.costs_its_attacks(battle, unit)

    def promise(goal: Goal) -> float:
        distance = min(bases.centre.distance_to(goal.at), unit.move)
        return outlook.value(bases.stepped(bases.centre.bearing_to(goal.at), distance), penalty)

    ends: list[Point] = []
    for goal in sorted(goals(battle, unit), key=promise, reverse=True):
        step = grammar.parse(goal.steps, verbs.VERBS)[0].step
        if not isinstance(move := if_legal(commands.prepare, battle, unit, step), Move):
            continue
        centre = move.end.centre
        if all(centre.distance_to(end) >= _SAME_PLACE for end in ends):
            ends.append(centre)
            yield Choice(outlook.value(move.end, penalty) - staying, goal.steps, move, goal.label)


def _spells(battle: Battle, unit: Unit) -> Iterator[Choice]:
    # The best of each spell comes first, so that a short list still has them all.
    spells: dict[Spell, list[Choice]] = {}
    for casting in magic.possible(battle, unit):
        steps = f"cast {casting.spell} on {casting.target.id}"
        choice = Choice(_spell_worth(battle, casting), steps, casting)
        spells.setdefault(casting.spell, []).append(choice)
    best_first = (sorted(each, key=lambda choice: -choice.gain) for each in spells.values())
    return (choice for row in zip_longest(*best_first) for choice in row if choice)


def _spell_worth(battle: Battle, casting: Casting) -> float:
    target, power = casting.target, magic.POWER.distribution.mean
    if casting.spell is Spell.BOLT:
        value = worth.harm(battle, casting.unit, target, power)
    elif casting.spell is Spell.MEND:
        value = worth.harm(battle, target, target, min(power, target.damage))
    else:
        enemies = battle.on_table(target.side.enemy)
        gap = min((target.bases.gap(enemy.bases) for enemy in enemies), default=0)
        value = _WARD * target.sheet.cost * target.pool.left / target.full_health / (1 + gap / 8)
    return value * casting.spell.test.chance


def _shots(battle: Battle, unit: Unit) -> Iterator[Choice]:
    choices = []
    for enemy in shooting.in_reach(battle, unit):
        volley = shooting.aim(battle, unit, enemy)
        damage = sum(strike.mean for strike in volley.strikes)
        choices.append(Choice(worth.harm(battle, unit, enemy, damage), f"shoot {enemy.id}", volley))
    return iter(sorted(choices, key=lambda choice: -choice.gain))


def _charges(battle: Battle, unit: Unit) -> Iterator[Choice]:
    outlook = Outlook(battle, unit)
    staying, nets = outlook.ground(unit.bases), []
    for enemy in charges.in_reach(battle, unit):
        gain, loss = outlook.trade(enemy)
        nets.append((gain - loss, charges.chance(unit.bases.gap(enemy.bases)), enemy))
    for net, chance, enemy in sorted(nets, key=lambda each: -each[0] * each[1]):
        if charge := if_legal(charges.prepare, battle, unit, enemy):
            moved = outlook.ground(charge.end, free=False) - staying
            yield Choice((net + moved) * chance, f"charge {enemy.id}", charge)


def _aims(battle: Battle, unit: Unit) -> Iterator[Choice]:
    for enemy in battle.engaged_with(unit):
        if aim := if_legal(fights.aim, battle, unit, enemy):
            gain = worth.harm(battle, unit, enemy, aim.strike.mean, melee=True)
            yield Choice(gain, f"fight {enemy.id}", aim)
