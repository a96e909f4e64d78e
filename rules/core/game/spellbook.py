"""What a unit knows of its pack's spells, and which of them are on it."""

from dataclasses import dataclass, replace
from typing import Any, Generic, Self

from typing_extensions import TypeVar

from rules.core.armies.pack_spells import PackSpell
from rules.core.sides import Side
from rules.core.special_rules.rule import Rule

AnySpell = TypeVar("AnySpell", bound=PackSpell, default=PackSpell, covariant=True)


@dataclass(frozen=True)
class Lasting:
    rule: Rule
    side: Side
    """This side cast it."""
    ends: int
    """It ends in this turn, at a moment that the game decides."""


@dataclass(frozen=True)
class Spellbook(Generic[AnySpell]):
    known: tuple[AnySpell, ...] = ()
    spent: tuple[str, ...] = ()
    """This names a spell once for each of its `uses` that has gone."""
    lasting: tuple[Lasting, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(spell.name for spell in self.known)

    @property
    def rules(self) -> tuple[Rule, ...]:
        return tuple(each.rule for each in self.lasting) if self.lasting else ()

    def uses_left(self, spell: PackSpell) -> int | None:
        return spell.uses and spell.uses - self.spent.count(spell.name)

    def after_using(self, spell: PackSpell) -> Self:
        return replace(self, spent=(*self.spent, spell.name)) if spell.uses else self

    def under(self, new: Lasting) -> Self:
        """Lay a spell on the unit, in place of any earlier casting of it."""
        others = (each for each in self.lasting if each.rule.name != new.rule.name)
        return replace(self, lasting=(*others, new))

    def lapsed(self, side: Side, turn: int) -> Self:
        kept = (each for each in self.lasting if each.side is not side or each.ends > turn)
        return replace(self, lasting=tuple(kept))


NO_SPELLS: Spellbook[Any] = Spellbook()
