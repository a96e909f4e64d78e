"""Works out which effects bear on a unit in one situation. Rolls, odds and cards all ask here."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence

from rules.core.chance.events import Modifier
from rules.core.special_rules.effects import IGNORE, Change, Effect, Grant, Ignore, Whom
from rules.core.special_rules.rule import Rule

Named = tuple[str, Effect]
"""This is an effect, with the name of its rule."""


class UnderRules(ABC):
    """A unit, or a part of one, in one situation, such as shooting at a certain target."""

    __slots__ = ()

    @property
    @abstractmethod
    def rules(self) -> Sequence[Rule]:
        """List its own rules, the spells on it, and the auras that reach it."""

    @abstractmethod
    def holds(self, condition: str) -> bool:
        """Say whether a condition of the game's vocabulary is true of it now."""

    @abstractmethod
    def is_a(self, name: str) -> bool:
        """Say whether this is the name of its troop type, its entry, or a rule that it owns."""

    @property
    def opponent(self) -> "UnderRules | None":
        """Give whoever it is attacking or is attacked by, in the same attack as they see it."""
        return None

    def modifiers(self, stat: str, printed: int = 0) -> list[Modifier]:
        """List the named steps that take a stat from its printed value to its present one."""
        if not (found := self.in_force(stat)):
            return []
        changes = [(name, each) for name, each in found if isinstance(each, Change)]
        steps: list[Modifier] = []
        for name, change in changes:
            if change.becomes is not None:
                steps = [Modifier(name=name, by=change.becomes - printed)]
        for name, change in sorted(changes, key=lambda each: each[1].limit is not None):
            if by := _within_limit(change, printed + sum(step.by for step in steps)):
                steps.append(Modifier(name=name, by=by))
        for name, change in changes:
            if change.times != 1:
                now = printed + sum(step.by for step in steps)
                steps.append(Modifier(name=name, by=math.ceil(now * change.times) - now))
        return steps

    def value(self, stat: str, printed: int = 0) -> int:
        return printed + sum(step.by for step in self.modifiers(stat, printed))

    def has(self, built_in: str) -> str | None:
        """Give the name of the rule that attaches a built-in, if any does."""
        found = self.in_force(built_in)
        return found[0][0] if found else None

    def values_of(self, built_in: str) -> list[int]:
        """List the numbers that rules give to a built-in that takes one."""
        grants = (each for _, each in self.in_force(built_in) if isinstance(each, Grant))
        return [grant.value for grant in grants if grant.value is not None]

    def names_of(self, built_in: str) -> list[str]:
        """List the names that rules give to a built-in that takes some."""
        grants = (each for _, each in self.in_force(built_in) if isinstance(each, Grant))
        return [name for grant in grants for name in grant.names]

    def rerolls(self, what: str) -> str | None:
        """Give the name of the rule that grants a re-roll, if any does."""
        return self.has(what)

    def in_force(self, subject: str) -> list[Named]:
        """List the effects on one stat, re-roll or built-in that apply to it now."""
        if not self.may_change(subject):
            return []
        found = self._effects(subject, Whom.UNIT)
        if opponent := self.opponent:
            found += opponent._effects(subject, Whom.OPPONENT)
        if found and self.may_change(IGNORE):
            ignored = self.ignored
            return [(name, effect) for name, effect in found if name not in ignored]
        return found

    def may_change(self, subject: str) -> bool:
        """Most questions concern no rule, and the computer asks thousands of them."""
        for rule in self.rules:
            if subject in rule.by_subject:
                return True
        opponent = self.opponent
        return opponent is not None and any(subject in rule.by_subject for rule in opponent.rules)

    @property
    def ignored(self) -> set[str]:
        """Name the rules and spells to which it is immune."""
        immunities = self._effects(IGNORE, Whom.UNIT)
        return {each.ignore for _, each in immunities if isinstance(each, Ignore)}

    def _effects(self, subject: str, whom: Whom) -> list[Named]:
        return [
            (rule.name, effect)
            for rule in self.rules
            for effect in rule.by_subject.get(subject, ())
            if effect.affects is whom and self._meets(effect)
        ]

    def _meets(self, effect: Effect) -> bool:
        if effect.against and not (self.opponent and any(map(self.opponent.is_a, effect.against))):
            return False
        return (
            all(map(self.holds, effect.when))
            and (not effect.only or any(map(self.is_a, effect.only)))
            and not any(map(self.is_a, effect.unless))
        )


def _within_limit(change: Change, now: int) -> int:
    if change.limit is None:
        return change.by
    room = change.limit - now
    return max(min(change.by, room), 0) if change.by > 0 else min(max(change.by, room), 0)
