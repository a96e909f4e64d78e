"""A pack's weapons, mounts, items and upgrades, which may have stats of their own."""

from typing import Literal

from pydantic import Field

from rules.classic.mechanics.gear import Missile
from rules.classic.profiles import Profile, Stat
from rules.classic.views import descriptions
from rules.core.armies import pack_parts
from rules.core.text.data_files import Data


class WrittenMissile(Data):
    range: int = Field(ge=1, le=72)
    strength: Stat | Literal["own"]
    pierces: int = Field(0, ge=0, le=6)
    slow: bool = False
    pierces_far: int = Field(0, ge=0, le=6)
    pierces_point_blank: int = Field(0, ge=0, le=6)
    weakens: int = Field(0, ge=0, le=9)


class Equipment(pack_parts.Equipment):
    """Its missile weapon, Move or Wounds take the place of its bearer's."""

    missile: WrittenMissile | None = None
    move: int | None = Field(None, ge=1, le=12)
    wounds: Stat | None = None

    @property
    def stat_words(self) -> list[str]:
        stats = {"Move": self.move, "Wounds": self.wounds}
        words = [f"{label} {value}" for label, value in stats.items() if value]
        return words + ([descriptions.missile(missile)] if (missile := self._missile()) else [])

    def fitted_to(self, profile: Profile) -> Profile:
        own = self.model_dump(include={"move", "wounds"}, exclude_none=True)
        stats, missile = profile.stats.model_copy(update=own), self._missile()
        return profile.model_copy(
            update={"stats": stats, "own_missile": missile or profile.own_missile}
        )

    def _missile(self) -> Missile | None:
        return Missile(self.name.lower(), **dict(self.missile)) if self.missile else None
