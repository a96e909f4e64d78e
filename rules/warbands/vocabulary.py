"""The words that the special rules of Warbands may use."""

from rules.core.special_rules.terms import Term, shown
from rules.core.special_rules.vocabulary import Vocabulary


class Stat(Term):
    MOVE = "move", "Move"
    ARMOR = "armor", "Armor"
    INITIATIVE = "initiative", "Initiative"
    BRAVERY = "bravery", "Bravery"
    ATTACKS = "attacks", "each model's attacks"
    TO_HIT = "to hit", "each die to hit"
    PIERCE = "pierce"
    DAMAGE = "damage"
    RANGE = "range", "its ranged weapon's range"
    CHARGE = "charge roll", "its roll to charge"
    CASTING = "casting roll", "its roll to cast"
    WEIGHT = "weight", "each model's weight at an objective"


class Rerolled(Term):
    MISSES = "misses", "re-rolls misses"
    SAVES = "failed saves", "re-rolls failed saves"
    PASSED_SAVES = "successful saves", "must re-roll its successful saves"
    CHARGES = "failed charges", "re-rolls failed charges"
    MORALE = "failed tests", "re-rolls a failed Morale test"
    SPELLS = "failed spells", "re-rolls failed spells"


class BuiltIn(Term):
    FEARLESS = "fearless", "skips Morale"
    INDIRECT = "needs no sight", "shoots at what it cannot see"
    NO_SHELTER = "ignores cover", "its target gains no Armor from cover or a Fortification"
    NIMBLE = "retreats freely", "retreats with no penalty"
    FLIES = "flies", "moves and charges past terrain and enemies"
    REGENERATES = "regenerates", "regains {value} health as its turn ends, even in slain models"


class When(Term):
    MELEE = "in melee", " in melee"
    SHOOTING = "shooting", " in shooting"
    SHELTERED = "in cover", " when it is shot at in cover or on a Fortification"
    CHARGING = "charging", " when it charges"
    CHARGED = "charged", " against a unit that charges"
    MOVED = "moved", " after it moves"
    ARMORED = "armored", " if it has any Armor of its own"
    HALF_HEALTH = "at half strength", " at half health or less"


_UNOPPOSED = (
    *(Stat.MOVE, Stat.BRAVERY, Stat.RANGE, Stat.CHARGE, Stat.CASTING, Stat.WEIGHT),
    *(Rerolled.CHARGES, Rerolled.MORALE, Rerolled.SPELLS),
    *(BuiltIn.FEARLESS, BuiltIn.INDIRECT, BuiltIn.NIMBLE, BuiltIn.FLIES, BuiltIn.REGENERATES),
)

VOCABULARY = Vocabulary(
    shown(Stat),
    shown(Rerolled),
    shown(BuiltIn),
    shown(When),
    types=("Warlord", "Troop", "Elites", "Cavalry", "Siege", "Behemoth", "Fortification"),
    most_change={Stat.RANGE: 36},
    unopposed=dict.fromkeys(_UNOPPOSED, (When.HALF_HEALTH,))
    | {Stat.INITIATIVE: (When.HALF_HEALTH, When.CHARGING)},
)
