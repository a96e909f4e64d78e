"""Equipment in words, from the numbers that the rules use."""

from rules.classic.mechanics.gear import ARMOUR, MISSILES, OWN, WEAPONS, Gear, Missile
from rules.classic.mechanics.missiles import LARGE_TARGET, MODIFIERS
from rules.classic.mechanics.tables import BEST_STAT
from rules.classic.profiles import HEADINGS, LARGE_BASE, NO_SAVE, RIDER_BASE
from rules.classic.unit import Unit
from rules.classic.vocabulary import Stat
from rules.core.special_rules.situation import Situation
from rules.core.text.words import inches, number, signed

_MORE = {
    Gear.SPEAR: " in the first round, and half the second rank strikes too. For foot only",
    Gear.LANCE: ", in the round that it charges. For riders only",
    Gear.SHIELD: ", but not from the rear, in a rout, or after standing to shoot",
    Gear.MOUNT: ", and a {}×{} base. Riders shoot all round".format(*RIDER_BASE),
    Gear.BARDING: ". For riders only",
}


def gear(item: Gear) -> str:
    if weapon := WEAPONS.get(item):
        changes = {"S": weapon.strength, "I": weapon.initiative, "enemy save": -weapon.pierces}
        words = ", ".join(f"{signed(by)} {stat}" for stat, by in changes.items() if by)
        words += ", and no shield" if weapon.both_hands else ""
    elif item in MISSILES:
        words = missile(MISSILES[item])
    elif item in ARMOUR:
        words = f"{signed(ARMOUR[item])} to its save"
    elif item is Gear.CHARACTER:
        words = "May lead a regiment, and cannot be singled out while he does"
    else:
        words = "A {}×{} base. May stand alone".format(*LARGE_BASE)
        words += f", and is shot at {signed(MODIFIERS[LARGE_TARGET])}"
    return words + _MORE.get(item, "")


def missile(weapon: Missile) -> str:
    strength = "the thrower's Strength" if weapon.strength == OWN else f"S{weapon.strength}"
    words = f"Range {inches(weapon.range)}, {strength}"
    if weapon.weakens:
        words += f" ({signed(-weapon.weakens)} beyond half range)"
    if weapon.pierces:
        words += f", {signed(-weapon.pierces)} enemy save"
        words += "" if weapon.pierces_far == weapon.pierces else " within half range"
    if weapon.pierces_far not in (0, weapon.pierces):
        words += f", {signed(-weapon.pierces_far)} enemy save beyond half range"
    if weapon.pierces_point_blank:
        worst = signed(-weapon.pierces - weapon.pierces_point_blank)
        words += f", {worst} enemy save within {inches(weapon.range / 4)}"
    return words + (". Cannot move and shoot" if weapon.slow else "")


def stat_line(unit: Unit) -> dict[str, int | str]:
    """Give a unit's stats as its armour and its rules leave them, whoever it may face."""
    alone, stats = Situation(unit), dict[str, int | str]()
    printed = dict(unit.stats) | {"leadership": unit.profile.leadership}
    for stat, heading in HEADINGS.items():
        least = 0 if heading in ("BS", "I") else 1
        stats[heading] = alone.stat(stat.replace("_", " "), printed[stat], least, BEST_STAT)
    save = alone.stat(Stat.SAVE, unit.profile.save, most=NO_SAVE)
    return stats | {"M": number(unit.move), "Sv": "–" if save == NO_SAVE else f"{save}+"}
