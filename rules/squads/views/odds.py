"""The answer to `/odds`: what one unit's shot, melee and spells could do to another."""

from rules.core.game import auras
from rules.core.game.answers import Card, Odds
from rules.core.refusals import Illegal
from rules.squads.battle import Battle
from rules.squads.mechanics import attacks, movement
from rules.squads.mechanics.attacks import OutOfArc
from rules.squads.mechanics.movement import CannotCharge
from rules.squads.mechanics.odds import Outlook
from rules.squads.mechanics.spells import MAGIC
from rules.squads.unit import Unit

Section = tuple[str, Outlook | None, str]
"""A section of the card has a heading, any attack that could be made, and any caveat."""


def between(battle: Battle, unit: Unit, target: Unit) -> Odds:
    if not (unit.bases and target.bases):
        raise Illegal("There are no odds until both units are on the table.", "Q16")
    are_friends = unit.side is target.side
    sections, charts = [], []
    for attack in () if are_friends else (_shot, _melee):
        heading, outlook, caveat = attack(battle, unit, target)
        told = (*(outlook.lines() if outlook else ()), caveat)
        sections.append((heading, tuple(filter(None, told))))
        charts += [(f"{heading}: wounds on {target.id}", outlook.dealt.wounds)] if outlook else []
    for name, lines, wounds in MAGIC.odds(battle, unit, target):
        sections.append((name, lines))
        charts += [(f"{name}: wounds on {target.id}", wounds)] if wounds else []
    if not sections:
        raise Illegal(f"{unit.id} and {target.id} are on the same side.")
    title = f"{unit} {'helping' if are_friends else 'against'} {target}"
    return Odds(Card(title, "", tuple(sections), unit.side), *(charts[0] if charts else ("", None)))


def _shot(battle: Battle, unit: Unit, target: Unit) -> Section:
    caveat = ""
    try:
        try:
            shot = attacks.shot(battle, unit, target)
        except OutOfArc:
            shot = attacks.shot(battle, unit.turned_to(target), target)
            caveat = f"{unit.id} must turn first."
    except Illegal as why:
        return "Shot", None, f"No shot: {why.message}"
    return "Shot", Outlook(shot, unit, target), caveat


def _melee(battle: Battle, unit: Unit, target: Unit) -> Section:
    if target in battle.engaged_with(unit) and unit.melee:
        return "Fight", Outlook(attacks.blow(unit, target), unit, target), ""
    caveat = ""
    try:
        movement.charge(battle, unit, target)
    except CannotCharge as why:
        return "Charge", None, why.message
    except Illegal as why:
        caveat = f"Not from here: {why.message}"
    met_by = attacks.overwatch(battle, target, unit)
    met = auras.as_if_in_contact(unit, target), auras.as_if_in_contact(target, unit)
    return "Charge", Outlook(attacks.charge(*met, met_by), *met), caveat
