"""The exact odds of an attack."""

import numpy as np

from rules.core.chance.checks import FACES
from rules.core.chance.distribution import Distribution
from rules.notation.attacks.attack import THROUGH, Attack, Damage, Step

_NONE = Distribution.certain(0)
_AT_THE_END = {THROUGH: Distribution.certain(1)}


def attack_odds(attack: Attack) -> tuple[Distribution, dict[str, float]]:
    """Give the chances of the result, and the means of the figures that lead up to it."""
    from_one = dict(_AT_THE_END)
    for step in reversed(attack.steps):
        from_one[step.name] = _from_one_die(step, from_one)
    through = from_one[attack.start].repeated(attack.dice.distribution)
    if not (damage := attack.damage):
        return through, {}
    each = damage.amount.distribution.map(damage.points)
    for ward in damage.wards:
        each = _from_one_die(ward, _AT_THE_END).repeated(each)
    means = {"unsaved": through.mean}
    if not damage.wounds:
        return each.repeated(through), means
    slain = _slain(damage, damage.wounds, each, through)
    return slain, means | {"damage": through.mean * each.mean}


def _from_one_die(step: Step, from_one: dict[str, Distribution]) -> Distribution:
    """Give the chances of how many dice get through, for each die that a step rolls."""

    def onward(face: int) -> Distribution:
        routes = step.routes(face)
        return sum((from_one[each.to].repeated(each.dice.distribution) for each in routes), _NONE)

    again = len(step.rerolls) / 6
    return Distribution({face: again + (face not in step.rerolls) for face in FACES}).then(onward)


def _slain(damage: Damage, wounds: int, each: Distribution, through: Distribution) -> Distribution:
    if damage.spills:
        slain = each.repeated(through).map(lambda total: total // wounds)
    else:
        slain = _slain_one_by_one(wounds, each, through)
    return slain.map(lambda models: min(models, damage.models or models))


def _slain_one_by_one(wounds: int, each: Distribution, through: Distribution) -> Distribution:
    """Follow the chances of models slain (rows) and wounds carried (columns), wound by wound."""
    survives = np.array(
        [[each.exactly(now - was) for now in range(wounds)] for was in range(wounds)]
    )
    falls = np.array([each.at_least(wounds - was) for was in range(wounds)])
    most = through.highest // -(-wounds // each.highest)
    state, slain = np.zeros((most + 1, wounds)), np.zeros(most + 1)
    state[0, 0] = 1
    for unsaved in range(through.highest + 1):
        slain += through.exactly(unsaved) * state.sum(axis=1)
        state, fallen = state @ survives, state @ falls
        state[1:, 0] += fallen[:-1]
    return Distribution(dict(enumerate(slain.tolist())))
