"""Adjusting a battle of ranked blocks, whose contacts and charges depend on where they stand."""

from collections.abc import Callable
from typing import Any, TypeVar

from rules.core.game.adjuster import Adjuster, no_room
from rules.core.game.referee import Referee
from rules.core.ranked.battle import SLACK, RankedBattle
from rules.core.ranked.contacts import Contact
from rules.core.refusals import Illegal
from rules.core.table.geometry import Block, Edge, turn_between

Battle = TypeVar("Battle", bound=RankedBattle[Any])
_SQUARE = 0.01
"""Two sides are square with each other if they are within this many degrees of it."""


class RankedAdjuster(Adjuster[Battle]):
    changes_score = True

    def release(self, referee: Referee[Battle], unit: Any) -> None:
        referee.battle.disengage(unit)
        self._call_off_any(referee, lambda charge: unit.id in (charge.charger, charge.target))

    def settle(self, referee: Referee[Battle]) -> None:
        """Call off the charges that a new fight has made impossible."""
        battle = referee.battle
        battle.close_up()
        taken = {(contact.unit, contact.edge) for contact in battle.contacts}
        engaged = {unit for unit, _ in taken}

        def is_barred(charge: Any) -> bool:
            is_held = charge.target in engaged and getattr(charge, "target_flees", False)
            return is_held or charge.charger in engaged or (charge.target, charge.edge) in taken

        self._call_off_any(referee, is_barred)

    def _call_off_any(self, referee: Referee[Battle], is_off: Callable[[Any], bool]) -> None:
        battle: Any = referee.battle
        for charge in battle.charges:
            if is_off(charge):
                battle.charges = tuple(each for each in battle.charges if each is not charge)
                self.call_off(battle, battle.units[charge.charger])
                referee.note(f"The charge of {charge.charger} at {charge.target} is called off.")

    def call_off(self, battle: Battle, charger: Any) -> None:
        """Let a unit whose charge is called off act as if it had declared none."""

    def put(self, battle: Battle, unit: Any, place: Block) -> None:
        if obstacle := battle.around(unit).obstruction(place):
            raise no_room(unit, place, f"be over {obstacle}")
        unit.block = place
        for enemy in battle.on_table(unit):
            if enemy.side is not unit.side and place.within(SLACK, enemy.block):
                battle.engage(_contact(battle, unit, enemy))

    def against(self, battle: Battle, unit: Any, enemy: Any, edge: Edge) -> Block:
        if place := battle.around(unit).place_against(unit.block, enemy.block, edge):
            return place
        raise Illegal(f"{unit} finds no room against {enemy.id}'s {edge}.")

    def has_room(self, battle: Battle, unit: Any, grown: Block) -> bool:
        return not battle.around(unit).obstruction(grown)


def _contact(battle: RankedBattle[Any], unit: Any, enemy: Any) -> Contact:
    """Find the sides by which two units that touch would fight, or refuse if they could not."""
    if fleeing := next((each for each in (unit, enemy) if each.fleeing), None):
        raise no_room(unit, unit.block, f"touch {enemy.id}, and {fleeing.id} is fleeing")
    for edge in Edge:
        enemy_edge = enemy.block.arc_of(unit.block.centre.step(unit.block.outward(edge), -1000))
        turn = turn_between(unit.block.outward(edge), enemy.block.outward(enemy_edge))
        ahead = unit.block.at(unit.block.middle(edge), unit.block.outward(edge))
        flush = abs(ahead.locate(enemy.block.middle(enemy_edge))[1]) <= SLACK / 4
        if abs(turn) > 180 - _SQUARE and flush and Edge.FRONT in (edge, enemy_edge):
            taken = {(each.unit, each.edge) for each in battle.contacts}
            if taken & {(unit.id, edge), (enemy.id, enemy_edge)}:
                raise no_room(unit, unit.block, "put two enemies on one side of a unit")
            return Contact(unit.id, edge, enemy.id, enemy_edge)
    use = f"For a fight, use `move {unit.id} against {enemy.id}`"
    raise no_room(unit, unit.block, f"touch {enemy.id} without being square with it. {use}")
