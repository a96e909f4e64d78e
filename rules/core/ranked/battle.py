"""A battle between ranked blocks, which fight where their sides touch."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import TypeVar

from rules.core.chance.events import Moved
from rules.core.game.battle import BaseBattle, BaseUnit
from rules.core.ranked.contacts import Contact, linked
from rules.core.ranked.surroundings import Surroundings
from rules.core.refusals import Malformed
from rules.core.sides import Side
from rules.core.table.geometry import TOUCH, Block, Edge, Point
from rules.core.table.scene import Arrow, Stroke

SLACK = 0.06
"""Positions are typed to a decimal or two, so units this far apart, or into each other, touch."""


class RankedUnit(BaseUnit):
    """A unit that stands in one block. A ruleset's unit declares these fields."""

    block: Block
    deployed: bool
    fleeing: bool

    @property
    def stance(self) -> Block:
        return self.block

    @property
    def on_table(self) -> bool:
        return self.deployed and not self.destroyed


Unit = TypeVar("Unit", bound=RankedUnit)


class RankedBattle(BaseBattle[Unit]):
    contacts: tuple[Contact, ...]

    @abstractmethod
    def among(self, units: Iterable[Unit] = ()) -> Surroundings:
        """Gather these units, and the terrain that a unit on foot cannot enter, as obstacles."""

    def around(self, *units: Unit) -> Surroundings:
        """Gather all that is in the way of some units."""
        return self.among(self.on_table(*units))

    def on_table(self, *except_for: Unit) -> list[Unit]:
        skipped = {unit.id for unit in except_for}
        return [
            unit
            for unit in self.units.values()
            if unit.deployed and not unit.destroyed and unit.id not in skipped
        ]

    def contacts_of(self, unit: Unit) -> list[Contact]:
        return [contact for contact in self.contacts if contact.unit == unit.id]

    def in_contact(self, one: Unit, other: Unit) -> bool:
        return any(contact.enemy == other.id for contact in self.contacts_of(one))

    def engaged(self, unit: Unit) -> bool:
        return any(contact.unit == unit.id for contact in self.contacts)

    def engage(self, contact: Contact) -> None:
        self.contacts += (contact, contact.mirror)

    def disengage(self, unit: Unit) -> None:
        self.contacts = tuple(c for c in self.contacts if unit.id not in (c.unit, c.enemy))

    def fight_of(self, unit: Unit) -> list[Unit]:
        """List a unit, and all that are linked to it by contact."""
        ids = linked(self.contacts, unit.id)
        return [member for member in self.units.values() if member.id in ids]

    def fights(self) -> list[list[Unit]]:
        found: list[list[Unit]] = []
        for unit in self.on_table():
            if self.engaged(unit) and not any(unit in fight for fight in found):
                found.append(self.fight_of(unit))
        return found

    def clashes(self) -> tuple[Point, ...]:
        return tuple(
            contact.clash(self.units[contact.unit].block, self.units[contact.enemy].block)
            for contact in self.contacts
            if contact.unit < contact.enemy
        )

    def charge_arrow(self, charger: str, target: str, edge: Edge) -> Arrow:
        """Make the arrow of a declared charge, from the charger's front to the side it will hit."""
        start, end = self.units[charger].block, self.units[target].block
        return Arrow(Stroke.CHARGE, Side.of(charger), (start.middle(Edge.FRONT), end.middle(edge)))

    def close_up(self) -> None:
        """Follow enemies whose edge has shrunk away. Units that cannot stay engaged anyway."""
        for contact in self.contacts:
            unit, enemy = self.units[contact.unit], self.units[contact.enemy].block
            if contact.edge is not Edge.FRONT or unit.block.within(TOUCH, enemy):
                continue
            others = [self.units[c.enemy] for c in self.contacts_of(unit) if c is not contact]
            slide = unit.block.slide_along(enemy, contact.enemy_edge)
            place = self.around(unit).place_against(unit.block, enemy, contact.enemy_edge, slide)
            if place and all(place.within(TOUCH, other.block) for other in others):
                unit.block = place

    def engage_if_touching(self, first: Unit, second: Unit) -> None:
        """Engage two units of a position file if they touch, and refuse them if they overlap."""
        if first.block.shrunk(SLACK).overlaps(second.block):
            raise Malformed(f"{first.id} and {second.id} overlap.")
        if first.side is second.side or first.fleeing or second.fleeing:
            return
        if first.block.within(SLACK, second.block):
            seam = first.block.shape.buffer(2 * SLACK).intersection(second.block.shape).centroid
            edge, other = (unit.block.arc_of(Point(seam.x, seam.y)) for unit in (first, second))
            self.engage(Contact(first.id, edge, second.id, other))


def put(unit: RankedUnit, block: Block, how: str, text: str) -> Moved:
    """Move a unit, and give the event that says so."""
    unit.block = block
    return Moved(unit=unit.id, how=how, to=block.centre, facing=block.facing, text=text)
