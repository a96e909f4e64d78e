"""The words that the special rules of Squads may use."""

from rules.core.special_rules.terms import Term, shown
from rules.core.special_rules.vocabulary import Vocabulary


class Stat(Term):
    MOVE = "move", "Move"
    RANGED = "ranged attack", "ranged Attack"
    MELEE = "melee attack", "melee Attack"
    CHARGE_DICE = "charge dice", "its extra dice for charging"
    SHORT_RANGE = "short range"
    LONG_RANGE = "long range"
    TO_HIT = "to hit", "each die to hit"
    SAVE = "save", "Save"
    COURAGE = "courage", "Courage"


class Rerolled(Term):
    MISSES = "misses", "re-rolls misses"
    SAVES = "failed saves", "re-rolls failed saves"
    PASSED_SAVES = "successful saves", "must re-roll its successful saves"


class BuiltIn(Term):
    ALL_ROUND = "all-round sight", "shoots all round"
    INDIRECT = "needs no sight", "shoots at what it cannot see"
    ANTI_AIR = "ignores height", "no penalty for shooting an Aerial target"
    NO_SHELTER = "ignores cover", "no penalty for shooting a sheltered target"
    SURE_FOOTED = "ignores rough ground", "is not slowed by cover"
    FEARLESS = "fearless", "gains no Shaken token"
    INFILTRATES = "deploys forward", "may deploy twice as far from its edge"
    JUMPS = "jumps", "moves over terrain and enemies"
    SLIPS_AWAY = "breaks away freely", "may break away from a fight as its Simple Action"
    OVERWATCH = "shoots at chargers", "shoots first at a unit that charges it from the front"
    HIDES = "hides in cover", "cannot be shot at long range while it is sheltered"
    SHELTERED = "is sheltered", "is sheltered wherever it stands"
    EXPOSED = "has no shelter", "has no shelter"
    RALLIES = "rallies freely", "discards its Shaken token at the end of its activation"


class When(Term):
    MELEE = "in melee", " in melee"
    SHOOTING = "shooting", " in shooting"
    SHORT_RANGE = "at short range", " at short range"
    LONG_RANGE = "at long range", " at long range"
    SHELTERED = "in cover", " when it is shot at in shelter"
    CHARGING = "charging", " when it charges"
    CHARGED = "charged", " when it is charged"
    SHAKEN = "shaken", " while it is Shaken"
    HALF_STRENGTH = "at half strength", " with half its bases or fewer"


_LASTING = (When.SHAKEN, When.HALF_STRENGTH)
_UNOPPOSED = (
    *(Stat.MOVE, Stat.SHORT_RANGE, Stat.LONG_RANGE),
    *(BuiltIn.ALL_ROUND, BuiltIn.INDIRECT, BuiltIn.SURE_FOOTED, BuiltIn.INFILTRATES),
    *(BuiltIn.JUMPS, BuiltIn.SLIPS_AWAY, BuiltIn.OVERWATCH, BuiltIn.HIDES),
    *(BuiltIn.SHELTERED, BuiltIn.EXPOSED, BuiltIn.RALLIES),
)

VOCABULARY = Vocabulary(
    shown(Stat),
    shown(Rerolled),
    shown(BuiltIn),
    shown(When),
    types=("Infantry", "Vehicle", "Aerial", "Hover", "Walker", "Ground"),
    most_change={Stat.SHORT_RANGE: 36, Stat.LONG_RANGE: 36},
    rolls_needed=(Stat.SAVE,),
    unopposed=dict.fromkeys(_UNOPPOSED, _LASTING),
)
