"""Properties, weapons and abilities in words, made from the data that the rules use."""

from rules.core.armies import factions
from rules.core.armies.factions import Upgrade
from rules.core.chance.checks import Amount
from rules.core.text.words import count, inches, number, signed
from rules.regiments.armies.catalogue import Catalogue
from rules.regiments.armies.factions import Entry
from rules.regiments.mechanics.discipline import CRUMBLE_WOUNDS
from rules.regiments.mechanics.effects import Change, Effect, Grant, Reroll, Rerolled, Trait, When
from rules.regiments.mechanics.strikes import LETHAL_WOUNDS, PIERCED_SAVE
from rules.regiments.profiles import Ability, Lasts, Property, Targets, Weapon
from rules.regiments.unit import FLYING_MOVE

_TRAITS = {
    Trait.WOODCRAFT: "forest does not slow it",
    Trait.FLIGHT: (
        f"Move is {FLYING_MOVE} whatever else applies; it crosses terrain and units, but cannot "
        "end on a unit or on impassable terrain; it is never in cover, and takes no objectives"
    ),
    Trait.AMBUSH: "may deploy in the ambush zone",
    Trait.NO_PENALTY: "takes break tests with no penalty",
    Trait.NO_FLEEING_CHARGES: "cannot flee a charge",
    Trait.REGENERATE: "heals all carried wounds at the end of each turn (the slain stay dead)",
    Trait.CRUMBLE: f"never flees; on losing a combat it takes {CRUMBLE_WOUNDS} wounds and no test",
    Trait.THIRD_RANK: "the third rank supports too",
    Trait.PIERCING: f"saves against it are {PIERCED_SAVE}+ at best",
    Trait.DOUBLE_WOUNDS: (
        f"a failed save against it costs {LETHAL_WOUNDS} wounds, for models with more than 1 Wound"
    ),
    Trait.COVER: "always in cover",
    Trait.NO_CHARGING: "cannot charge",
}
_REROLLS = {
    Rerolled.MISSES: "re-rolls misses",
    Rerolled.SAVES: "re-rolls failed saves",
    Rerolled.TESTS: "re-rolls a failed Discipline test",
    Rerolled.ENEMY_SIXES: "the enemy re-rolls saves of 6",
}
_WHEN = {
    When.ALWAYS: "",
    When.MELEE: " in melee",
    When.CHARGING: " when charging",
    When.NOT_CHARGING: ", except in a round that it charged",
    When.FIRST_ROUND: " in the first round of a combat",
    When.LED: " while a commander is with it",
}
_LASTS = {
    Lasts.STRATEGIC: "until the next Strategic phase",
    Lasts.COMBAT: "through its next round of combat",
    Lasts.BATTLE: "for the rest of the battle",
}


def average(mean: float, thing: str) -> str:
    """Write an average, such as "2.5 wounds" or "1 wound"."""
    return f"1 {thing}" if number(mean) == "1" else f"{number(mean)} {thing}s"


def amount(text: str, thing: str) -> str:
    """Write an amount, such as "2D3 hits" or "1 hit"."""
    rolled = Amount.parse(text)
    return f"{rolled} {thing}s" if rolled.dice else count(rolled.plus, thing)


def effect(effect: Effect) -> str:
    match effect:
        case Change(change=stat, by=by):
            text = f"{stat.label} {signed(by)}"
        case Reroll(reroll=what):
            text = _REROLLS[what]
        case Grant(grant=trait):
            text = _TRAITS[trait]
    return text + _WHEN[effect.when] + (f" unless it is {effect.unless}" if effect.unless else "")


def effects(source: Property | Ability) -> str:
    return "; ".join(map(effect, source.effects))


def lasting_effect(ability: Ability) -> str:
    what = f"{ability.grants} ({effects(ability)})" if ability.grants else effects(ability)
    return f"{what}, {_LASTS[ability.lasts]}"


def targets(ability: Ability) -> str:
    reach = inches(ability.range)
    return {
        Targets.SELF: "its own unit",
        Targets.FRIEND: f"a friend within {reach}",
        Targets.ENEMY: f"an enemy in sight within {reach}",
        Targets.ALL_FRIENDS: f"every friend within {reach}",
        Targets.ALL_ENEMIES: f"every enemy within {reach}",
    }[ability.targets]


def ability(ability: Ability) -> str:
    does = [
        ability.hits and f"{amount(ability.hits, 'hit')} at Power {ability.power}",
        ability.heals and f"heals {amount(ability.heals, 'wound')}",
        lasting_effect(ability) if ability.effects else "",
    ]
    combat = " Can be used in and into combat." if ability.combat else ""
    return f"On {targets(ability)}: {'; '.join(part for part in does if part)}.{combat}"


def weapon(weapon: Weapon) -> str:
    text = f"range {inches(weapon.range)}, Power {weapon.power}"
    if weapon.hits:
        return f"{text}, {amount(weapon.hits, 'hit')} with no roll to hit"
    return f"{text}, {count(weapon.shots, 'shot')}" if weapon.shots > 1 else text


def gear(data: Catalogue, name: str) -> str:
    return weapon(data.weapons[name]) if name in data.weapons else effects(data.properties[name])


def price(entry: Entry) -> str:
    return factions.price(count(entry.cost, "point"), entry.models)


def option(option: Upgrade, entry: Entry) -> str:
    return factions.option_label(option, count(option.cost, "point"), entry.models != (1, 1))
