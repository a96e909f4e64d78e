"""The spells and abilities that packs bring to a game with no system of its own for them."""

import re
from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, Self

from pydantic import BeforeValidator, ConfigDict, Field, model_validator

from rules.core.armies.limits import Names
from rules.core.armies.pack_parts import Spell
from rules.core.chance.checks import AMOUNT, Amount
from rules.core.text.words import count, inches, quoted

MOST_HITS = 24


def _amount(written: object) -> str:
    text = "".join(str(written).split()).upper()
    if re.match(AMOUNT, text):
        amount = Amount.parse(text)
        if 1 <= amount.dice * amount.sides + amount.plus <= MOST_HITS:
            return text
    raise ValueError(
        f"{quoted(str(written))} is not an amount such as 2 or D3+1, up to {MOST_HITS}"
    )


Rolled = Annotated[str, BeforeValidator(_amount)]


class Target(StrEnum):
    ENEMY = "enemy"
    FRIEND = "friend"
    SELF = "self"


class PackSpell(Spell):
    """Its effects become a rule of its target, for as long as it `lasts`."""

    model_config = ConfigDict(populate_by_name=True)  # A stored battle has the field's own name.

    casters: Names = Field(alias="for", min_length=1, max_length=60)
    """A unit knows it if it goes by one of these names, or has such equipment."""
    target: Target = Target.ENEMY
    range: int = Field(18, ge=1, le=72)
    cast_on: int | None = Field(None, ge=2, le=12)
    uses: int | None = Field(None, ge=1, le=20)
    hits: Rolled | None = None
    pierce: int = Field(0, ge=0, le=6)
    heals: Rolled | None = None
    lasts: int = Field(1, ge=1, le=20)

    @model_validator(mode="after")
    def _suits_its_target(self) -> Self:
        if self.hits and self.target is not Target.ENEMY:
            raise ValueError('a spell with `hits` has `target = "enemy"`')
        if self.heals and self.target is Target.ENEMY:
            raise ValueError('a spell that `heals` has `target = "friend"` or `"self"`')
        if self.pierce and not self.hits:
            raise ValueError("`pierce` goes with `hits`")
        return self

    @property
    def acts(self) -> bool:
        return bool(self.hits or self.heals or self.effects)

    @property
    def is_refereed(self) -> bool:
        return self.acts and not self.partly

    def describe(self, effects: str) -> str:
        """Say what the referee applies of it. `effects` has the words for its effects."""
        whom = "an enemy" if self.target is Target.ENEMY else "a friend"
        terms = (
            "on itself" if self.target is Target.SELF else f"on {whom} within {inches(self.range)}",
            f"cast on {self.cast_on}+" if self.cast_on else "",
            f"{count(self.uses, 'use')} in a battle" if self.uses else "",
        )
        results = "; ".join(self._results(effects))
        return f"{', '.join(filter(None, terms))}: {results}" if self.acts else ""

    @property
    def hit_words(self) -> str:
        hits = "1 hit" if self.hits == "1" else f"{self.hits} hits"
        return hits + (f" with pierce {self.pierce}" if self.pierce else "")

    def _results(self, effects: str) -> Iterator[str]:
        if self.hits:
            yield self.hit_words
        if self.heals:
            yield f"heals {self.heals}"
        if effects:
            yield f"{effects}, for {count(self.lasts, 'turn')}"
