"""What a unit's ranks and contacts mean for the result of a fight (G36, G37, G39)."""

from collections.abc import Sequence

from rules.core.chance.events import Modifier
from rules.core.ranked.contacts import Contact
from rules.core.table.geometry import Edge
from rules.regiments.unit import Unit
from rules.regiments.vocabulary import Stat

MOST_RANK_SCORE = 2
FLANK_SCORE = 1
REAR_SCORE = 1


def disrupted(contacts: Sequence[Contact]) -> bool:
    """Say whether the unit with these contacts is disrupted (G37)."""
    return len(contacts) > 1 or any(contact.edge is not Edge.FRONT for contact in contacts)


def bonuses(unit: Unit, contacts: Sequence[Contact]) -> list[Modifier]:
    """List what a unit adds to the score besides its wounds, once casualties are off (G36)."""
    if unit.destroyed:
        return []
    ranks = 0 if disrupted(contacts) else min(max(unit.ranks - 1, 0), MOST_RANK_SCORE)
    score = {
        "ranks": ranks,
        "flank": FLANK_SCORE if any(each.enemy_edge.is_flank for each in contacts) else 0,
        "rear": REAR_SCORE if any(each.enemy_edge is Edge.REAR for each in contacts) else 0,
    }
    for fighter in unit.fighters:  # A spell on both troops and commander counts once, by name.
        score |= {each.name: each.by for each in fighter.in_melee().changes(Stat.SCORE)}
    return [Modifier(name=name, by=points) for name, points in score.items() if points]


def trapped(unit: Unit, contacts: Sequence[Contact]) -> str | None:
    """Say why a unit that breaks is destroyed instead of running, if it is (G39)."""
    edges = {contact.edge for contact in contacts}
    if any(edge.opposite in edges for edge in edges):
        return "breaks with enemies on opposite sides"
    return "breaks, cannot run" if unit.move < 1 else None
