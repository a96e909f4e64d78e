"""Which sides of which ranked blocks are fighting each other."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.table.geometry import Block, Edge, Point


@dataclass(frozen=True, slots=True)
class Contact:
    """One unit's view of an enemy that it is engaged with. The enemy has the mirror of it."""

    unit: str
    edge: Edge
    enemy: str
    enemy_edge: Edge

    @property
    def mirror(self) -> "Contact":
        return Contact(self.enemy, self.enemy_edge, self.unit, self.edge)

    def clash(self, own: Block, enemy: Block) -> Point:
        """Find the middle of the shorter of the two sides."""
        sides = (own, self.edge), (enemy, self.enemy_edge)
        block, edge = min(sides, key=lambda side: side[0].length(side[1]))
        return block.middle(edge)


def linked(contacts: Sequence[Contact], unit: str) -> set[str]:
    """Give a unit, and all that are joined to it by a chain of contacts."""
    found = [unit]
    for id in found:  # The list grows as it is walked.
        found += {contact.enemy for contact in contacts if contact.unit == id} - set(found)
    return set(found)
