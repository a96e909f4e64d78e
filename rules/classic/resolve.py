"""Attacks and tests for players with real miniatures, rolled by the battle's own code."""

from rules.classic.ground import Cover
from rules.classic.mechanics import blows, damage, leadership, missiles, strikes, tables
from rules.classic.mechanics.gear import HAND_WEAPON, MISSILES, OWN, WEAPONS, Gear
from rules.classic.mechanics.strikes import Strike
from rules.classic.profiles import NO_SAVE
from rules.core.chance.checks import Amount, Check
from rules.core.chance.dice import Dice
from rules.core.chance.events import Declared, Event, Note
from rules.core.chance.forms import LEADERSHIP, MELEE, SHOOTING, Blank, Filled, Form
from rules.core.chance.wounds import Pool
from rules.core.refusals import Malformed
from rules.core.text.words import count

_BEST = tables.BEST_STAT
_POINT_BLANK = "point blank"
_OF_MIND = ("fear", "stupidity", "frenzy", "hatred")
_DAMAGE = (
    Blank("strength", ("s", "str"), 1, _BEST, versus="toughness"),
    Blank("toughness", ("t",), 1, _BEST),
    Blank("save", ("sv", "armour", "armor", "armour save", "armor save"), 0, NO_SAVE, target=True),
    Blank("penalty", ("save penalty", "save modifier", "ap"), -6, 6),
    Blank("wound modifier", ("to wound",), -6, 6, bonus=True),
    Blank("wounds", ("w",), 1, _BEST),
    Blank("carrying", ("carried", "carried wounds"), 0, _BEST - 1),
    Blank("wounds per hit", ("wounds each", "causing"), 1, _BEST),
    Blank("always wounds", ("always wounds on", "wounds on"), 1, 6, target=True),
)
_D3, _D6, _FRENZIED = "D3 wounds", "D6 wounds", "frenzied"
_DAMAGE_FLAGS = {
    spelt: flag
    for flag, sides in ((_D3, 3), (_D6, 6))
    for spelt in (f"d {sides} damage", f"d {sides} wounds")
}
_MELEE_FLAGS = (
    {name: name for name in blows.MODIFIERS}
    | {"charge": blows.CHARGING, "charged": blows.CHARGING, "follow up": blows.FOLLOWING_UP}
    | {spelt: item.value for item in WEAPONS for spelt in (item, f"{item}s")}
    | {"two handed": Gear.TWO_HANDED.value, "frenzy": _FRENZIED, _FRENZIED: _FRENZIED}
    | _DAMAGE_FLAGS
)
_SHOOTING_FLAGS = (
    {str(name): str(name) for name in missiles.MODIFIERS}
    | {"large": missiles.LARGE_TARGET, "long": missiles.LONG_RANGE, "charger": missiles.CHARGER}
    | {spelt: item.value for item, each in MISSILES.items() for spelt in (item, each.plural)}
    | dict.fromkeys((_POINT_BLANK, "point-blank"), _POINT_BLANK)
    | _DAMAGE_FLAGS
)


def _strike(
    filled: Filled, dice: Dice, hit: Check | None, strength: int, pierces: dict[str, int]
) -> list[Event]:
    numbers, tries = filled.numbers, filled["dice"]
    each, carried = numbers.get("wounds", 1), numbers.get("carrying", 0)
    if carried >= each:
        raise Malformed(f"A model with {count(each, 'Wound')} cannot be carrying {carried}.")
    penalties = {
        name: -abs(by) for name, by in (pierces | {"penalty": numbers.get("penalty", 0)}).items()
    }
    frenzy = 1 if _FRENZIED in filled.flags else 0
    modifiers = {"modifier": numbers.get("wound modifier", 0), _FRENZIED: frenzy}
    wound = strikes.wound(strength, filled["toughness"], modifiers)
    if "always wounds" in numbers:
        wound = strikes.at_worst(wound, numbers["always wounds"])
    strike = Strike(
        "Attacker",
        "Defender",
        filled.form.names[0],
        count(tries, "attack" if hit else "hit"),
        tries,
        hit,
        wound,
        strikes.save(numbers.get("save", NO_SAVE), penalties),
        damage.damage(_wounds_for_each_hit(filled), each),
    )
    events, wounds = strike.roll(dice)
    pool = Pool(tries + 1, each, carried)
    left = pool.after(wounds).carried
    over = f", with {count(left, 'wound')} carried" if left else ""
    return [*events, Note(text=f"{pool.slain(wounds)} slain{over}.")]


def _wounds_for_each_hit(filled: Filled) -> Amount:
    filled.refuse_several(_D3, _D6)
    sides = 3 if _D3 in filled.flags else 6 if _D6 in filled.flags else 0
    if sides and "wounds per hit" in filled.numbers:
        raise Malformed("Give the wounds for each hit once: as a number, as D3 or as D6.", "K3")
    if (sides or "wounds per hit" in filled.numbers) and "wounds" not in filled.numbers:
        raise Malformed("A hit slays one model at most, so give its Wounds: `wounds 3`.", "K3")
    return Amount(1, sides) if sides else Amount(0, plus=filled.numbers.get("wounds per hit", 1))


def _named(filled: Filled, weapons: set[Gear]) -> Gear | None:
    named = [weapon for weapon in weapons if weapon in filled.flags]
    if len(named) > 1:
        raise Malformed("Name one weapon for each roll.")
    return named[0] if named else None


def _melee(filled: Filled, dice: Dice) -> list[Event]:
    named = _named(filled, set(WEAPONS))
    if named is Gear.LANCE and blows.CHARGING not in filled.flags:
        raise Malformed("A lance counts only in a charge. Add `charging`, or leave it out.", "K22")
    weapon = WEAPONS[named] if named else HAND_WEAPON
    skills = filled["ws"], filled["enemy ws"]
    modifiers = {name: by for name, by in blows.MODIFIERS.items() if name in filled.flags}
    modifiers[_FRENZIED] = 1 if _FRENZIED in filled.flags else 0
    hit = strikes.hit(tables.to_hit(*skills), "WS {} v {}".format(*skills), modifiers)
    strength = filled["strength"] + weapon.strength
    return _strike(filled, dice, hit, strength, {weapon.name: weapon.pierces})


def _shoot(filled: Filled, dice: Dice) -> list[Event]:
    if Cover.SOFT in filled.flags and Cover.HARD in filled.flags:
        raise Malformed("A target has soft cover or hard cover, not both.", "K18")
    if _POINT_BLANK in filled.flags and missiles.LONG_RANGE in filled.flags:
        raise Malformed("A shot is at point blank or at long range, not both.", "K36")
    modifiers = {name: by for name, by in missiles.MODIFIERS.items() if name in filled.flags}
    hit = strikes.hit(tables.to_shoot(filled["bs"]), f"BS {filled['bs']}", modifiers)
    if not (named := _named(filled, set(MISSILES))):
        return _strike(filled, dice, hit, filled["strength"], {})
    missile, near = MISSILES[named], missiles.LONG_RANGE not in filled.flags
    if missile.strength == OWN or "strength" in filled.numbers:
        strength = filled["strength"]
    else:
        strength = missile.strength - (0 if near else missile.weakens)
    pierces = missile.pierces if near else missile.pierces_far
    pierces += missile.pierces_point_blank if _POINT_BLANK in filled.flags else 0
    return _strike(filled, dice, hit, strength, {missile.name: pierces})


def _test(filled: Filled, dice: Dice) -> list[Event]:
    nerve = leadership.nerve(filled["leadership"], "unformed" in filled.flags)
    heading = Declared(action="test", text="A Leadership test")
    return [heading, nerve.roll(dice, "Tester", "pass")]


FORMS = (
    Form(
        MELEE,
        "melee 5 attacks, WS 4 v 3, S 3 v 4, save 5, charging, lance",
        (
            Blank("dice", ("attacks",), 1, 200),
            Blank("ws", ("weapon skill", "skill"), 1, _BEST, versus="enemy ws"),
            Blank("enemy ws", (), 1, _BEST),
            *_DAMAGE,
        ),
        lambda: _MELEE_FLAGS,
        _melee,
    ),
    Form(
        SHOOTING,
        "shoot 10 shots, BS 3, S 4 v 4, save 5, long range, soft cover",
        (
            Blank("dice", ("shots", "models"), 1, 200),
            Blank("bs", ("ballistic skill", "skill"), 0, _BEST),
            *_DAMAGE,
        ),
        lambda: _SHOOTING_FLAGS,
        _shoot,
    ),
    Form(
        ("wound", "to wound", "damage"),
        "wound 6 hits, S 5 v 4, save 1, penalty 1, wounds 3",
        (Blank("dice", ("hits",), 1, 200), *_DAMAGE),
        lambda: _DAMAGE_FLAGS,
        lambda filled, dice: _strike(filled, dice, None, filled["strength"], {}),
    ),
    Form(
        ("rout", "rally", "regroup", "panic", "break", "morale", "test", *_OF_MIND, *LEADERSHIP),
        "rout Ld 7, unformed",
        (Blank("leadership", LEADERSHIP, 1, _BEST),),
        lambda: {"unformed": "unformed"},
        _test,
    ),
)
