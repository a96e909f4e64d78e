"""The words that the special rules of Brigades may use."""

from enum import StrEnum

from rules.core.special_rules.terms import Term, shown
from rules.core.special_rules.vocabulary import Vocabulary
from rules.core.table.terrain import Measure

DISPEL_RANGE, SHIELD_RANGE = 50, 30


class Stat(Term):
    ATTACKS = "attacks", "Attacks of each stand"
    BONUS_ATTACKS = "bonus attacks", "Attacks of one stand"
    CHARACTER_ATTACKS = "character attacks", "Attacks of a character with it"
    CHARGE_BONUS = "charge bonus"
    SHOTS = "shots", "each stand's number of shots"
    RANGE = "range", "shooting range"
    TO_HIT = "to hit", "each die to hit"
    COVER = "cover", "the penalty for its target's cover"
    ARMOUR = "armour", "Armour"
    SAVES = "saves", "each die to save"
    HITS = "hits", "Hits"
    MOVE = "move", "full pace"
    DRIVE_BACK = "drive back", "its dice for drive back"
    CONFUSION = "confusion", "the least roll that confuses, on drive back from its hits,"
    COMMAND = "command", "Command"
    COMMAND_RANGE = "command range"
    ORDERS = "orders", "Command for orders to it"
    ORDER_RANGE = "order range", "the range of orders to it"
    DISTANCE_PENALTY = "distance penalty", "the penalty for distance on orders to it"
    BRIGADE = "brigade size", "the limit on units in its brigade"
    BLUNDER = "blunder", "its roll for a blunder"
    INSTABILITY = "instability", "its roll for instability"
    BREAK_POINT = "break point", "its army's break point"
    CASTING = "casting", "its die to cast a spell"


class Rerolled(Term):
    MISSES = "misses", "re-rolls misses"
    SAVES = "failed saves", "re-rolls failed saves"
    ORDERS = "failed orders", "re-rolls the orders that it fails to give"
    PASSED_SAVES = "successful saves", "must re-roll its successful saves"
    ONE_MISS = "one miss", "re-rolls one miss each time it attacks"
    ONE_SAVE = "one enemy save", "makes an enemy re-roll one successful save each time it attacks"
    ALL_ATTACKS = "all attacks", "once in a battle, re-rolls all the dice of a poor attack"
    SPELLS = "failed spells", "re-rolls a failed spell, unless it rolled a 1"


class When(Term):
    MELEE = "in melee", " in melee"
    SHOOTING = "shooting", " in shooting"
    AT_A_CHARGE = "at a charge", " in shots at a charge"
    WITHIN_10 = "within 10", " within 10 cm"
    WITHIN_15 = "within 15", " within 15 cm"
    WITHIN_20 = "within 20", " within 20 cm"
    CHARGING = "charging", " when it charges"
    CHARGED = "charged", " when it is charged"
    STANDING = "standing", " while it holds its ground"
    FIRST_ROUND = "first round", " in the first round of a combat"
    FRONT = "to the front", " to its front"
    WOOD = "in a wood", " in a wood"
    BOG = "in a marsh", " in a marsh"
    DENSE = "in dense terrain", " in dense terrain"
    CLEAR = "outside dense terrain", " outside dense terrain"
    FIRST_ORDER = "first order", " on its first order"
    OWN_KIND = "among its own kind", ", unless it is brigaded with other troops"
    NOT_OUTNUMBERED = "not outnumbered", ", unless other troops outnumber its kind in its brigade"
    ESCORTED = "escorted", " when escorted"
    UNESCORTED = "unescorted", " when not escorted"
    ENGAGED = "engaged", " while it is engaged"
    ANNOUNCED = "announced", ", once in a battle, when you `use` it"


class Until(StrEnum):
    """What ends a spell or an item. For a spell, "your" is the side that cast it."""

    SHOOTING = "the Shooting phase ends"
    TURN = "the turn ends"
    NEXT_TURN = "your next turn"
    NEXT_SHOOTING = "your next Shooting phase"
    MOVE = "it moves"
    ADVANCE = "it advances"
    LOSS = "it loses a stand"
    ROUND = "it has fought a round"
    COMBAT = "its combat ends"
    CAST = "it tries a spell"


class BuiltIn(Term):
    """Behaviour that is no modifier, which the rules themselves know about."""

    # What it is.
    FLYING = "flying", "flies"
    LONG_EDGE = "long edge", "fronts the long edge of its stands"
    SHORT_EDGE = "short edge", "fronts the short edge of its stands"
    LARGE = "large base", "stands on a base of 4 by 6 cm"
    ROUND_BASE = "round base", "measures from the edge of a round base, 2.5 cm wide"
    HUMAN = "human", "counts as human"
    CHAOS = "chaos", "counts as chaos"
    UNDEAD = "undead", "counts as undead"
    NO_ITEMS = "no items", "carries no item"

    # Sight and ground.
    ALL_ROUND = "all-round sight", "sees all round, except to charge"
    ENTERS_WOODS = "enters woods", "may enter woods"
    ENTERS_WATER = "enters water", "may enter water"
    ON_FOOT = "goes as infantry", "may go wherever infantry may"
    ON_WHEELS = "goes as a chariot", "may go only where chariots may"
    STORMS_WALLS = "storms walls", "may cross high walls, and so attack fortified stands"

    # Initiative and orders.
    NO_INITIATIVE = "no initiative", "never uses initiative"
    NO_INITIATIVE_CHARGE = "no initiative charge", "does not charge on initiative"
    MUST_CHARGE = "must charge", "must charge on initiative"
    NEVER_EVADES = "never evades"
    NO_ENEMY_PENALTY = "no enemy penalty", "orders to it have no penalty for a near enemy"
    NO_TERRAIN_PENALTY = "no terrain penalty", "orders to it have no penalty for terrain"
    LOYAL = "loyal", "obeys a roll of {value} or less, with no penalty,"
    ORDERED_ONLY_BY = "ordered only by", "takes orders only from {names}"
    NEVER_ORDERS = "never orders", "gives no orders to {names}"

    AMBUSH = "ambush", "may wait in ambush"
    HERD_AMBUSH = "herd ambush", "half of such units may wait in ambush, and come on as a brigade"
    RARE_AMBUSH = "rare ambush", "one such unit for each 1000 points may wait in ambush"
    SUMMONED = "summoned", "comes onto the table only by a spell"
    MERCILESS = (
        "merciless",
        "loses 1 Command for each of the army's first two 12s, and then executes blunderers",
    )
    TAKES_BLAME = "takes the blame", "takes the lasting penalty of a blunder, before any other unit"
    SELF_DRIVEN = "self-driven", "takes no orders, and moves D6 × 10 cm once in each turn"
    PUSHED = "pushed", "moves only in a brigade with infantry, and is destroyed if it retreats"

    # Company.
    NEVER_BRIGADED = "never brigaded", "is never part of a brigade"
    BRIGADED_ONLY_WITH = "brigaded only with", "is brigaded only with {names}"
    NOT_BRIGADED_WITH = "not brigaded with", "is not brigaded with {names}"
    BRIGADE_EXTRA = "brigade extra", "up to {value} such units may join a full brigade"
    ESCORT = "escort", "is escorted in a brigade that has {value} or more units of {names}"
    NEVER_JOINED = "never joined", "no character may join it"
    JOINED_ONLY_BY = "joined only by", "may be joined only by {names}"
    JOINS_ONLY = "joins only", "joins only {names}"
    NEVER_JOINS = "never joins", "never joins {names}"
    SIDEWAYS_SUPPORT = "sideways support", "gives and takes support only sideways"
    NO_SUPPORT = "no support", "neither gives nor takes support"
    SUPPORTED_BY_OWN = "supported by its own", "is supported only by its own kind"
    SUPPORTS_OWN = "supports its own", "supports only its own kind"

    # Shooting.
    NO_SAVES = "no saves", "its hits allow no saves"
    ALLOWS_SAVES = "allows saves", "its hits do allow saves"
    OVERHEAD = "shoots overhead", "shoots over lower friends, as artillery does"
    LOBS = "lobs", "with no target in sight, it may shoot at the nearest unseen, hitting on 6"
    NO_SHOTS_AT_CHARGES = "no shots at charges", "never shoots at a charge"
    BOUNCES = "bounces", "its shots bounce into the stands behind"
    SKEWERS = "skewers", "its shots carry on into one touching stand"
    BREATH = "breath", "has a breath weapon of {value} dice, with a range of 20 cm"
    SHAKES = "shakes the ground", "each unit that touches one that it hits is confused on a 6"
    SLOW_TO_SET = "move or shoot", "cannot shoot in a turn in which it has moved"
    D6_SHOTS = "D6 shots", "shoots D6 dice"
    FLAMES = "flames", "shoots 2D6 dice, and misfires on a double"
    ROCKETS = "rockets", "shoots D6 dice, and misfires on a 1"
    ORGAN_GUN = "organ gun", "jams if three of its dice to hit are 1s, and blows up on four"
    BACKFIRES = "backfires", "is confused by two 1s to hit"
    NO_DRIVE_BACK = "no drive back", "rolls no drive back"
    DUG_IN = "dug in", "ignores a drive back, unless it is above its pace and so destroys it"

    # Combat.
    TERROR = "terror", "causes terror"
    FEARLESS = "fearless", "ignores terror"
    NEVER_CONFUSED = "never confused", "is never confused"
    DEFENDED = "defended", "counts as defended"
    FORTIFIED = "fortified", "counts as fortified"
    NO_COVER = "no cover", "takes no cover"
    IMPACT = "impact", "has D6 more attacks when it charges an enemy in the open"
    WILD_ATTACKS = "rolled attacks", "has D6 more attacks if it charges or pursues, or else D3"
    REGENERATES = "regenerates", "heals {value} of the hits that it carries after each round"
    BADLY_HURT = (
        "badly hurt",
        "if it ends a phase unengaged with over half its Hits taken, they heal, and its Hits, "
        "Attacks and shots are halved for good",
    )
    MUST_PURSUE = "must pursue", "must pursue and advance"
    NO_ADVANCE = "no advance", "does not advance after a combat"
    PURSUES_RIDERS = "pursues riders", "may pursue cavalry and chariots"
    PURSUES_ANY = "pursues anything", "may pursue any kind of troops"
    PURSUED_BY_ANY = "pursued by anything", "may be pursued by any kind of troops"

    # Tables and machines.
    UNSTABLE = "unstable", "rolls for instability at the start of its turn, once it loses a stand"
    MISHAPS = "mishaps", "a 12 on an order to it is a mishap"
    GOES_WILD = "goes wild", "rolls on the giant's table when an order to it fails"
    STAMPEDES = "stampedes", "stampedes when it would be confused"
    WAGON = "wagon", "is a wagon and its team, which never charge and can form a laager"

    # Blessings and curses.
    FREE_MOVE = "free move", "may move or charge once, with no order"
    SHOOTS_TWICE = "shoots twice", "shoots twice, the second time at −1"
    IGNORES_A_SHOT = "ignores a shot", "ignores one unsaved hit from shots or spells in each turn"
    NO_CHARGES = "no charges", "cannot charge"
    NO_PURSUIT = "no pursuit", "cannot pursue or advance"
    SLOWED = "slowed", "goes at half pace, even in a charge"
    NO_TERROR = "no terror", "causes no terror"
    TERRIFIED = "terrified", "is in terror of every enemy"

    # Casting and dispelling.
    SURE_CASTING = "sure casting", "casts a spell with no roll"
    CASTS_AGAIN = "casts again", "once in a battle, may cast another spell after a successful roll"
    DISPELS = "dispels", f"dispels a spell from a wizard within {DISPEL_RANGE} cm on {{value}}+"
    SHIELDS = (
        "shields from spells",
        f"once in a turn, dispels a spell on a friend within {SHIELD_RANGE} cm on {{value}}+",
    )
    DISPEL_BONUS = "dispel bonus", "adds {value} to its first roll to dispel"
    CANCELS = "cancels a spell", "once in a battle, cancels an enemy's spell"
    BINDS = (
        "binds a wizard",
        "when an enemy fails to cast, on {value}+ it casts at −1 for good; this succeeds only once",
    )

    # Aids to command.
    SURE_FIRST_ORDER = (
        "sure first order",
        "its first order of each turn needs {value} or less, with no penalty, until one fails",
    )
    SECOND_TRY = "second try", "once in a battle, tries a failed order again with Command {value}"
    AVERTS_BLUNDER = "averts a blunder", "once in a battle, passes a friend's order that rolled 12"

    # The score.
    NOT_COUNTED = "not counted", "does not count towards the break point"
    NO_POINTS = "no points", "gives the enemy no points"
    DEATH_WISH = "death wish", "gives the enemy its full points if it lives, and none if it dies"


PEOPLES = (BuiltIn.HUMAN, BuiltIn.CHAOS, BuiltIn.UNDEAD, BuiltIn.FLYING, BuiltIn.UNSTABLE)
"""An effect may name these as it names a troop type."""
_TROOPS = ("infantry", "cavalry", "chariot", "monster", "artillery", "machine")


VOCABULARY = Vocabulary(
    shown(Stat),
    shown(Rerolled),
    shown(BuiltIn),
    shown(When),
    types=(*_TROOPS, "general", "hero", "wizard", *PEOPLES),
    most_change={Stat.MOVE: 40, Stat.RANGE: 40, Stat.COMMAND_RANGE: 60, Stat.ORDER_RANGE: 60},
    measure=Measure.CENTIMETRES,
    endings=tuple(ending.value for ending in Until),
    rolls_needed=(Stat.ARMOUR,),
    towards={
        Stat.ORDERS: "from",
        BuiltIn.LOYAL: "from",
        Stat.COMMAND: "when it orders",
        Stat.COMMAND_RANGE: "when it orders",
    },
)
