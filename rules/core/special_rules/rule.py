"""A named special rule. Properties, traits, keywords, items and lasting spells are all rules."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Self

from pydantic import Field

from rules.core.special_rules.effects import Effect, Words
from rules.core.text.data_files import Data

LONGEST_TEXT = 4000
MOST_EFFECTS = 16


class Rule(Data):
    name: str
    text: str = Field("", max_length=LONGEST_TEXT)
    """Its author describes it in these words. The referee reads only the effects."""
    effects: tuple[Effect, ...] = Field((), max_length=MOST_EFFECTS)
    partly: bool = False
    """The text says more than the effects do, and the players must apply the rest."""
    until: Words = ()
    """It ends for good at the first of these, which are endings of the game's vocabulary."""

    @property
    def is_refereed(self) -> bool:
        return bool(self.effects) and not self.partly

    @cached_property
    def by_subject(self) -> Mapping[str, tuple[Effect, ...]]:
        """Index the effects that are not auras, since every roll asks for some."""
        own = [each for each in self.effects if not each.affects.is_aura]
        return {e.subject: tuple(each for each in own if each.subject == e.subject) for e in own}

    @cached_property
    def auras(self) -> tuple[Effect, ...]:
        return tuple(each for each in self.effects if each.affects.is_aura)

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """Copy it without the indexes, which would be stale if the effects change."""
        copy = super().model_copy(update=update, deep=deep)
        for index in ("by_subject", "auras"):
            vars(copy).pop(index, None)
        return copy
