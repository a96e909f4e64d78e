"""Attacks and tests for players with real miniatures, rolled by the battle's own code."""

from rules.core.chance.dice import Dice
from rules.core.chance.events import Declared, Event, Note
from rules.core.chance.forms import LEADERSHIP, MELEE, SHOOTING, Blank, Filled, Form
from rules.core.refusals import Malformed
from rules.core.text.words import count, listing
from rules.warbands.mechanics import casualties, charges, strikes
from rules.warbands.phases import magic
from rules.warbands.profiles import Sheet, Spell, Stats, Type, Weapon
from rules.warbands.unit import Unit

_MOST_DICE = 200
_ATTACK = (
    Blank("dice", ("attacks", "shots"), 1, _MOST_DICE),
    Blank("hit", ("hits on", "hit on", "to hit", "hitting on"), 2, 6, target=True),
    Blank("pierce", ("ap",), 0, 6),
    Blank("damage", ("dmg",), 1, 6),
    Blank("armor", ("armour",), 0, 6),
    Blank("health", ("hp", "wounds"), 1, 30),
)
_FLAGS = {
    "ward": "ward",
    "warded": "ward",
    "general": "general",
    "magic armor": "general",
    "magic armour": "general",
}
_SHOT_FLAGS = {"cover": "cover", "in cover": "cover", "cavalry": "moved", "moved": "moved"}


def _stand_in(id: str, type: Type, models: int, **stats: int) -> Unit:
    line = Stats(**dict.fromkeys(Stats.model_fields, 1) | stats)
    unit = Unit.muster(id, Sheet(name=id, types=(type,), models=1, stats=line))
    unit.models = models
    return unit


def _attack(filled: Filled, dice: Dice) -> list[Event]:
    typed = filled.numbers
    weapon = Weapon(
        attacks=1, hit=filled["hit"], pierce=typed.get("pierce", 0), damage=typed.get("damage", 1)
    )
    attacker = _stand_in("Attacker", Type.TROOP, filled["dice"])
    target = _stand_in("Defender", Type.CAVALRY, 1, armor=filled["armor"])
    target.moved, target.warded = "moved" in filled.flags, "ward" in filled.flags
    if filled.form.names[0] == "shoot":
        shelter = "cover" if "cover" in filled.flags else None
        strike = strikes.shots(attacker, target, weapon, shelter)
    else:
        strike = strikes.blows(attacker, target, weapon)
    (heading, *events), damage = strike.roll(dice)
    if damage and "general" in filled.flags:
        roll, damage = strikes.magic_armor(target).roll(damage, dice)
        events.append(roll)
    slain, carried = divmod(damage, typed.get("health", 1))
    over = f", with {carried} damage carried" if carried else ""
    heading = heading.model_copy(update={"text": count(strike.dice, "attack")})
    return [heading, *events, Note(text=f"{slain} slain{over}.")]


def _morale(filled: Filled, dice: Dice) -> list[Event]:
    unit = _stand_in("Tester", Type.TROOP, _MOST_DICE, bravery=filled["bravery"])
    unit.lost = filled["lost"]
    return [Declared(action="morale", text="A Morale test"), casualties.roll_morale(unit, dice)]


def _charge(filled: Filled, dice: Dice) -> list[Event]:
    roll = charges.roll_to_cross(filled["distance"]).roll(dice, "Charger", "charge")
    return [Declared(action="charge", text="A charge"), roll]


def _cast(filled: Filled, dice: Dice) -> list[Event]:
    if len(set(filled.flags)) != 1:
        raise Malformed(f"Name one spell: {listing(Spell, 'or')}.", "W28")
    spell = Spell(filled.flags[0])
    rolls, _ = magic.roll_spell(spell, spell.test, "Wizard", dice)
    return [Declared(action="spell", text=spell.value), *rolls]


FORMS = (
    Form(
        MELEE,
        "melee 10 dice, hit 4, pierce 1, damage 1, armor 3",
        _ATTACK,
        lambda: _FLAGS,
        _attack,
    ),
    Form(
        SHOOTING,
        "shoot 10 dice, hit 4, armor 3, health 2, moved, cover",
        _ATTACK,
        lambda: _FLAGS | _SHOT_FLAGS,
        _attack,
    ),
    Form(
        ("morale", "battleshock", "break", *LEADERSHIP),
        "morale bravery 6, lost 4",
        (Blank("bravery", LEADERSHIP, 1, 12), Blank("lost", ("losses", "slain", "casualties"), 1)),
        dict,
        _morale,
    ),
    Form(
        ("charge",),
        "charge distance 8",
        (Blank("distance", ("inches",), 1, charges.RANGE),),
        dict,
        _charge,
    ),
    Form(
        ("cast", "casting", "spell", "magic"),
        "cast Bolt",
        (),
        lambda: {s.value: s.value for s in Spell},
        _cast,
    ),
)
