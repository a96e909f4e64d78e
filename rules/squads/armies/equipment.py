"""A pack's weapons, mounts, items and upgrades, which may have stats of their own."""

from dataclasses import replace
from typing import Self

from pydantic import Field, model_validator

from rules.core.armies import pack_parts
from rules.core.text.words import inches
from rules.squads.profiles import Profile

_LABELS = {
    "move": "Move",
    "ranged": "ranged Attack",
    "melee": "melee Attack",
    "short_range": "short range",
    "long_range": "long range",
    "wound": "Wound",
}


class Equipment(pack_parts.Equipment):
    """Each stat that it has takes the place of its bearer's."""

    move: float | None = Field(None, ge=0, le=72)
    ranged: int | None = Field(None, ge=0, le=12)
    melee: int | None = Field(None, ge=0, le=12)
    short_range: float | None = Field(None, ge=0, le=72)
    long_range: float | None = Field(None, gt=0, le=72)
    wound: int | None = Field(None, ge=1, le=30)

    @model_validator(mode="after")
    def _has_both_ranges(self) -> Self:
        short, long = self.short_range, self.long_range
        if short is None or long is None:
            if self.ranged or short is not None or long is not None:
                raise ValueError("it needs both a `short_range` and a `long_range`")
        elif short > long:
            raise ValueError("its short range is more than its long range")
        return self

    @property
    def stats(self) -> dict[str, float]:
        return self.model_dump(include=set(_LABELS), exclude_none=True)

    @property
    def stat_words(self) -> list[str]:
        return [
            f"{_LABELS[stat]} {inches(value) if isinstance(value, float) else value}"
            for stat, value in self.stats.items()
        ]

    def fitted_to(self, profile: Profile) -> Profile:
        fitted = replace(profile, **self.model_dump(include=set(self.stats)))
        return replace(fitted, minimum_move=min(fitted.minimum_move, fitted.move))
