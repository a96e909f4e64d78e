"""The exact chances of an attack, and of the blow that comes back."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from rules.core.chance.distribution import Distribution
from rules.core.text.words import count, listing, number, percent
from rules.squads.battle import Battle
from rules.squads.mechanics import attacks
from rules.squads.mechanics.attacks import Attack, binomial
from rules.squads.unit import Unit

_NEGLIGIBLE = 0.005

Chances = list[tuple[float, Attack | None]]
"""These are the attacks that could be made, each with its chance. None is no attack."""


def strikes_back(attack: Attack, unit: Unit, target: Unit) -> Chances:
    """List how the survivors of a melee attack might strike back, which depends on its hits."""
    outcomes: defaultdict[tuple[int, bool], float] = defaultdict(float)
    for hits, chance in attack.hits.items():
        shaken = target.shaken or attack.shakes(hits)
        for wounds, share in binomial(hits, 1 - attack.save.chance).items():
            outcomes[target.models - target.pool.slain(wounds), shaken] += chance * share
    found: Chances = []
    for (models, shaken), chance in outcomes.items():
        survivors = replace(target, models=models, shaken=shaken)
        able = models and target.melee
        reply = attacks.blow(survivors, unit, attack.is_charge, back=True) if able else None
        found.append((chance, reply))
    return found


def wounds(chances: Chances) -> Distribution:
    pick = Distribution(dict(enumerate(chance for chance, _ in chances)))
    return pick.then(
        lambda n: attack.wounds if (attack := chances[n][1]) else Distribution.certain(0)
    )


def chance_to_shake(chances: Chances) -> float:
    return sum(chance * attack.chance_to_shake for chance, attack in chances if attack)


def brief(attack: Attack, target: Unit) -> str:
    """Give the odds in few enough words for a label."""
    told = [_on_average(attack.wounds)]
    if (slain := attack.wounds.at_least(target.pool.left)) >= 0.25:
        told.append(f"{percent(slain)} destroyed")
    elif attack.chance_to_shake >= _NEGLIGIBLE:
        told.append(f"{percent(attack.chance_to_shake)} Shaken")
    return ", ".join(told)


def lines(battle: Battle, attack: Attack) -> Iterator[str]:
    unit, target = battle.units[attack.unit], battle.units[attack.target]
    why = ", ".join(each.name for each in attack.hit.modifiers)
    saves = f"saved on {attack.save.target}+" if attack.save.target else "with no save"
    dice = count(attack.dice, "die", "dice")
    rerolls = attack.hit.reroll_failures, attack.save.reroll_failures, attack.save.reroll_successes
    if names := listing(dict.fromkeys(filter(None, rerolls))):
        saves += f", and re-rolls for {names}"
    yield f"{dice} at {target.id}, hitting on {attack.hit.target}+{why and f' ({why})'}, {saves}."
    yield _losses(target, [(1, attack)])
    if attack.how == "melee" and target.melee:
        yield f"In return, {_losses(unit, strikes_back(attack, unit, target))}"


def _on_average(wounds: Distribution) -> str:
    mean = number(wounds.mean)
    return "1 wound" if mean == "1" else f"{mean} wounds"


def _losses(unit: Unit, chances: Chances) -> str:
    taken = wounds(chances)
    outcomes = {
        "loses a base": unit.pool.losses(taken).at_least(1) if unit.models > 1 else 0,
        "destroyed": taken.at_least(unit.pool.left),
        "Shaken": chance_to_shake(chances),
    }
    likely = "".join(f"; {what} {percent(p)}" for what, p in outcomes.items() if p >= _NEGLIGIBLE)
    return f"{unit.id} takes {_on_average(taken)} on average{likely}."
