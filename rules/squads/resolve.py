"""Attacks for players with real miniatures, rolled by the battle's own code."""

import math

from rules.core.chance.dice import Dice
from rules.core.chance.events import Event, Modifier, Note
from rules.core.chance.forms import MELEE, SHOOTING, Blank, Filled, Form
from rules.core.chance.wounds import Pool
from rules.core.refusals import Malformed
from rules.core.text.words import count
from rules.squads.mechanics import attacks
from rules.squads.mechanics.attacks import Attack
from rules.squads.profiles import NO_SAVE
from rules.squads.special.keywords import ANTI_ARMOR, SUPPRESSION, Keyword

_BLANKS = (
    Blank("dice", ("attacks", "shots"), 1, 200),
    Blank("save", ("sv", "saving throw"), 2, NO_SAVE, target=True),
    Blank("courage", ("crg", "morale"), 1, 30),
    Blank("wound", ("wounds", "wnd", "health"), 1, 30),
    Blank("recorded", ("carried",), 0, 29),
)
_FLAGS = {
    "shaken": "shaken",
    "anti armor": "anti-armor",
    "anti armour": "anti-armor",
    "anti tank": "anti-armor",
}
_SHOT_FLAGS = _FLAGS | {
    "long range": "far",
    "long": "far",
    "cover": "sheltered",
    "in cover": "sheltered",
    "shelter": "sheltered",
    "sheltered": "sheltered",
    "aerial": "aerial",
    "anti air": "anti-air",
    "overwatch": "overwatch",
    "suppressive": "suppressive",
}
_MELEE_FLAGS = _FLAGS | dict.fromkeys(("charge", "charging", "charged"), "charging")


def _attack(filled: Filled, dice: Dice) -> list[Event]:
    flags, numbers = filled.flags, filled.numbers
    pool = Pool(200, numbers["wound"], numbers.get("recorded", 0)) if "wound" in numbers else None
    if "recorded" in numbers and not (pool and pool.carried < pool.each):
        raise Malformed("Recorded wounds need a Wound stat that is higher, as in `wound 5`.")
    bonus = attacks.CHARGE_DICE if "charging" in flags else 0
    total = filled["dice"] + bonus
    hit = attacks.to_hit(
        far="far" in flags,
        sheltered="sheltered" in flags,
        aerial="aerial" in flags and "anti-air" not in flags,
        shaken="shaken" in flags,
        overwatch="overwatch" in flags,
    )
    piercing = Modifier(name=Keyword.ANTI_ARMOR.value, by=ANTI_ARMOR)
    save = attacks.to_save(filled["save"], (piercing,) if "anti-armor" in flags else ())
    title = count(total, "die", "dice") + (f", with {bonus} for charging" if bonus else "")
    how, courage = filled.form.names[0], numbers.get("courage")
    if "suppressive" in flags:
        if courage is None:
            raise Malformed("Suppressive needs the target's Courage, as in `courage 4`.")
        courage = math.ceil(courage * SUPPRESSION)
    attack = Attack("The attacker", "The target", how, title, total, hit, save, courage)
    events, _, wounds = attack.roll(dice)
    if pool:
        lost, left = count(pool.slain(wounds), "base"), count(pool.after(wounds).carried, "wound")
        events.append(Note(text=f"Remove {lost}, and record {left}."))
    return events


FORMS = (
    Form(
        SHOOTING,
        "shoot 8 dice, save 3+, courage 5, wound 8, long range, anti-armor",
        _BLANKS,
        lambda: _SHOT_FLAGS,
        _attack,
    ),
    Form(
        (*MELEE, "strike back"),
        "melee 9 dice, save 5+, courage 4, wound 2, charging",
        _BLANKS,
        lambda: _MELEE_FLAGS,
        _attack,
    ),
)
