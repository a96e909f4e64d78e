"""Works out what a catalogue's modifiers come to, for an army that has taken nothing else yet."""

import operator
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass

from rules.core.armies.importers.battlescribe.documents import Node

_COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "atLeast": operator.ge,
    "atMost": operator.le,
    "greaterThan": operator.gt,
    "lessThan": operator.lt,
    "equalTo": operator.eq,
    "notEqualTo": operator.ne,
}
_WHOLE_ARMY = "roster", "force"


@dataclass(frozen=True)
class Circumstances:
    points: int = 1000
    is_a: Collection[str] = ()
    """These are the ids of the unit's entry and of its categories."""
    taken: Collection[str] = ()
    """The unit has taken the options with these ids."""

    def in_force(self, node: Node) -> Iterator[Node]:
        yield from filter(self._holds, node.modifiers)
        for group in filter(self._holds, node.modifier_groups):
            yield from self.in_force(group)

    def hides(self, *nodes: Node) -> bool:
        """Say whether an entry is hidden. Its link comes after it, and has the last word."""
        hidden = any(each.hidden for each in nodes)
        for modifier in (each for node in nodes for each in self.in_force(node)):
            if modifier.field == "hidden":
                hidden = modifier.value == "true"
        return hidden

    def value(self, constraint: Node, owner: Node) -> float:
        value = constraint.amount
        for modifier in (each for each in self.in_force(owner) if each.field == constraint.id):
            if modifier.type == "set":
                value = modifier.amount
            elif modifier.type in ("increment", "decrement"):
                sign = 1 if modifier.type == "increment" else -1
                value += sign * modifier.amount * self._times(modifier)
        return value

    def _holds(self, node: Node) -> bool:
        met = [*map(self._is_met, node.conditions), *map(self._holds, node.condition_groups)]
        return any(met) if node.type == "or" else all(met)

    def _is_met(self, condition: Node) -> bool:
        if compare := _COMPARISONS.get(condition.type):
            return compare(self._count(condition), condition.amount)
        return (condition.child_id in self.is_a) == (condition.type == "instanceOf")

    def _times(self, modifier: Node) -> float:
        if isinstance(modifier.repeats, int) or not modifier.repeats:
            return 1
        return sum(
            self._count(each)
            // each.amount
            * (each.repeats if isinstance(each.repeats, int) else 1)
            for each in modifier.repeats
            if each.amount
        )

    def _count(self, test: Node) -> int:
        return self.points if _counts_points(test) else int(test.child_id in self.taken)


def depends_on_others(node: Node, fields: Collection[str]) -> bool:
    """Say whether what else an army takes can change one of these fields of an entry."""
    changing = (each for each in all_of([node]) if each.field in fields)
    tests = (each for modifier in changing for each in modifier.walk() if each.scope)
    return any(not _counts_points(each) for each in tests)


def all_of(nodes: Iterable[Node]) -> Iterator[Node]:
    for node in nodes:
        yield from node.modifiers
        yield from all_of(node.modifier_groups)


def is_for_the_army(test: Node) -> bool:
    return test.scope in _WHOLE_ARMY


def _counts_points(test: Node) -> bool:
    is_a_cost = test.field not in ("selections", "forces")
    return is_a_cost and test.scope in (*_WHOLE_ARMY, "parent") and test.child_id in ("", "any")
