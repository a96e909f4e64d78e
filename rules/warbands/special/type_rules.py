"""The rules that a unit has by its type (W7 to W11), and a Ward (W28)."""

from functools import cache

from rules.core.special_rules.rule import Rule
from rules.core.special_rules.situation import built_in_rule
from rules.warbands.profiles import Type
from rules.warbands.vocabulary import BuiltIn, Stat, When

WARD_ARMOR, CHARGING_INITIATIVE = 1, 2
WARD = built_in_rule("Ward", {"change": Stat.ARMOR, "by": WARD_ARMOR})
ENCUMBERED = built_in_rule(
    "carries a ranged weapon",
    {"change": Stat.ARMOR, "by": -1, "when": When.ARMORED},
    {"change": Stat.INITIATIVE, "by": -1},
    {"change": Stat.TO_HIT, "by": -1, "when": When.MELEE},
)
CHARGING = built_in_rule(
    "charging Cavalry",
    {"change": Stat.INITIATIVE, "by": CHARGING_INITIATIVE, "when": When.CHARGING},
)
ON_THE_MOVE = built_in_rule(
    "Cavalry on the move",
    {"change": Stat.TO_HIT, "by": -1, "affects": "opponent", "when": (When.SHOOTING, When.MOVED)},
)
CRIPPLED = built_in_rule("half health", {"change": Stat.TO_HIT, "by": -1, "when": When.HALF_HEALTH})
UNSTOPPABLE = built_in_rule("too big to hold", {"grant": BuiltIn.NIMBLE})

_BY_TYPE = {
    Type.CAVALRY: (CHARGING, ON_THE_MOVE),
    Type.SIEGE: (CRIPPLED,),
    Type.BEHEMOTH: (CRIPPLED, UNSTOPPABLE),
}
RULES = {rule.name: rule for rule in (ENCUMBERED, CHARGING, ON_THE_MOVE, CRIPPLED, UNSTOPPABLE)}


@cache
def of(type: Type, has_ranged_weapon: bool) -> tuple[Rule, ...]:
    return (ENCUMBERED,) if type is Type.TROOP and has_ranged_weapon else _BY_TYPE.get(type, ())
