"""The answer to `/odds`: all that one unit could do to another."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rules.core.chance.distribution import Distribution
from rules.core.game.answers import Card, Odds
from rules.core.game.turns import Turns
from rules.core.refusals import Illegal
from rules.warbands.battle import Battle
from rules.warbands.mechanics import charges, odds, odds_words
from rules.warbands.mechanics.spells import MAGIC
from rules.warbands.phases import magic, shoot
from rules.warbands.profiles import Spell
from rules.warbands.unit import Unit


class _Section(NamedTuple):
    heading: str
    lines: tuple[str, ...]
    damage: Distribution | None = None


def between(turns: Turns[Battle], battle: Battle, unit: Unit, target: Unit) -> Odds:
    # Attacks come in the unit's own turn, by when a Ward or a retreat's penalty may have lapsed.
    later = battle.copy()
    while later.turn and later.to_act is not unit.side:
        turns.advance(later)
    then = later, later.units[unit.id], later.units[target.id]
    sections, are_friends = list(_spells(*then)), unit.side is target.side
    if not are_friends:
        engaged = target in battle.engaged_with(unit)
        melee = _fight(battle, unit, target) if engaged else _charge(*then)
        sections = [*_shooting(*then), *sections, melee]
    if not sections:
        raise Illegal(f"{unit.id} and {target.id} are on the same side.")
    title = f"{unit} {'helping' if are_friends else 'against'} {target}"
    card = Card(title, "", tuple(each[:2] for each in sections), unit.side)
    if charted := next((each for each in sections if each.damage), None):
        return Odds(card, f"{charted.heading}: damage to {target.id}", charted.damage)
    return Odds(card, "", None)


def _shooting(battle: Battle, unit: Unit, target: Unit) -> Iterator[_Section]:
    if unit.sheet.ranged_weapons:
        try:
            damage = shoot.aim(battle, unit, target).damage
            yield _Section("Shooting", (odds_words.losses(target, damage),), damage)
        except Illegal as why:
            yield _Section("Shooting", (f"No shot: {why.message}",))


def _spells(battle: Battle, unit: Unit, target: Unit) -> Iterator[_Section]:
    spells = (Spell.MEND, Spell.WARD) if unit.side is target.side else (Spell.BOLT,)
    for spell in spells if unit.sheet.wizard else ():
        if spell in unit.spellbook.names:
            continue
        try:
            casting = magic.aim(battle, unit, spell, target)
            damage = casting.damage if spell is Spell.BOLT else None
            yield _Section(spell.value, (casting.odds,), damage)
        except Illegal as why:
            yield _Section(spell.value, (f"Not now: {why.message}",))
    yield from map(_Section._make, MAGIC.odds(battle, unit, target))


def _fight(battle: Battle, unit: Unit, target: Unit) -> _Section:
    lines = tuple(odds_words.fight(battle, unit, target))
    return _Section("The next fight", lines, odds.in_melee(*odds.met(unit, target)))


def _charge(battle: Battle, unit: Unit, target: Unit) -> _Section:
    try:
        arrival = odds_words.needs(charges.require_way(battle, unit, target))
    except Illegal as why:
        arrival = f"Not from here: {why.message}"
    fight = _fight(battle, replace(unit, charged=True), replace(target, charged=False))
    return _Section("A charge", (arrival, *fight.lines), fight.damage)
