"""The few general effects that every property, ability and spell is made of."""

from enum import StrEnum
from typing import Annotated

from pydantic import Discriminator, Field, Tag

from rules.core.text.data_files import Data


class Stat(StrEnum):
    SKILL = "skill"
    POWER = "power"
    DEFENSE = "defense"
    ATTACKS = "attacks"
    WOUNDS = "wounds"
    DISCIPLINE = "discipline"
    MOVE = "move"
    SCORE = "combat score"

    @property
    def label(self) -> str:
        return self.value.capitalize()


STAT_LINE = (Stat.SKILL, Stat.POWER, Stat.DEFENSE, Stat.ATTACKS, Stat.WOUNDS, Stat.DISCIPLINE)


class When(StrEnum):
    ALWAYS = "always"
    MELEE = "in melee"
    CHARGING = "charging"
    NOT_CHARGING = "not charging"
    FIRST_ROUND = "first round"
    LED = "with a commander"


class Rerolled(StrEnum):
    MISSES = "misses"
    SAVES = "failed saves"
    TESTS = "failed tests"
    ENEMY_SIXES = "enemy saves of 6"


class Trait(StrEnum):
    """An exception that the rules themselves know about."""

    WOODCRAFT = "woodcraft"
    FLIGHT = "flight"
    AMBUSH = "ambush"
    NO_PENALTY = "no break penalty"
    NO_FLEEING_CHARGES = "cannot flee a charge"
    REGENERATE = "regenerate"
    CRUMBLE = "crumble"
    THIRD_RANK = "third rank"
    PIERCING = "piercing"
    DOUBLE_WOUNDS = "double wounds"
    COVER = "always in cover"
    NO_CHARGING = "cannot charge"


class _Effect(Data):
    when: When = When.ALWAYS
    unless: str | None = None
    """A property of this name switches the effect off."""


class Change(_Effect):
    change: Stat
    by: int = Field(ge=-10, le=10)

    @property
    def subject(self) -> Stat:
        return self.change


class Reroll(_Effect):
    reroll: Rerolled

    @property
    def subject(self) -> Rerolled:
        return self.reroll


class Grant(_Effect):
    grant: Trait

    @property
    def subject(self) -> Trait:
        return self.grant


def _kind(effect: object) -> str | None:
    """Every load and save of a battle asks this of each effect, so it must be quick."""
    keys = effect if isinstance(effect, dict) else getattr(effect, "__dict__", ())
    for kind in ("change", "reroll", "grant"):
        if kind in keys:
            return kind
    return None


# Told apart by their keys, so that a slip in a pack is one fault and not one for each kind.
Effect = Annotated[
    Annotated[Change, Tag("change")]
    | Annotated[Reroll, Tag("reroll")]
    | Annotated[Grant, Tag("grant")],
    Discriminator(
        _kind,
        custom_error_type="effect",
        custom_error_message="An effect needs `change`, `reroll` or `grant`",
    ),
]
