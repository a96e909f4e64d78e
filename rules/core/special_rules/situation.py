"""The rules on a unit that fights as one body, either alone or in one attack."""

import math
from collections.abc import Collection, Iterable, Sequence
from typing import Protocol

from rules.core.chance.events import Modifier
from rules.core.special_rules.effects import Change
from rules.core.special_rules.in_force import UnderRules
from rules.core.special_rules.rule import Rule


class Ruled(Protocol):
    @property
    def bound_by(self) -> Sequence[Rule]:
        """List its own rules, the game's rules for its kind, and the spells and auras on it."""

    def holds(self, condition: str) -> bool:
        """Say whether a condition that needs no attack is true of it."""

    def is_a(self, name: str) -> bool: ...


class Situation(UnderRules):
    """`facts` are the conditions that the attack makes true of the unit."""

    __slots__ = ("_facts", "_opponent", "_rules", "_unit")

    def __init__(self, unit: Ruled, facts: Collection[str] = ()) -> None:
        self._unit, self._facts, self._rules = unit, facts, unit.bound_by
        self._opponent: Situation | None = None

    def facing(self, other: "Situation") -> tuple["Situation", "Situation"]:
        """Make the two each other's opponent."""
        self._opponent, other._opponent = other, self
        return self, other

    @property
    def rules(self) -> Sequence[Rule]:
        return self._rules

    @property
    def opponent(self) -> "Situation | None":
        return self._opponent

    def holds(self, condition: str) -> bool:
        return condition in self._facts or self._unit.holds(condition)

    def is_a(self, name: str) -> bool:
        return self._unit.is_a(name)

    def stat(self, stat: str, printed: int, least: int = 0, most: int = 200) -> int:
        if not self.may_change(stat):
            return printed
        return min(max(self.value(stat, printed), least), most)

    def length(self, stat: str, printed: float) -> float:
        """Give a Move or a range. Its fraction of an inch stays, unless a rule sets it anew."""
        if not (changes := [each for _, each in self.in_force(stat) if isinstance(each, Change)]):
            return printed
        whole = math.ceil(printed)
        is_added_to = all(each.becomes is None and each.times == 1 for each in changes)
        return max(self.value(stat, whole) + (printed - whole if is_added_to else 0), 0)


def reversed_in_sign(modifiers: Iterable[Modifier]) -> tuple[Modifier, ...]:
    """Turn changes to a die into changes to the number that it needs, or the other way round."""
    return tuple(Modifier(name=each.name, by=-each.by) for each in modifiers)


def with_built_in(built_in: Sequence[Rule], own: Sequence[Rule]) -> Sequence[Rule]:
    """Put the game's rules for a unit before its own. One of its own may take the place of one."""
    if not own:
        return built_in
    names = {rule.name for rule in own}
    return *(rule for rule in built_in if rule.name not in names), *own


def built_in_rule(name: str, *effects: object) -> Rule:
    return Rule.model_validate({"name": name, "effects": effects})
