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
from rules.warbands.phases import magic, shoot
from rules.warbands.profiles import Spell
from rules.warbands.unit import Unit


class _Section(NamedTuple):
    heading: str
    lines: tuple[str, ...]
    damage: Distribution | None = None


def between(turns: Turns[Battle], battle: Battle, unit: Unit, target: Unit) -> Odds:
    if unit.side is target.side:
        raise Illegal(f"{unit.id} and {target.id} are on the same side.")
    # Attacks come in the unit's own turn, by when a Ward or a retreat's penalty may have lapsed.
    later = battle.copy()
    while later.turn and later.to_act is not unit.side:
        turns.advance(later)
    then = later, later.units[unit.id], later.units[target.id]
    engaged = target in battle.engaged_with(unit)
    sections = [*_from_afar(*then), _fight(battle, unit, target) if engaged else _charge(*then)]
    card = Card(f"{unit} against {target}", "", tuple(each[:2] for each in sections), unit.side)
    charted = next(each for each in sections if each.damage)
    return Odds(card, f"{charted.heading}: damage to {target.id}", charted.damage)


def _from_afar(battle: Battle, unit: Unit, target: Unit) -> Iterator[_Section]:
    if unit.sheet.ranged_weapons:
        try:
            damage = shoot.aim(battle, unit, target).damage
            yield _Section("Shooting", (odds_words.losses(target, damage),), damage)
        except Illegal as why:
            yield _Section("Shooting", (f"No shot: {why.message}",))
    if unit.sheet.wizard and Spell.BOLT not in unit.spellbook.names:
        try:
            bolt = magic.aim(battle, unit, Spell.BOLT, target)
            yield _Section(Spell.BOLT.value, (bolt.odds,), bolt.damage)
        except Illegal as why:
            yield _Section(Spell.BOLT.value, (f"Not from here: {why.message}",))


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
