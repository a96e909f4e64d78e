"""The exact chances of an attack, and of the blow that comes back."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from rules.core.chance.distribution import Distribution
from rules.core.game.answers import Card, Odds
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.text.words import count, number, percent
from rules.squads.battle import Battle
from rules.squads.mechanics import attacks, movement
from rules.squads.mechanics.attacks import Attack, binomial
from rules.squads.unit import Unit

_NEGLIGIBLE = 0.005

Chances = list[tuple[float, Attack | None]]
"""The attacks that could be made, each with its chance. None is no attack."""


def answers(attack: Attack, unit: Unit, target: Unit) -> Chances:
    """How the survivors of a melee attack strike back. Hits decide both losses and the token."""
    fates: defaultdict[tuple[int, bool], float] = defaultdict(float)
    for hits, chance in attack.hits.items():
        shaken = target.shaken or attack.shakes(hits)
        for wounds, share in binomial(hits, 1 - attack.save.chance).items():
            fates[target.models - target.pool.slain(wounds), shaken] += chance * share
    found: Chances = []
    for (models, shaken), chance in fates.items():
        survivors = replace(target, models=models, shaken=shaken)
        able = models and target.profile.melee
        found.append((chance, attacks.blow(survivors, unit, back=True) if able else None))
    return found


def wounds(chances: Chances) -> Distribution:
    pick = Distribution(dict(enumerate(chance for chance, _ in chances)))
    return pick.then(
        lambda n: attack.wounds if (attack := chances[n][1]) else Distribution.certain(0)
    )


def chance_to_shake(chances: Chances) -> float:
    return sum(chance * attack.chance_to_shake for chance, attack in chances if attack)


def brief(attack: Attack, target: Unit) -> str:
    """For a label."""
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
    yield f"{dice} at {target.id}, hitting on {attack.hit.target}+{why and f' ({why})'}, {saves}."
    yield _toll(target, [(1, attack)])
    if attack.how == "melee" and target.profile.melee:
        yield f"In return, {_toll(unit, answers(attack, unit, target))}"


def between(battle: Battle, viewer: Side | None, unit_name: str, target_name: str) -> Odds:
    unit = battle.find(unit_name, viewer)
    target = battle.find(target_name, unit.side.enemy)
    if unit.side is target.side:
        raise Illegal(f"{unit.id} and {target.id} are on the same side.")
    if not (unit.bases and target.bases):
        raise Illegal("There are no odds until both units are on the table.", "Q16")
    sections, charts = [], []
    for heading, attack, caveat in (_shot(battle, unit, target), _melee(battle, unit, target)):
        told = (*(lines(battle, attack) if attack else ()), caveat)
        sections.append((heading, tuple(filter(None, told))))
        charts += [(f"{heading}: wounds on {target.id}", attack.wounds)] if attack else []
    card = Card(f"{unit} against {target}", "", tuple(sections), unit.side)
    return Odds(card, *(charts[0] if charts else ("", None)))


def _on_average(wounds: Distribution) -> str:
    mean = number(wounds.mean)
    return "1 wound" if mean == "1" else f"{mean} wounds"


def _toll(unit: Unit, chances: Chances) -> str:
    spread = wounds(chances)
    fates = {
        "loses a base": unit.pool.losses(spread).at_least(1) if unit.models > 1 else 0,
        "destroyed": spread.at_least(unit.pool.left),
        "Shaken": chance_to_shake(chances),
    }
    likely = "".join(f"; {fate} {percent(p)}" for fate, p in fates.items() if p >= _NEGLIGIBLE)
    return f"{unit.id} takes {_on_average(spread)} on average{likely}."


def _shot(battle: Battle, unit: Unit, target: Unit) -> tuple[str, Attack | None, str]:
    try:
        return "Shot", attacks.shot(battle, unit, target), ""
    except Illegal as why:
        if why.rule == "Q7":
            shot = attacks.shot(battle, unit.turned_to(target), target)
            return "Shot", shot, f"{unit.id} must turn first."
        return "Shot", None, f"No shot: {why.message}"


def _melee(battle: Battle, unit: Unit, target: Unit) -> tuple[str, Attack | None, str]:
    if target in battle.engaged_with(unit) and unit.profile.melee:
        return "Fight", attacks.blow(unit, target), ""
    try:
        movement.charge(battle, unit, target)
    except Illegal as why:
        if why.rule in ("Q23", "Q24", "Q26"):
            return "Charge", None, why.message
        return "Charge", attacks.blow(unit, target, charging=True), f"Not from here: {why.message}"
    return "Charge", attacks.blow(unit, target, charging=True), ""
