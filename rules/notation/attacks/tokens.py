"""The parts that the sentence of an attack is made of."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from rules.core.chance.checks import Amount


class Game(StrEnum):
    FORTY_K = "40k"
    SIGMAR = "Age of Sigmar"
    OLD_WORLD = "The Old World"
    KINGS = "Kings of War"
    ONE_PAGE = "One Page Rules"


class Roll(StrEnum):
    """What a target can be for. The rolls are listed in the order that they are made."""

    HIT = "hit"
    WOUND = "wound"
    SAVE = "save"
    INVULNERABLE = "invulnerable save"
    WARD = "ward"
    REGENERATION = "regeneration"
    FEEL_NO_PAIN = "feel no pain"
    CRITICAL_HIT = "critical hits"
    CRITICAL_WOUND = "critical wounds"
    DEFENSE = "defense"
    """This is the roll to wound in one game, and the save in another."""


class Rule(StrEnum):
    """A stat or a special rule, by the name that a refusal gives it."""

    STRENGTH = "Strength"
    TOUGHNESS = "Toughness"
    WEAPON_SKILL = "WS"
    ENEMY_SKILL = "the enemy's WS"
    BALLISTIC_SKILL = "BS"
    AP = "AP"
    DAMAGE = "damage"
    DAMAGE_CHANGE = "the change to damage"
    HALF_DAMAGE = "half damage"
    WOUNDS = "Wounds"
    SPILLS = "spill over"
    TORRENT = "torrent"
    LETHAL = "lethal hits"
    SUSTAINED = "sustained hits"
    EXTRA_ATTACK = "extra attacks"
    MORTAL = "crit mortal"
    DEVASTATING = "devastating wounds"
    ARMOUR_BANE = "armour bane"
    KILLING_BLOW = "killing blow"
    RENDING = "rending"
    POISON = "poison"
    BANE = "bane"
    RELIABLE = "reliable"
    REGENERATION = "regeneration"
    BLAST = "blast"
    MELTA = "melta"
    RAPID_FIRE = "rapid fire"
    HEAVY = "heavy"
    LANCE = "lance"
    THUNDEROUS = "thunderous charge"
    HINDERED = "hindered"
    COVER = "cover"
    IGNORES_COVER = "ignores cover"
    HALF_RANGE = "half range"
    LONG_RANGE = "long range"
    MOVED = "moved"
    CHARGED = "charging"
    BEFORE_MODIFIERS = "before modifiers"


class Faces(Enum):
    """The dice that a re-roll picks up."""

    ONES = auto()
    ONES_AND_TWOS = auto()
    SIXES = auto()
    FAILURES = auto()
    MISSES = auto()
    """These are failures too, but the word suggests the roll to hit."""
    SUCCESSES = auto()
    NOT_CRITICAL = auto()


class Pause(Enum):
    COMMA = auto()
    ARROW = auto()
    VERSUS = auto()


@dataclass(frozen=True)
class Typed:
    typed: str = field(default="", compare=False, kw_only=True)
    """A refusal quotes these words, which the token came from."""


@dataclass(frozen=True)
class Count:
    """How many dice start. The noun is "dice", "attacks", "shots", "hits", "wounds" and so on."""

    amount: Amount
    noun: str
    each: bool = False


@dataclass(frozen=True)
class Models:
    """A number of models, on either side."""

    number: int


@dataclass(frozen=True)
class Name(Typed):
    """The name of a roll, which belongs to a target on one side of it."""

    roll: Roll
    leads: bool = False
    """With this on, the target can only come after it."""
    doubtful: bool = False
    """A doubtful name is only implied, as "critical hits" is by "lethal 5+"."""


@dataclass(frozen=True)
class Target(Typed):
    least: int
    roll: Roll | None = None
    plain: bool = False
    """A plain number has no plus, so it is a target only beside a name."""
    like_a_trigger: bool = field(default=False, compare=False)
    """It is written as the roll that sets off a rule would be: "6s", or "on 5+"."""
    doubled: bool = field(default=False, compare=False)
    """Its roll comes from its pluses, as in 4++, so a name beside it may say otherwise."""


@dataclass(frozen=True)
class Change(Typed):
    """A modifier to the die. With no roll, it is for the one that it stands beside."""

    by: int
    roll: Roll | None = None
    why: str = ""


@dataclass(frozen=True)
class Reroll(Typed):
    faces: Faces
    roll: Roll | None = None
    attached: bool = False
    """Its form ties it to the roll before it, as with "r1" and "rerolling"."""


@dataclass(frozen=True)
class Fact(Typed):
    rule: Rule
    amount: Amount


Token = Count | Models | Name | Target | Change | Reroll | Fact | Pause | Game
Choices = list[list[Token]]
"""Some words can be read in more than one way, and each way is a list of tokens."""
