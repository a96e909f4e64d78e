"""Attacks and tests for players with real miniatures, rolled by the battle's own code."""

from dataclasses import replace

from rules.core.chance.dice import Dice
from rules.core.chance.events import Declared, Event, Note
from rules.core.chance.forms import LEADERSHIP, MELEE, SHOOTING, Blank, Filled, Form
from rules.core.refusals import Malformed
from rules.core.special_rules.effects import Reroll
from rules.core.special_rules.rule import Rule
from rules.core.table.geometry import Point
from rules.core.text.words import count
from rules.regiments.armies.catalogue import catalogue
from rules.regiments.mechanics import discipline, melee, shooting
from rules.regiments.mechanics.strikes import Strike
from rules.regiments.profiles import Profile, Sheet, Stats, Weapon
from rules.regiments.unit import Fighter, Unit
from rules.regiments.vocabulary import Rerolled

_WIDTH = 5
_REROLLS = {
    "Re-roll misses": Rerolled.MISSES,
    "Re-roll saves": Rerolled.SAVES,
    "Re-roll": Rerolled.TESTS,
}
_ATTACK_FLAGS = {
    "poisoned attacks": "Poisoned Attacks",
    "poisoned": "Poisoned Attacks",
    "poison": "Poisoned Attacks",
    "lethal strikes": "Lethal Strikes",
    "lethal": "Lethal Strikes",
    "reroll misses": "Re-roll misses",
    "reroll saves": "Re-roll saves",
}
_MELEE_FLAGS = _ATTACK_FLAGS | {"frenzy": "Frenzy", "halberd": "Halberd", "halberds": "Halberd"}
_TEST_FLAGS = {"fearless": "Fearless", "bodyguard": "Re-roll", "reroll": "Re-roll"}

_SKILL_NAMES = ("sk", "weapon skill", "ballistic skill", "ws", "bs", "accuracy")
_SKILL = Blank("skill", _SKILL_NAMES, versus="enemy skill")
_DAMAGE = (
    Blank(
        "power",
        ("p", "pow", "strength", "s", "armor piercing", "armour piercing", "ap"),
        versus="defense",
    ),
    Blank("defense", ("def", "defence", "toughness", "t", "armor", "armour", "resilience")),
    Blank("wounds", ("w", "health", "hit points", "hp"), lowest=1),
)
_NERVE = (Blank("discipline", ("disc", "morale", *LEADERSHIP)), Blank("ranks", ("rank", "rows")))


def _fighter(id: str, filled: Filled, ranks: int = 0, **stats: int) -> Fighter:
    """Make a stand-in with the stats that were typed and the properties that were named."""
    properties = [
        Rule(name=flag, effects=(Reroll(reroll=_REROLLS[flag]),))
        if flag in _REROLLS
        else catalogue().properties.get(flag)
        for flag in filled.flags
    ]
    line = Stats(**dict.fromkeys(Stats.model_fields, 1) | stats)
    troops = Profile(name=id, stats=line, properties=tuple(each for each in properties if each))
    models = ranks * _WIDTH or 1
    sheet = Sheet(type=catalogue().types["Infantry"], width=_WIDTH, models=models, troops=troops)
    return Unit.muster(id, sheet, Point(0, 0), 0).body


def _defender(filled: Filled) -> Fighter:
    return _fighter(
        "Defender",
        filled,
        skill=filled.numbers.get("enemy skill", filled.numbers.get("skill", 0)),
        defense=filled["defense"],
        wounds=filled.numbers.get("wounds", 1),
    )


def _strike(strike: Strike, filled: Filled, dice: Dice) -> list[Event]:
    events, wounds = strike.roll(dice)
    slain, carried = divmod(wounds, filled.numbers.get("wounds", 1))
    over = f", with {count(carried, 'wound')} carried" if carried else ""
    return [*events, Note(text=f"{slain} slain{over}.")]


def _melee(filled: Filled, dice: Dice) -> list[Event]:
    attacker = _fighter("Attacker", filled, skill=filled["skill"], power=filled["power"])
    title = count(filled["dice"], "attack")
    blows = melee.strike(attacker.in_melee(), _defender(filled).in_melee(), filled["dice"], title)
    return _strike(blows, filled, dice)


def _shoot(filled: Filled, dice: Dice) -> list[Event]:
    named = [each for name, each in catalogue().weapons.items() if name in filled.flags]
    if len(named) > 1:
        raise Malformed("Name one weapon for each roll.")
    weapon = next(iter(named), None)
    shooters = filled.numbers.get("dice", 1) if weapon else filled["dice"]
    weapon = weapon or Weapon(name="", range=1, power=filled["power"])
    weapon = weapon.model_copy(update={"power": filled.numbers.get("power", weapon.power)})
    shooter = _fighter("Attacker", filled, skill=0 if weapon.hits else filled["skill"])
    far, cover = "long range" in filled.flags, "cover" in filled.flags
    volley = shooting.volley(shooter, _defender(filled), weapon, shooters, far, cover)
    title = f"{weapon.name} × {shooters}" if weapon.name else count(shooters, "shot")
    return _strike(replace(volley, title=title), filled, dice)


def _test(filled: Filled, dice: Dice) -> list[Event]:
    kind = filled.form.names[0]
    name, purpose = ("Discipline", "pass") if filled.called in LEADERSHIP else (kind, kind)
    ranks = filled.numbers.get("ranks", 0)
    unit = _fighter("Tester", filled, ranks, discipline=filled["discipline"]).unit
    nerve = discipline.nerve(unit, filled.numbers.get("lost by", 0))
    heading = Declared(action=purpose, text=f"A {name} test")
    return [heading, nerve.roll(dice, unit.id, purpose)]


def _shooting_flags() -> dict[str, str]:
    weapons = {spelt: name for name in catalogue().weapons for spelt in (name, f"{name}s")}
    return (
        _ATTACK_FLAGS
        | weapons
        | {"long range": "long range", "long": "long range", "cover": "cover", "in cover": "cover"}
    )


FORMS = (
    Form(
        (*MELEE, "engagement"),
        "melee 10 dice, skill 4 v 3, power 5 v 4",
        (Blank("dice", ("attacks", "attack dice"), 1, 200), _SKILL, Blank("enemy skill"), *_DAMAGE),
        lambda: _MELEE_FLAGS,
        _melee,
    ),
    Form(
        (*SHOOTING, "archery", "volley"),
        "shoot 10 shots, skill 3, power 3 v 4, long range, cover",
        (Blank("dice", ("shots", "models"), 1, 100), Blank("skill", _SKILL_NAMES), *_DAMAGE),
        _shooting_flags,
        _shoot,
    ),
    Form(
        ("break", "morale", *LEADERSHIP),
        "break discipline 7, 3 ranks, lost by 5",
        (*_NERVE, Blank("lost by", ("lost", "penalty", "margin"), highest=99)),
        lambda: _TEST_FLAGS,
        _test,
    ),
    Form(
        ("rally", "rallying", "regroup"),
        "rally discipline 8, 2 ranks",
        _NERVE,
        lambda: _TEST_FLAGS,
        _test,
    ),
)
