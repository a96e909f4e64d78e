"""Reads how many of an entry a catalogue allows: in a unit, in an army, or for each 1000 points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.core.armies.force_chart import Quota
from rules.core.armies.importers.battlescribe import modifiers
from rules.core.armies.importers.battlescribe.documents import Node
from rules.core.armies.importers.battlescribe.modifiers import Circumstances

_SIZES = 1000, 2000
_HIGHEST = 50
"""No army has this many units, so a higher maximum is no limit."""


@dataclass(frozen=True)
class ArmyLimits:
    in_all: Quota
    each_1000: Quota
    is_exact: bool
    """This is false if the catalogue's limits say more than these do."""


def in_a_unit(nodes: Sequence[Node]) -> tuple[int, int | None]:
    """Give the fewest and the most of a model or an option that one unit takes."""
    found = {
        constraint.type: int(small)
        for constraint, (small, large) in _counts(nodes)
        if constraint.scope == "parent" and small == large >= 0
    }
    return found.get("min", 0), found.get("max")


def in_an_army(nodes: Sequence[Node], is_a_unit: bool) -> ArmyLimits:
    """A unit's parent is its army. A limit that grows with the army is the army's too."""
    in_all: dict[str, int] = {}
    each_1000: dict[str, int] = {}
    fields = {each.id for node in nodes for each in node.constraints}
    is_exact = not any(modifiers.depends_on_others(node, fields) for node in nodes)
    is_exact &= all(_is_a_count(each) for node in nodes for each in node.constraints)
    for constraint, (small, large) in _counts(nodes):
        is_for_the_army = is_a_unit or modifiers.is_for_the_army(constraint) or small != large
        if is_for_the_army and 0 <= small <= _HIGHEST:
            key = "fewest" if constraint.type == "min" else "most"
            (in_all if small == large else each_1000)[key] = int(small)
            is_exact &= large in (small, 2 * small)
    return ArmyLimits(_quota(in_all), _quota(each_1000), is_exact)


def _quota(ends: dict[str, int]) -> Quota:
    """A catalogue may ask for more than it allows, and then its maximum stands."""
    most = ends.get("most")
    return Quota(fewest=min(ends.get("fewest", 0), _HIGHEST if most is None else most), most=most)


def _counts(nodes: Sequence[Node]) -> Iterator[tuple[Node, list[float]]]:
    """Give each constraint on a count, with its value in a small army and in one twice as big."""
    owner = Node.model_construct(modifier_groups=tuple(nodes))
    for constraint in filter(_is_a_count, (each for node in nodes for each in node.constraints)):
        yield constraint, [Circumstances(size).value(constraint, owner) for size in _SIZES]


def _is_a_count(constraint: Node) -> bool:
    return constraint.field == "selections" and not constraint.percent_value
