"""The rules that any faction may name, written in the language of special rules."""

from rules.classic.vocabulary import BuiltIn, Stat, When
from rules.core.armies.catalogue import by_name
from rules.core.special_rules.situation import built_in_rule

_FRENZIED = {"when": When.FRENZIED}
_UNBROKEN = {"when": When.UNBROKEN}

STANDARD = built_in_rule(
    "Standard",
    {"change": Stat.SCORE, "by": 1} | _UNBROKEN,
    {"change": Stat.LEADERSHIP, "by": -1, "when": When.HAS_ROUTED},
)
MUSICIAN = built_in_rule(
    "Musician", {"change": Stat.LEADERSHIP, "by": 1, "when": (When.DRILL, When.UNBROKEN)}
)
PRICES = {STANDARD.name: 12, MUSICIAN.name: 4}
"""Every regiment may buy these, once for the whole unit."""

RULES = by_name(
    (
        STANDARD,
        MUSICIAN,
        built_in_rule("Fear", {"grant": BuiltIn.FEAR}),
        built_in_rule("Fearless", {"grant": BuiltIn.FEARLESS}),
        built_in_rule(
            "Frenzy",
            {"grant": BuiltIn.FRENZY},
            {"change": Stat.TO_HIT, "by": 1} | _FRENZIED,
            {"change": Stat.TO_WOUND, "by": 1} | _FRENZIED,
            {"change": Stat.SAVE, "by": -1} | _FRENZIED,
            {"grant": BuiltIn.UNBREAKABLE} | _FRENZIED,
            {"grant": BuiltIn.RELENTLESS} | _FRENZIED,
        ),
        built_in_rule("Hatred", {"grant": BuiltIn.HATES_ALL}),
        built_in_rule("Stupidity", {"grant": BuiltIn.STUPIDITY}),
        built_in_rule("Fighting Mounts", {"change": Stat.MOUNT_ATTACKS, "by": 1}),
        built_in_rule("Poisoned Weapons", {"change": Stat.TO_WOUND, "by": 1}),
        built_in_rule("Crushing Blows", {"grant": BuiltIn.D3_WOUNDS, "when": When.MELEE}),
        built_in_rule("Giant Killers", {"grant": BuiltIn.ALWAYS_WOUNDS, "value": 5}),
    )
)
