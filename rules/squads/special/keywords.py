"""The keywords that have a rule (Q13)."""

from enum import StrEnum

from rules.core.special_rules.situation import built_in_rule
from rules.squads.vocabulary import BuiltIn, Stat

ANTI_ARMOR = 1


class Keyword(StrEnum):
    """A profile may carry others, which do nothing."""

    ANTI_ARMOR = "Anti-Armor"
    ANTI_AIR = "Anti-Air"


_EFFECTS: dict[Keyword, dict[str, object]] = {
    Keyword.ANTI_ARMOR: {
        "change": Stat.SAVE,
        "by": ANTI_ARMOR,
        "affects": "opponent",
        "against": "Vehicle",
    },
    Keyword.ANTI_AIR: {"grant": BuiltIn.ANTI_AIR},
}
RULES = {word.value: built_in_rule(word.value, effect) for word, effect in _EFFECTS.items()}
