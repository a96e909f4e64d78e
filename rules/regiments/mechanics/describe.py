"""Properties, weapons and abilities in words, made from the data that the rules use."""

from rules.core.armies import factions
from rules.core.armies.factions import Upgrade
from rules.core.chance.checks import Amount
from rules.core.special_rules.rule import Rule
from rules.core.text.words import count, inches, listing, number
from rules.regiments.armies.catalogue import Catalogue
from rules.regiments.armies.factions import Entry
from rules.regiments.profiles import Ability, Lasts, Targets, Weapon
from rules.regiments.vocabulary import VOCABULARY

_LASTS = {
    Lasts.TURN: "until the end of the turn",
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


def effects(source: Rule) -> str:
    return VOCABULARY.describe(source.effects)


def lasting_effect(ability: Ability) -> str:
    what = f"{ability.grants} ({effects(ability)})" if ability.grants else effects(ability)
    return f"{what}, {_LASTS[ability.lasts]}"


def without_dice(ability: Ability) -> list[str]:
    """List what an ability does that needs no roll."""
    does = (
        lasting_effect(ability) if ability.effects else "",
        "rallies with no test" if ability.rallies else "",
        "restores every use of its spells" if ability.restores else "",
    )
    return [part for part in does if part]


def targets(ability: Ability) -> str:
    reach = inches(ability.range)
    whom = {
        Targets.SELF: "its own unit",
        Targets.FRIEND: f"a friend within {reach}",
        Targets.ENEMY: f"an enemy in sight within {reach}",
        Targets.ALL_FRIENDS: f"every friend within {reach}",
        Targets.ALL_ENEMIES: f"every enemy within {reach}",
        Targets.ARMY: "every unit in its army",
    }[ability.targets]
    return f"{whom} ({listing(ability.only, 'or')} only)" if ability.only else whom


def ability(ability: Ability) -> str:
    does = [
        ability.hits and f"{amount(ability.hits, 'hit')} at Power {ability.power}",
        ability.heals and f"heals {amount(ability.heals, 'wound')}",
        *without_dice(ability),
    ]
    sentences = (
        f"On {targets(ability)}: {'; '.join(part for part in does if part)}.",
        "Its user must be wounded." if ability.if_wounded else "",
        f"It costs its user a {ability.costs}." if ability.costs else "",
        "Can be used in and into combat." if ability.combat else "",
    )
    return " ".join(filter(None, sentences))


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
