"""Hits, lost stands, confusion, and the end of a unit."""

from collections.abc import Callable

from rules.brigades import victory
from rules.brigades.battle import Referee
from rules.brigades.mechanics import lasting, one_die
from rules.brigades.mechanics.table.shapes import Footprint
from rules.brigades.profiles import Kind
from rules.brigades.unit import Unit
from rules.brigades.unit_state import Role
from rules.brigades.vocabulary import BuiltIn, Until
from rules.core.chance.events import Destroyed, Wounded
from rules.core.table.geometry import Block
from rules.core.text.words import count

CONFUSES = 6
Worth = Callable[[Block], float]
"""This says how much a unit would rather keep each stand."""


def wound(referee: Referee, unit: Unit, hits: int, worth: Worth = lambda _: 0) -> None:
    """Inflict hits, and remove a stand for each full set of them (C2)."""
    if not hits or unit.destroyed:
        return
    slain, left = divmod(unit.hits + hits, unit.stand_hits)
    slain = min(slain, len(unit.roles))
    text = f"{unit.id} takes {count(hits, 'hit')}"
    if slain:
        text += f" and loses {count(slain, 'stand')}."
    else:
        text += f", and now carries {left}." if unit.hits else "."
    referee.record(Wounded(unit=unit.id, wounds=hits, slain=slain, text=text))
    unit.hits = left
    for _ in range(slain):
        _remove(referee, unit, spare_stand(unit, worth))


def spare_stand(unit: Unit, worth: Worth = lambda _: 0) -> int:
    """Give the index of the end stand that a unit's owner would give up."""

    def keenness(index: int) -> tuple[bool, float, bool, int]:
        splits = not unit.footprint.without(index).whole
        value = 0 if unit.is_wagon else worth(unit.stands[index])
        return splits, value, unit.roles[index] is Role.TROOPS, -index

    return min(range(len(unit.roles)), key=keenness)


def lose(referee: Referee, unit: Unit, text: str, *indexes: int) -> None:
    """Remove stands for a reason other than hits. With no indexes, the owner gives one up."""
    indexes = indexes or (spare_stand(unit),)
    referee.record(Wounded(unit=unit.id, wounds=0, slain=len(indexes), text=text))
    _remove(referee, unit, *indexes)


def _remove(referee: Referee, unit: Unit, *indexes: int) -> None:
    if len(indexes) == len(unit.roles):
        destroy(referee, unit, "is destroyed")
        return
    unit.roles = tuple(role for index, role in enumerate(unit.roles) if index not in indexes)
    unit.footprint = unit.footprint.without(*indexes)
    lasting.lapse(unit, Until.LOSS)


def destroy(referee: Referee, unit: Unit, how: str) -> None:
    referee.record(Destroyed(unit=unit.id, models=len(unit.roles), text=f"{unit} {how}."))
    unit.roles, unit.footprint, unit.hits = (), Footprint(), 0
    unit.joined, unit.absent, unit.confused = None, False, False
    for character in referee.battle.retinue(unit):
        destroy(referee, character, f"falls with {unit.id}")
    battle = referee.battle
    led = any(each.kind is Kind.GENERAL for each in battle.characters(unit.side))
    if led and not (unit.is_character or unit.raised):
        referee.note(victory.morale(battle, unit.side))


def confuse(referee: Referee, unit: Unit, why: str) -> None:
    """Confuse a unit, unless a special rule forbids it."""
    if not (unit.confused or unit.destroyed or unit.has(BuiltIn.NEVER_CONFUSED)):
        unit.confused = True
        referee.note(f"{unit.id} is {unit.confusion}: {why}.")


def risk_confusion(referee: Referee, unit: Unit, why: str) -> None:
    """Roll to see whether a unit becomes confused (C23)."""
    if unit.confused or unit.destroyed or unit.has(BuiltIn.NEVER_CONFUSED):
        return
    results = f"{unit.id} keeps its order", f"{unit.id} is {unit.confusion}"
    basis = f"{why}; keeps its order on {CONFUSES - 1} or less"
    face = one_die.roll(referee, unit.id, "confusion", lambda n: results[n == CONFUSES], basis)
    unit.confused = face == CONFUSES
