"""What would come of the charges that are declared, found by playing them out on a copy.

Buttons, previews and `/odds` all read this, so they give one figure, and it is the real fight's.
"""

from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from functools import cached_property

from rules.core.game import auras
from rules.core.ranked.contacts import Contact
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.table.geometry import Edge
from rules.core.table.scene import Arrow, Stroke
from rules.regiments import victory
from rules.regiments.battle import Battle, DeclaredCharge, PhaseName, Referee
from rules.regiments.mechanics import charge_moves, charges
from rules.regiments.mechanics.odds import Fight
from rules.regiments.unit import Unit


class Answer(StrEnum):
    HOLD = "holds"
    COUNTER = "counter-charges"
    FLEE = "flees"


class AfterCharges:
    """The battle once the chargers have moved, if nobody declares another charge."""

    def __init__(self, battle: Battle, viewer: Side | None) -> None:
        self._before, self._viewer = battle, viewer

    @cached_property
    def battle(self) -> Battle:
        referee = Referee.on_a_copy(replace(self._before, arrows=()))
        if referee.battle.phase is PhaseName.CHARGE:
            charge_moves.resolve(referee)
            victory.check_for_rout(referee)
            referee.battle.end_spells()
        return referee.battle

    def fight(self, unit: Unit, enemy: Unit) -> Fight | None:
        """Give the fight between two units, if they would come to blows."""
        met = any(contact.enemy == enemy.id for contact in self.battle.contacts_of(unit))
        return Fight(self.battle, self.battle.units[unit.id], self._viewer) if met else None

    def destroys(self, unit: Unit) -> bool:
        return self.battle.units[unit.id].destroyed

    def ran(self, unit: Unit) -> bool:
        return self.battle.units[unit.id].ran

    def losses(self, side: Side) -> list[Unit]:
        """List a side's units that would be caught, or would flee off the table."""
        return [unit for unit in self._before.army(side) if self.destroys(unit)]

    def defeats(self, side: Side) -> bool:
        """Say whether a side would have only fleeing units left, and so lose at once (G40)."""
        return self.battle.result is not None and self.battle.result.winner is side.enemy

    @property
    def flights(self) -> tuple[Arrow, ...]:
        return tuple(arrow for arrow in self.battle.arrows if arrow.stroke is Stroke.FLIGHT)


def declared(battle: Battle, charge: DeclaredCharge) -> Battle:
    """Give a copy of the battle in which a legal charge has just been declared."""
    referee = Referee.on_a_copy(battle)
    charges.declare(referee, charge)
    return referee.battle


def of_answers(
    battle: Battle, target: Unit, viewer: Side | None
) -> Iterator[tuple[Answer, AfterCharges]]:
    """List each answer that a unit could give to the charge just declared, and its outcome."""
    yield Answer.HOLD, AfterCharges(battle, viewer)
    if battle.reacting != target.id:
        return
    for answer, give in ((Answer.COUNTER, charges.counter), (Answer.FLEE, charges.flee)):
        referee = Referee.on_a_copy(battle)
        try:
            give(referee, referee.battle.units[target.id])
        except Illegal:
            continue
        yield answer, AfterCharges(referee.battle, viewer)


def supposing(
    battle: Battle, unit: Unit, target: Unit, edge: Edge, viewer: Side | None, met: bool = False
) -> Fight:
    """Give the fight after a later turn's charge. One that is `met` has been counter-charged."""
    battle = battle.copy()
    battle.refresh()
    battle.end_spells()
    unit, target = battle.units[unit.id], battle.units[target.id]
    battle.disengage(unit)
    for each in battle.units.values():
        each.rounds_fought += 1 if battle.engaged(each) else 0
    battle.engage(Contact(unit.id, Edge.FRONT, target.id, Edge.FRONT if met else edge))
    for charger in (unit, target) if met else (unit,):
        charger.charged, charger.rounds_fought = True, 0
    auras.spread(battle)
    return Fight(battle, unit, viewer)
