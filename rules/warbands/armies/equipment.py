"""A pack's weapons, mounts, items and upgrades, which may have stats of their own."""

from typing import Self

from pydantic import Field, model_validator

from rules.core.armies import pack_parts
from rules.core.text.words import inches
from rules.warbands.profiles import MOST_MOVE, Sheet, Weapon


class Equipment(pack_parts.Equipment):
    """Each weapon or stat that it has takes the place of its bearer's."""

    melee: Weapon | None = None
    ranged: Weapon | None = None
    move: int | None = Field(None, ge=1, le=MOST_MOVE)
    health: int | None = Field(None, ge=1, le=30)

    @model_validator(mode="after")
    def _has_a_range_only_to_shoot(self) -> Self:
        if self.melee and self.melee.range:
            raise ValueError("a melee weapon has no range. Write it like `2/4+/0/1`")
        if self.ranged and not self.ranged.range:
            raise ValueError("a ranged weapon starts with its range, as in `18: 1/4+/0/1`")
        return self

    @property
    def stat_words(self) -> list[str]:
        move = inches(self.move) if self.move else None
        stats = {"Melee": self.melee, "Ranged": self.ranged, "Move": move, "Health": self.health}
        return [f"{label} {value}" for label, value in stats.items() if value]

    def fitted_to(self, sheet: Sheet) -> Sheet:
        move = 0 if not sheet.stats.move else self.move or sheet.stats.move
        stats = {"move": move, "health": self.health or sheet.stats.health}
        weapons = {"melee": self.melee or sheet.melee, "ranged": self.ranged or sheet.ranged}
        return sheet.model_copy(update={"stats": sheet.stats.model_copy(update=stats), **weapons})
