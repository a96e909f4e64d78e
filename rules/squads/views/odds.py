"""The answer to `/odds`: what one unit's shot, and its charge or fight, could do to another."""

from rules.core.game import auras
from rules.core.game.answers import Card, Odds
from rules.core.refusals import Illegal
from rules.squads.battle import Battle
from rules.squads.mechanics import attacks, movement, odds
from rules.squads.mechanics.attacks import Attack, OutOfArc
from rules.squads.mechanics.movement import CannotCharge
from rules.squads.unit import Unit

Section = tuple[str, Attack | None, str]
"""A section of the card has a heading, any attack that could be made, and any caveat."""


def between(battle: Battle, unit: Unit, target: Unit) -> Odds:
    if unit.side is target.side:
        raise Illegal(f"{unit.id} and {target.id} are on the same side.")
    if not (unit.bases and target.bases):
        raise Illegal("There are no odds until both units are on the table.", "Q16")
    sections, charts = [], []
    met = battle.copy()
    for one, other in ((unit, target), (target, unit)):
        met.units[one.id] = auras.as_if_in_contact(one, other)
    melee = _melee(battle, met, unit, target)
    for then, (heading, attack, caveat) in ((battle, _shot(battle, unit, target)), (met, melee)):
        told = (*(odds.lines(then, attack) if attack else ()), caveat)
        sections.append((heading, tuple(filter(None, told))))
        charts += [(f"{heading}: wounds on {target.id}", attack.wounds)] if attack else []
    card = Card(f"{unit} against {target}", "", tuple(sections), unit.side)
    return Odds(card, *(charts[0] if charts else ("", None)))


def _shot(battle: Battle, unit: Unit, target: Unit) -> Section:
    try:
        return "Shot", attacks.shot(battle, unit, target), ""
    except OutOfArc:
        shot = attacks.shot(battle, unit.turned_to(target), target)
        return "Shot", shot, f"{unit.id} must turn first."
    except Illegal as why:
        return "Shot", None, f"No shot: {why.message}"


def _melee(battle: Battle, met: Battle, unit: Unit, target: Unit) -> Section:
    """In `met`, each of the two is under the auras that the other has on enemies."""
    if target in battle.engaged_with(unit) and unit.melee:
        return "Fight", attacks.blow(unit, target), ""
    caveat = ""
    try:
        movement.charge(battle, unit, target)
    except CannotCharge as why:
        return "Charge", None, why.message
    except Illegal as why:
        caveat = f"Not from here: {why.message}"
    return "Charge", attacks.blow(met.units[unit.id], met.units[target.id], charging=True), caveat
