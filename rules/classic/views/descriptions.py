"""Equipment in words, from the numbers that the rules use."""

from rules.classic.mechanics.gear import ARMOUR, MISSILES, WEAPONS, Gear
from rules.classic.mechanics.missiles import LARGE_TARGET, MODIFIERS
from rules.classic.profiles import HEADINGS, LARGE_BASE, NO_SAVE, RIDER_BASE, Profile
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
    elif missile := MISSILES.get(item):
        words = f"Range {inches(missile.range)}, S{missile.strength}"
        if missile.pierces:
            words += f", {signed(-missile.pierces)} enemy save within half range"
        words += ". Cannot move and shoot" if missile.slow else ""
    elif item in ARMOUR:
        words = f"{signed(ARMOUR[item])} to its save"
    else:
        words = "A {}×{} base. May stand alone".format(*LARGE_BASE)
        words += f", and is shot at {signed(MODIFIERS[LARGE_TARGET])}"
    return words + _MORE.get(item, "")


def stat_line(profile: Profile) -> dict[str, int | str]:
    """Give a profile's stats, with the Move that its armour leaves it."""
    stats = {heading: getattr(profile.stats, stat) for stat, heading in HEADINGS.items()}
    save = "–" if profile.save == NO_SAVE else f"{profile.save}+"
    return stats | {"M": number(profile.move), "Sv": save}
