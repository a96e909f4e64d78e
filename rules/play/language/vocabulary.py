"""The words of an order, and what each stands for.

Each list is of phrases with commas between them. Articles are dropped before a phrase is looked up,
so none has one. The verbs are in `verb_words`.
"""

from collections.abc import Iterator, Mapping
from enum import Enum, StrEnum, auto

from rules.core.table.scene import Emblem
from rules.core.table.terrain import Ground


class Kind(Enum):
    """The parts of speech."""

    VERB = auto()
    ABILITY = auto()
    ID = auto()
    NAME = auto()
    UNIT = auto()
    BRIGADE = auto()
    PRONOUN = auto()
    ALL = auto()
    OWNER = auto()
    NEAREST = auto()
    POSITION = auto()
    LANDMARK = auto()
    POINT = auto()
    NUMBER = auto()
    AMOUNT = auto()
    DIRECTION = auto()
    LINK = auto()
    ARC = auto()
    REACH = auto()
    SHORT = auto()
    SHAPE = auto()
    WIDE = auto()
    DEEP = auto()
    TIMES = auto()
    ORDERS = auto()
    AND = auto()
    THEN = auto()
    FILLER = auto()
    DOUBT = auto()
    UNSUPPORTED = auto()
    UNKNOWN = auto()


class Do(StrEnum):
    """The verbs that take more than a target. Any other goes by the phrase of its short form."""

    MOVE = "move"
    RUN = "run"
    SIDESTEP = "sidestep"
    RETREAT = "retreat"
    FLANK = "flank"
    DEPLOY = "deploy"
    TURN = "turn"
    FACE = "face"
    REFORM = "reform"
    CHARGE = "charge"
    SHOOT = "shoot"
    FIGHT = "fight"
    ATTACK = "attack"
    ENGAGE = "engage"
    """This is an attack that is not a shot."""
    CAST = "cast"
    HOLD = "hold"
    DONE = "done"


class Link(Enum):
    TO = auto()
    TOWARD = auto()
    BESIDE = auto()
    BEHIND = auto()
    BEFORE = auto()
    LEFT_OF = auto()
    RIGHT_OF = auto()
    OPPOSITE = auto()
    BETWEEN = auto()
    FROM = auto()
    OUT_OF = auto()
    WITHIN = auto()
    FACING = auto()
    WITH = auto()
    BY = auto()
    EXCEPT = auto()
    STOP = auto()
    """The length after this is one to stop at, and not one to travel."""


ARTICLES = frozenset({"the", "a", "an"})


_FOOT = Emblem.FOOT, Emblem.SPEARS, Emblem.MISSILES, Emblem.TROOPERS, Emblem.GUNNERS
TROOP_TYPES: Mapping[tuple[Emblem, ...], str] = {
    _FOOT: "infantry, foot, footman, foot troop, inf, soldier, grunt",
    (Emblem.SPEARS,): "spear, spearman, pike, pikeman",
    (Emblem.MISSILES,): "archer, bow, bowman, shooter, missile troop, crossbow, crossbowman,"
    " handgunner, ranged unit, missile unit, ranged",
    (Emblem.HORSE,): "cavalry, cav, horse, horseman, rider, knight",
    (Emblem.ARTILLERY, Emblem.GUNNERS): "artillery, arty, gun, cannon, war machine, warmachine,"
    " catapult, siege engine, battery, gunner, heavy weapon",
    (Emblem.CHARIOT,): "chariot",
    (Emblem.MONSTER,): "monster, behemoth, big guy",
    (Emblem.BEASTS,): "beast, dog",
    (Emblem.BRUTES,): "brute, ogre",
    (Emblem.FLYER, Emblem.AIRCRAFT): "flyer, flier, aircraft, plane",
    (Emblem.HERO,): "hero",
    (Emblem.HERO, Emblem.WIZARD): "character, warlord",
    (Emblem.WIZARD,): "wizard, mage, caster, sorcerer, shaman",
    (Emblem.TANK,): "tank",
    (Emblem.WALKER,): "walker, mech",
    (Emblem.SKIMMER,): "skimmer",
    (Emblem.TANK, Emblem.WALKER, Emblem.SKIMMER): "vehicle, armour, armor",
    (Emblem.TOWER,): "tower, fortification, fort",
    (): "general, commander, leader, boss",
}
"""These are singular. The words with no emblem are for a unit that has a commander."""

LANDMARKS: Mapping[str | tuple[Ground, ...], str] = {
    (Ground.FOREST,): "forest, wood, tree, woodland, treeline, tree line, copse, grove",
    (Ground.HILL,): "hill, hilltop, ridge, high ground, slope",
    (Ground.WATER, Ground.STREAM): "water, lake, pond, river, stream, ford",
    (Ground.BUILDING, Ground.VILLAGE): "building, house, village, town, farm",
    (Ground.ROCKS, Ground.CLIFF): "rock, boulder, cliff",
    (Ground.RUINS,): "ruin",
    (Ground.MARSH,): "marsh, swamp, bog",
    (Ground.BROKEN, Ground.SCRUB): "broken ground, rough ground, rubble, crater, scrub",
    (Ground.HEDGE,): "hedge, hedgerow",
    (Ground.WALL, Ground.HIGH_WALL): "wall, high wall",
    (Ground.ROAD,): "road",
    (Ground.BRIDGE,): "bridge",
    (Ground.FOREST, Ground.RUINS, Ground.BROKEN, Ground.VILLAGE): "cover",
    "objective": "objective, obj, marker, objective marker, flag",
    "chest": "chest, treasure, treasure chest",
}

MISSILES = (
    "rock, stone, boulder, bolt, quarrel, javelin, spear, axe, dart, grenade, bomb,"
    " cannonball, bullet, rocket"
)
"""These are singular. Each is only what is shot, if it comes between a verb and a target."""

WORDS: Mapping[Kind, Mapping[object, str]] = {
    Kind.DIRECTION: {
        "forward": "forward, forwards, fwd, fw, ahead, straight, straight ahead, straight on,"
        " straight line, in straight line,"
        " straight forward, straight forwards, onward, onwards, dead ahead, up field, upfield,"
        " up table, up board, further",
        "back": "back, backward, backwards, straight back, rearward, in reverse",
        "left": "left, l, leftward, leftwards, anticlockwise, anti clockwise, counterclockwise,"
        " counter clockwise, ccw, to left, to its left, to their left, to my left, to your left",
        "right": "right, r, rightward, rightwards, clockwise, cw, to right, to its right,"
        " to their right, to my right, to your right",
        "around": "around, round, about, right round, right around, other way",
        "up": "up",
        360: "north",
        45: "northeast, north east, ne",
        90: "east",
        135: "southeast, south east, se",
        180: "south, down",
        225: "southwest, south west, sw",
        270: "west",
        315: "northwest, north west, nw",
    },
    Kind.AMOUNT: {
        1: "full, fully, max, maximum, flat out, all way, as far as possible, as far as it can,"
        " as far as you can, as far as they can, as far as i can, as much as possible, far,"
        " as far as it can go, as far as they can go, as far as poss, as fast as possible,"
        " as much as it can, as much as they can, as much as you can,"
        " full move, full movement, full speed, full distance, full pace, max move, max movement,"
        " max distance, max speed, maximum distance, maximum move, top speed, whole move,"
        " at full speed, at top speed, at full pace, at max speed, full tilt, full steam",
        0.5: "half, halfway, half way, half move, half speed, half pace, half distance,"
        " half its move, half their move, half movement, at half speed, at half pace",
        0.25: "bit, little, little bit, slightly, touch, tad, smidge, slowly, quarter",
    },
    Kind.LINK: {
        Link.TO: "to, at, on, in, into, onto, upon, inside, up to, over to, on top of, against, vs,"
        " for, through, @, right up to, right into, right onto, as close as possible to",
        Link.TOWARD: "toward, towards, twd, twds, in direction of, closer to, nearer to, nearer,"
        " as close to, as near to",
        Link.BESIDE: "next to, right next to, right beside, beside, besides, alongside,"
        " near, near to, close to, adjacent to,"
        " level with, in line with, abreast of, touching",
        Link.BEHIND: "behind, right behind, in back of",
        Link.BEFORE: "in front of, infront of, ahead of, just ahead of",
        Link.LEFT_OF: "left of, to left of, on left of, left side of",
        Link.RIGHT_OF: "right of, to right of, on right of, right side of",
        Link.OPPOSITE: "opposite, across from",
        Link.BETWEEN: "between, in between, inbetween, gap between, halfway between",
        Link.FROM: "from, away from",
        Link.OUT_OF: "out of, outside, outside of, beyond, clear of, safe from",
        Link.WITHIN: "within",
        Link.FACING: "facing, pointing, looking, to face, so it faces, so they face, end facing,"
        " ending facing, keep facing, keeping facing, still facing, stay facing, and facing",
        Link.WITH: "with, using, along with, together with",
        Link.BY: "by, ordered by, on orders of, under, led by",
        Link.STOP: "no closer than, no nearer than, dont get closer than, dont go closer than,"
        " not closer than, at least",
        Link.EXCEPT: "except, except for, apart from, other than, bar, but not, excluding",
    },
    Kind.POSITION: {
        "left": "leftmost, left most, left hand, on left, on my left, on left side, far left,"
        " left wing, western, on far left, on left wing, left corner, left edge,"
        " left side of table",
        "right": "rightmost, right most, right hand, on right, on my right, on right side,"
        " far right, right wing, eastern, on far right, on right wing, right corner, right edge,"
        " right side of table",
        "centre": "centre, center, middle, central, mid, in centre, in center, in middle,"
        " centre of table, center of table, middle of table, centre of board, center of board,"
        " middle of board, midfield",
    },
    Kind.ARC: {
        "flank": "flank, flanks, side, flanking",
        "left flank": "left flank",
        "right flank": "right flank",
        "rear": "rear, from behind, in back",
        "front": "front, head on, frontally",
    },
    Kind.REACH: {
        "charge": "charge range, charge reach, charge distance, charging range, charging distance,"
        " reach, threat range, threat, charge arc, danger",
        "shoot": "shooting range, firing range, bow range, weapon range, gun range, missile range,"
        " weapons range, shot range",
        "either": "range",
    },
    Kind.SHORT: {"away": "away, off, apart, distant", "short": "short, shy"},
    Kind.SHAPE: {
        **{shape: shape for shape in ("line", "column", "laager", "wedge", "echelon")},
        "echelon left": "echelon left, left echelon",
        "echelon right": "echelon right, right echelon",
        "irregular": "irregular, irregular formation",
    },
    Kind.WIDE: {None: "wide, width, frontage, files, across, abreast, models wide"},
    Kind.DEEP: {None: "deep, ranks, rank, ranks deep, rows, models deep"},
    Kind.TIMES: {
        2: "twice, and again, then again, two times, 2 times, x 2, 2 x, 2 moves, two moves",
        3: "thrice, three times, 3 times, x 3, 3 moves, three moves",
    },
    Kind.ALL: {
        "all": "all, every, each, both, everyone, everybody, everything, army, whole army,"
        " entire army, all of them, all of you, whole line, entire line, every one",
        "rest": "all rest, all others, others, other, everyone else, everybody else, remaining,"
        " everything else, all other, all remaining, remainder, rest of army, rest of my army",
    },
    Kind.UNIT: {False: "unit, regiment, squad", True: "units, regiments, squads, troops, guys"},
    Kind.BRIGADE: {None: "brigade, bde, group"},
    Kind.PRONOUN: {
        "other": "it, them, him, her, they, he, she, same target, same unit, theyll, itll, theyre,"
        " hes, em",
        "self": "self, itself, himself, herself, themselves, myself, yourself",
    },
    Kind.OWNER: {
        "own": "my, our, friendly, own",
        "enemy": "enemy, enemys, enemies, opponent, opponents, foe, foes, hostile, enemy line,"
        " anything, anyone, anybody, something, whatever, whoever, anything in range,"
        " anyone in range, whatever is in range, whatevers in range, whoever is in range,"
        " any enemy,"
        " unit in front, unit ahead, enemy in front, enemy ahead, enemy in front of it",
        "red": "red, reds",
        "blue": "blue, blues",
    },
    Kind.NEAREST: {
        None: "nearest, closest, nearby, nearest one, closest one, nearest target, closest target,"
        " nearest thing, closest thing, whatever is closest, whatevers closest,"
        " nearest to it, closest to it, nearest to them, closest to them"
    },
    Kind.ORDERS: {None: "orders, commands, tells"},
    Kind.AND: {None: "and, &, +, plus, n, but, ,, while, whilst"},
    Kind.THEN: {
        None: ";, ., then, and then, after that, afterwards, followed by, finally, next, >"
    },
    Kind.DOUBT: {
        None: "?, can, could, should, maybe, perhaps, might, probably, on initiative,"
        " by initiative, using initiative, first order, second order, third order,"
        " next order, no more than, at most, no further than"
    },
    Kind.FILLER: {
        None: "please, pls, plz, thanks, thank you, thx, ty, cheers, ok, okay, k, alright, so, now,"
        " just, well, hey, um, yes, yeah, lol, i, we, you, ill, id like, i would like, i want,"
        " i wanna, i need, i think, im going to, i am going to, im gonna, gonna, going to, im, am,"
        " will, shall, is, are, would like, want, wants, lets, let, let us, have, has, tell, order,"
        " can you, could you, would you, will you, can i have, try, tries, attempt, attempts, of,"
        " its, his, their, your, this, that, those, these, there, here, also, too, as well, same,"
        " do same, does same, likewise, ditto, together, quickly, carefully, cautiously,"
        " boldly, bravely, directly, exactly, immediately, approx, approximately, roughly, only,"
        " another, more, this turn, this round, this phase, for now, for me, on spot, in place,"
        " lads, boys, men, mate, sir, spell, ability, arrows, weapons, with all weapons,"
        " as possible, as it can, as they can, as you can, as one, as brigade, as group,"
        " at once, all together,"
        " still, table, board, field, formation, pick, choose, who can, that can, without"
        " moving, again,"
        " with all guns, over, out, sideways, speed,"
        " where it is, heading of, bearing, activate, activates, activating, make, makes,"
        " do, does, be, like, !, :, from me, thats, ive, were, righto, okey, cool,"
        " sure, actually, really, simply, basically, kindly, gently, steadily, nice and, guess,"
        " reckon, think, lets see, go ahead and, might as well, dude, bro, buddy, chaps, gents,"
        " waaagh, waagh, huzzah, tally ho, haha, hmm, oh, ah, er, uh, yep,"
        " for this turn, for turn, this activation, this go, this time, charge reaction, reaction,"
        " rather, use its action to, use their action to, uses its action to, spends its action to,"
        " for its action, for their action, where they are, as it is, right now,"
        " right away, right here, right there, all right, right where it is, right where they are,"
        " make that, sorry, oops, i mean, scratch that, id rather"
    },
    Kind.UNSUPPORTED: {
        "negation": "not, no, dont, doesnt, never, wont, cant, cannot, without, shouldnt, nobody,"
        " no one, none, nothing, neither, nor, instead, rather than, cancel, undo",
        "alternative": "or, either, otherwise, else, /",
        "condition": "if, unless, when, whenever, once, in case, provided, as long as, until, till,"
        " after, before, as soon as, depending, assuming",
    },
}

_UP_TO_NINETEEN = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
    " fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS: Mapping[str, int] = {
    **{word: value for value, word in enumerate(_UP_TO_NINETEEN.split())},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), 2)},
}
MEASURES: Mapping[str, str] = {
    **dict.fromkeys(('"', "in", "ins", "inch", "inches"), "in"),
    **dict.fromkeys(("cm", "cms", "centimetre", "centimetres", "centimeter", "centimeters"), "cm"),
    **dict.fromkeys(("°", "deg", "degs", "degree", "degrees"), "°"),
    "oclock": "oclock",
}


def phrases(listed: str) -> Iterator[tuple[str, ...]]:
    return (tuple(phrase.split()) for phrase in listed.split(", "))
