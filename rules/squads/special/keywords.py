"""The keywords that have a rule (Q13, Q27)."""

from enum import StrEnum

from rules.core.special_rules.situation import built_in_rule
from rules.squads.vocabulary import BuiltIn, Stat, When

ANTI_ARMOR = 1
SUPPRESSION = 0.5
"""Suppressive shots multiply their target's Courage by this."""
COMMAND_RANGE, DOME_RANGE, SPOTTER_RANGE = 6, 3, 12


class Keyword(StrEnum):
    """A profile may carry others, which do nothing."""

    ANTI_ARMOR = "Anti-Armor"
    ANTI_AIR = "Anti-Air"
    FEARLESS = "Fearless"
    FIELD_COMMAND = "Field Command"
    HIT_AND_RUN = "Hit and Run"
    INDIRECT_FIRE = "Indirect Fire"
    INFILTRATE = "Infiltrate"
    JUMP_PACKS = "Jump Packs"
    OVERWATCH = "Overwatch"
    SHIELD_DOME = "Shield Dome"
    SPOTTER = "Spotter"
    STEALTH = "Stealth"
    SUPPRESSIVE = "Suppressive"


_EFFECTS: dict[Keyword, dict[str, object]] = {
    Keyword.ANTI_ARMOR: {
        "change": Stat.SAVE,
        "by": ANTI_ARMOR,
        "affects": "opponent",
        "against": "Vehicle",
    },
    Keyword.ANTI_AIR: {"grant": BuiltIn.ANTI_AIR},
    Keyword.FEARLESS: {"grant": BuiltIn.FEARLESS},
    Keyword.FIELD_COMMAND: {"grant": BuiltIn.RALLIES, "affects": "friends", "range": COMMAND_RANGE},
    Keyword.HIT_AND_RUN: {"grant": BuiltIn.SLIPS_AWAY},
    Keyword.INDIRECT_FIRE: {"grant": BuiltIn.INDIRECT},
    Keyword.INFILTRATE: {"grant": BuiltIn.INFILTRATES},
    Keyword.JUMP_PACKS: {"grant": BuiltIn.JUMPS},
    Keyword.OVERWATCH: {"grant": BuiltIn.OVERWATCH},
    Keyword.SHIELD_DOME: {
        "grant": BuiltIn.SHELTERED,
        "affects": "friends",
        "range": DOME_RANGE,
        "unless": "Aerial",
    },
    Keyword.SPOTTER: {"grant": BuiltIn.EXPOSED, "affects": "enemies", "range": SPOTTER_RANGE},
    Keyword.STEALTH: {"grant": BuiltIn.HIDES},
    Keyword.SUPPRESSIVE: {
        "change": Stat.COURAGE,
        "times": SUPPRESSION,
        "affects": "opponent",
        "when": When.SHOOTING,
    },
}
RULES = {word.value: built_in_rule(word.value, effect) for word, effect in _EFFECTS.items()}

ORIGINAL = frozenset({Keyword.ANTI_ARMOR.value, Keyword.ANTI_AIR.value})
"""These act wherever they are written."""
ADDED = frozenset(RULES) - ORIGINAL
"""These were plain text in version 0.1.0, and stay so in its packs and battles.

So each acts only for an entry or a unit that also has it among its `rules`.
"""
