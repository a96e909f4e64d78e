"""The words that the special rules of Classic may use."""

from rules.core.special_rules.terms import Term, shown
from rules.core.special_rules.vocabulary import Vocabulary


class Stat(Term):
    MOVE = "move", "Move"
    WEAPON_SKILL = "weapon skill", "Weapon Skill"
    BALLISTIC_SKILL = "ballistic skill", "Ballistic Skill"
    STRENGTH = "strength", "Strength in melee"
    TOUGHNESS = "toughness", "Toughness"
    INITIATIVE = "initiative", "Initiative"
    ATTACKS = "attacks", "Attacks"
    LEADERSHIP = "leadership", "Leadership"
    RANGE = "range", "its missiles' range"
    MISSILE_STRENGTH = "missile strength", "its missiles' Strength"
    SHOTS = "shots", "each model's number of shots"
    TO_HIT = "to hit", "each die to hit"
    TO_WOUND = "to wound", "each die to wound"
    DAMAGE = "wounds for each hit", "the wounds that each unsaved hit causes"
    SAVE = "save"
    MOUNT_ATTACKS = "mount attacks", "each mount's Attacks"
    MOUNT_SKILL = "mount weapon skill", "each mount's Weapon Skill"
    MOUNT_STRENGTH = "mount strength", "each mount's Strength"
    SCORE = "combat score", "its side's score in a round of combat"


class Rerolled(Term):
    MISSES = "misses", "re-rolls misses"
    WOUNDS = "failed wounds", "re-rolls failures to wound"
    SAVES = "failed saves", "re-rolls failed saves"
    PASSED_SAVES = "successful saves", "must re-roll its successful saves"
    TESTS = "failed tests", "re-rolls failed Leadership tests"


class BuiltIn(Term):
    ALL_ROUND = "all-round sight", "shoots all round"
    NO_COVER = "ignores cover", "no penalty for shooting at a target in cover"
    CALM = "never panics", "never tests for panic"
    UNBREAKABLE = "never routs", "never tests for rout, panic or fear"
    FEAR = "causes fear", "enemies test to charge it or stand its charge, and rout if it beats them"
    FEARLESS = "fearless", "fears nobody"
    FRENZY = "frenzy", "goes into a frenzy if it fails a Leadership test as it charges"
    HATES_ALL = "hates all", "hates every enemy"
    HATES = "hates", "hates {names}"
    STUPIDITY = "stupidity", "is stupefied for a turn if it fails a Leadership test"
    RELENTLESS = "always pursues", "always follows up and pursues"
    D3_WOUNDS = "D3 wounds", "each unsaved hit causes D3 wounds"
    D6_WOUNDS = "D6 wounds", "each unsaved hit causes D6 wounds"
    ALWAYS_WOUNDS = "always wounds", "always wounds on {value}+, however tough the target"


class When(Term):
    MELEE = "in melee", " in melee"
    SHOOTING = "shooting", " in shooting"
    POINT_BLANK = "at point-blank range", " within a quarter of the range"
    SHORT_RANGE = "at short range", " within half range"
    LONG_RANGE = "at long range", " beyond half range"
    IN_COVER = "in cover", " when it is shot at in cover"
    CHARGING = "charging", " when it charges"
    CHARGED = "charged", " against a unit that charges"
    FIRST_ROUND = "first round", " in its first round of a combat"
    FOLLOWING_UP = "following up", " when it follows up"
    ROUTING = "routing", " while it routs"
    UNBROKEN = "never routed", " until it routs"
    HAS_ROUTED = "has routed", " once it has routed"
    FRENZIED = "frenzied", " while frenzied"
    DRILL = "drill test", " to manoeuvre or to hold back from a pursuit"


PSYCHOLOGY = frozenset(
    (
        BuiltIn.FEAR,
        BuiltIn.FEARLESS,
        BuiltIn.FRENZY,
        BuiltIn.HATES_ALL,
        BuiltIn.HATES,
        BuiltIn.STUPIDITY,
        BuiltIn.RELENTLESS,
        BuiltIn.CALM,
        BuiltIn.UNBREAKABLE,
    )
)
_OF_A_UNIT = (When.UNBROKEN, When.HAS_ROUTED, When.FRENZIED)
_OF_A_ROUND = (*_OF_A_UNIT, When.MELEE, When.CHARGING, When.FIRST_ROUND, When.FOLLOWING_UP)

VOCABULARY = Vocabulary(
    shown(Stat),
    shown(Rerolled),
    shown(BuiltIn),
    shown(When),
    types=("Foot", "Riders", "Large creatures", "Characters"),
    most_change={Stat.RANGE: 36},
    rolls_needed=(Stat.SAVE,),
    unopposed={
        **dict.fromkeys((Stat.MOVE, Stat.RANGE, BuiltIn.ALL_ROUND), ()),
        **dict.fromkeys(PSYCHOLOGY, _OF_A_UNIT),
        **dict.fromkeys((Stat.LEADERSHIP, Rerolled.TESTS), (*_OF_A_UNIT, When.ROUTING, When.DRILL)),
        **dict.fromkeys((Stat.INITIATIVE, Stat.SCORE), _OF_A_ROUND),
    },
)
