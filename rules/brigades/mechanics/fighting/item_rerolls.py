"""The re-rolls that a unit has once in a round, or once in a battle, and not for every die."""

from collections.abc import Sequence
from dataclasses import replace

from rules.brigades.battle import Battle
from rules.brigades.mechanics import lasting, standing_orders
from rules.brigades.mechanics.fighting.strikes import Strike
from rules.brigades.special.situation import Situation
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import Rerolled, When

_KINDS = Rerolled.ONE_MISS, Rerolled.ONE_SAVE, Rerolled.ALL_ATTACKS


def given_to(battle: Battle, unit: Unit, blows: Sequence[Strike], fact: When) -> list[Strike]:
    """Give them to the largest of a unit's strikes. A character lends its own to the unit."""
    bearers = [u for u in (unit, *battle.retinue(unit)) if any(map(u.may_have, _KINDS))]
    whole = [strike for strike in blows if type(strike) is Strike and not strike.then]
    if not (bearers and whole):
        return list(blows)
    largest = max(whole, key=lambda strike: strike.dice)

    def granted(kind: Rerolled) -> str | None:
        attacks = (Situation(each, battle.units[largest.target], (fact,)) for each in bearers)
        return next(filter(None, (attack.rerolls(kind) for attack in attacks)), None)

    fresh = not largest.hit.reroll_failures  # No die is rolled a third time.
    keen = fresh and battle.wish(standing_orders.ITEMS, unit) == "use"
    armed = replace(
        largest,
        one_miss=granted(Rerolled.ONE_MISS) if fresh else None,
        one_save=None if largest.save.reroll_successes else granted(Rerolled.ONE_SAVE),
        all_again=lasting.unspent(unit, Rerolled.ALL_ATTACKS) if keen else None,
    )
    return [armed if strike is largest else strike for strike in blows]
