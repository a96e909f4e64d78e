"""The words that the special rules of Regiments may use."""

from enum import StrEnum

from rules.core.chance.checks import Amount
from rules.core.special_rules.vocabulary import Vocabulary

FLYING_MOVE = 20
PIERCED_SAVE = 4
LETHAL_WOUNDS = 2
CRUMBLE_WOUNDS = Amount.parse("D3")


class Stat(StrEnum):
    SKILL = "skill"
    POWER = "power"
    DEFENSE = "defense"
    ATTACKS = "attacks"
    WOUNDS = "wounds"
    DISCIPLINE = "discipline"
    MOVE = "move"
    SCORE = "combat score"
    TO_HIT = "to hit"
    SAVES = "saves"
    CRUMBLING = "crumbling"

    @property
    def label(self) -> str:
        return self.value.capitalize()


STAT_LINE = (Stat.SKILL, Stat.POWER, Stat.DEFENSE, Stat.ATTACKS, Stat.WOUNDS, Stat.DISCIPLINE)
ROLLS = (Stat.TO_HIT, Stat.SAVES, Stat.CRUMBLING)
"""A change to one of these is added to each die."""


class When(StrEnum):
    MELEE = "in melee"
    CHARGING = "charging"
    NOT_CHARGING = "not charging"
    FIRST_ROUND = "first round"
    LED = "with a commander"
    WOUNDED = "wounded"
    FLANKING = "on the flank"
    SHOOTING = "shooting"
    SHOT_AT = "shot at"


class Rerolled(StrEnum):
    MISSES = "misses"
    ONES = "ones to hit"
    HITS = "hits"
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


_TRAITS: dict[str, str] = {
    Trait.WOODCRAFT: "forest does not slow it",
    Trait.FLIGHT: (
        f"Move is {FLYING_MOVE} whatever else applies; it crosses terrain and units, but cannot "
        "end on a unit or on impassable terrain; it is never in cover, and takes no objectives"
    ),
    Trait.AMBUSH: "may deploy in the ambush zone",
    Trait.NO_PENALTY: "takes break tests with no penalty",
    Trait.NO_FLEEING_CHARGES: "cannot flee a charge",
    Trait.REGENERATE: "heals all carried wounds at the end of each turn (the slain stay dead)",
    Trait.CRUMBLE: f"never flees; on losing a combat it takes {CRUMBLE_WOUNDS} wounds and no test",
    Trait.THIRD_RANK: "the third rank supports too",
    Trait.PIERCING: f"saves against it are {PIERCED_SAVE}+ at best",
    Trait.DOUBLE_WOUNDS: (
        f"a failed save against it costs {LETHAL_WOUNDS} wounds, for models with more than 1 Wound"
    ),
    Trait.COVER: "always in cover",
    Trait.NO_CHARGING: "cannot charge",
}
_REROLLS: dict[str, str] = {
    Rerolled.MISSES: "re-rolls misses",
    Rerolled.ONES: "re-rolls 1s to hit",
    Rerolled.HITS: "must re-roll hits",
    Rerolled.SAVES: "re-rolls failed saves",
    Rerolled.TESTS: "re-rolls a failed Discipline test",
    Rerolled.ENEMY_SIXES: "the enemy re-rolls saves of 6",
}
_WHEN: dict[str, str] = {
    When.MELEE: " in melee",
    When.CHARGING: " when charging",
    When.NOT_CHARGING: ", except in a round that it charged",
    When.FIRST_ROUND: " in the first round of a combat",
    When.LED: " while a commander is with it",
    When.WOUNDED: " while it is wounded",
    When.FLANKING: " when fighting an enemy's flank or rear",
    When.SHOOTING: " when shooting",
    When.SHOT_AT: " when shot at",
}

DURING_AN_ATTACK = (When.FLANKING, When.SHOOTING, When.SHOT_AT)
"""These conditions, like an opponent, exist only while an attack is being made."""
ASKED_IN_AN_ATTACK = (
    *(Stat.SKILL, Stat.POWER, Stat.DEFENSE, Stat.ATTACKS, Stat.TO_HIT, Stat.SAVES),
    *(each for each in Rerolled if each is not Rerolled.TESTS),
    *(Trait.THIRD_RANK, Trait.PIERCING, Trait.DOUBLE_WOUNDS),
)

VOCABULARY = Vocabulary({stat: stat.label for stat in Stat}, _REROLLS, _TRAITS, _WHEN)
