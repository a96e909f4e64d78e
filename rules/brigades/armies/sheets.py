"""Turns a line of an army list into the sheet with which a unit starts a battle."""

from collections.abc import Iterable
from typing import Any

from rules.brigades import profiles
from rules.brigades.armies import factions
from rules.brigades.armies.factions import (
    MOUNT,
    ROUND,
    SKIRMISHERS,
    SWORD,
    WIZARDRY,
    Entry,
    Faction,
)
from rules.brigades.profiles import Kind, Profile, Sheet, Trait, Weapon
from rules.brigades.special import traits
from rules.brigades.special.spells import Spell
from rules.core.armies.catalogue import by_name
from rules.core.armies.factions import Recruit
from rules.core.armies.pack_parts import EquipmentKind
from rules.core.special_rules import wording
from rules.core.special_rules.rule import Rule


def sheet_of(faction: Faction, recruit: Recruit[Entry]) -> Sheet:
    entry, stock, rules = recruit.entry, by_name(faction.equipment), by_name(recruit.rules)
    prices = {each.name: each.cost for each in recruit.upgrades}
    usual = {name: cost for name, cost in prices.items() if name not in stock}
    parts: dict[str, Any] = _usual_parts(usual, _known(faction, entry.spells))
    rounded = profiles.Upgrade(
        name=ROUND.name, points=usual.get(ROUND.name, 0), traits=(Trait.ROUND_BASE,)
    )
    extras = [rounded] if ROUND.name in usual else []
    for each in (stock[owned.name] for owned in recruit.equipment):
        names = (name for name in (each.name, *each.rules) if name in rules)
        shared = {
            "name": each.name,
            "points": prices.get(each.name, 0),
            **_with_traits(rules[name] for name in names),
        }
        if each.stand:
            parts["skirmisher"] = Profile(type=Kind.INFANTRY, **shared, **dict(each.stand))
            continue
        bought = profiles.Upgrade(
            attacks=each.attacks, spells=_known(faction, each.spells), **shared
        )
        place = "mount" if each.kind is EquipmentKind.MOUNT else "wizard" if each.spells else None
        if place and place not in parts:
            parts[place] = bought
        else:
            extras.append(bought)
    own = (rules[n] for n in (*faction.army_rules, *entry.rules) if n in rules and n not in stock)
    named = (Weapon(name) for name, rule in rules.items() if name in set(Weapon) and _is_ours(rule))
    profile = entry.profile(
        weapon=entry.weapon or next(named, None),  # A weapon brings its range, even as a rule.
        spells=_known(faction, entry.profile_spells),
        **_with_traits(own, entry.traits),
    )
    return Sheet(profile=profile, extras=tuple(extras), **parts)


def _usual_parts(prices: dict[str, int], spells: tuple[Spell, ...]) -> dict[str, Any]:
    """Make the parts of a sheet for those of the game's own options that a unit bought."""
    flying = Trait.FLYING, Trait.TERRIFYING
    parts: dict[str, tuple[str, dict[str, Any]]] = {
        SWORD.name: ("sword", {"attacks": profiles.SWORD_ATTACKS}),
        MOUNT.name: ("mount", {"attacks": factions.MOUNT_ATTACKS, "traits": flying}),
        WIZARDRY.name: ("wizard", {"spells": spells}),
        SKIRMISHERS: (
            "skirmisher",
            {"attacks": factions.SKIRMISHER_ATTACKS, "type": Kind.INFANTRY},
        ),
    }
    return {
        place: {"name": name, "points": prices[name], **brings}
        for name, (place, brings) in parts.items()
        if name in prices
    }


def _with_traits(rules: Iterable[Rule], given: Iterable[Trait] = ()) -> dict[str, Any]:
    """A trait that is named as a rule is still the trait, since some imply others."""
    named, others = list(given), []
    for rule in rules:
        if rule.name in set(Trait) and _is_ours(rule):
            named.append(Trait(rule.name))
        else:
            others.append(rule)
    return {"traits": tuple(dict.fromkeys(named)), "rules": tuple(others)}


def _is_ours(rule: Rule) -> bool:
    """A pack may put a rule of its own in the place of a built-in one."""
    return rule.effects == traits.RULES[rule.name].effects


def _known(faction: Faction, names: Iterable[str]) -> tuple[Spell, ...]:
    """A battle that is loaded has plain spells, and it must equal the one that was saved."""
    spells = (faction.spellbook[name] for name in names)
    return tuple(each if type(each) is Spell else Spell(**_carried(each)) for each in spells)


def _carried(spell: Spell) -> dict[str, Any]:
    return dict(spell) | {"text": "" if spell.is_refereed else wording.short_text(spell)}
