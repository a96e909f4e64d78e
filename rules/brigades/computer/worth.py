"""What hits and fights are worth, in points, on average."""

from collections.abc import Iterable, Sequence

from rules.brigades.mechanics.fighting import strikes
from rules.brigades.mechanics.fighting.melee import Round
from rules.brigades.mechanics.fighting.strikes import Strike
from rules.brigades.unit import Unit
from rules.core.sides import Side

_BREAK_POINT = 40
"""Any unit is worth this beyond its cost, as a step towards withdrawal."""
_MARGIN = 8
"""Each point of combat result is worth this, for the pursuit that it earns."""
_ABREAST = 2
"""This many units of a brigade are likely to reach one enemy."""


def of_hit(unit: Unit) -> float:
    return (unit.sheet.cost + _BREAK_POINT) / (unit.sheet.stands * unit.profile.hits)


def mean_hits(unit: Unit, blows: Iterable[Strike]) -> float:
    means = (s.dice * s.hit.chance * (1 - s.save.chance) for s in blows if s.target == unit.id)
    return min(sum(means), unit.stamina)


def of_round(combat: Round, side: Side) -> float:
    total = float(_MARGIN * (combat.head_start(side) - combat.head_start(side.enemy)))
    for unit in combat.units:
        harm = mean_hits(unit, combat.strikes) * (of_hit(unit) + _MARGIN)
        total += -harm if unit.side is side else harm
    return total


def safe(combat: Round, unit: Unit) -> bool:
    return (
        of_round(combat, unit.side) > 3 * _MARGIN
        and mean_hits(unit, combat.strikes) < unit.stamina / 4
    )


def of_match(units: Sequence[Unit], enemy: Unit) -> float:
    """Estimate the worth of a charge, without placing it."""

    def hits(attacker: Unit, defender: Unit, bonus: int) -> float:
        dice = len(attacker.roles) * (attacker.profile.attacks + bonus)
        return dice / 2 * (1 - strikes.to_save(defender.armour).chance)

    dealt = min(sum(hits(unit, enemy, 1) for unit in units[:_ABREAST]), enemy.stamina)
    taken = hits(enemy, units[0], enemy.profile.shots)
    return dealt * (of_hit(enemy) + _MARGIN) - taken * (of_hit(units[0]) + _MARGIN)
