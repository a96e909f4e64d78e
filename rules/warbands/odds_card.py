"""The odds between two units, in words."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.chance.checks import Reach
from rules.core.chance.distribution import Distribution
from rules.core.game.answers import Card, Odds
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.text.words import listing, number, percent
from rules.warbands import charges, magic, odds, shooting, turns
from rules.warbands.battle import Battle
from rules.warbands.magic import Casting, Spell
from rules.warbands.unit import WARDED, Unit
from rules.warbands.views import board

Section = tuple[str, tuple[str, ...], Distribution | None]
"""A heading, its lines, and the damage to chart."""


def between(battle: Battle, viewer: Side | None, unit_name: str, target_name: str) -> Odds:
    unit = board.placed(battle, unit_name, viewer)
    target = board.placed(battle, target_name, unit.side.enemy)
    if unit.side is target.side:
        raise Illegal(f"{unit.id} and {target.id} are on the same side.")
    own_turn = _own_turn(battle, unit.side)
    then = own_turn, own_turn.units[unit.id], own_turn.units[target.id]
    engaged = target in battle.engaged_with(unit)
    sections = [*_from_afar(*then), _fight(battle, unit, target) if engaged else _charge(*then)]
    card = Card(f"{unit} against {target}", "", tuple(each[:2] for each in sections), unit.side)
    charts = [(f"{title}: damage to {target.id}", chart) for title, _, chart in sections if chart]
    return Odds(card, *(charts[0] if charts else ("", None)))


def brief(target: Unit, damage: Distribution) -> str:
    """For a label: "2.5 slain", or for a lone model, "1.2 damage"."""
    if target.models > 1:
        return f"{number(target.pool.losses(damage).mean)} slain"
    return f"{number(damage.map(lambda dealt: min(dealt, target.pool.left)).mean)} damage"


def toll(target: Unit, damage: Distribution) -> str:
    lost, text = odds.lost(target, damage), f"{target.id}: {brief(target, damage)} on average"
    if (fled := lost.mean - target.pool.losses(damage).mean) >= 0.05:
        text += f", and {number(fled)} more flee"
    if (destroyed := lost.at_least(target.models)) >= 0.005:
        text += f"; destroyed {percent(destroyed)}"
    return f"{text}."


def dash_line(test: Reach) -> str:
    return f"It needs {test.target} or more on two dice: {percent(test.chance)}."


def spell_line(casting: Casting) -> str:
    target, most = casting.target, casting.target.damage
    if casting.spell is Spell.BOLT:
        effect = toll(target, casting.damage)
    elif casting.spell is Spell.MEND:
        mended = magic.POWER.distribution.map(lambda health: min(health, most)).mean
        effect = f"If cast, {target.id} regains {number(mended)} health on average."
    else:
        effect = f"If cast, {target.id} has Armor {target.armor + WARDED.by} until your next turn."
    return f"{dash_line(casting.spell.test)} {effect}"


def fight_lines(battle: Battle, unit: Unit, target: Unit) -> Iterator[str]:
    first, second = sorted((unit, target), key=lambda each: -each.initiative)
    if first.initiative == second.initiative:
        yield f"They strike together, at Initiative {first.initiative}."
    else:
        yield f"{first.id} strikes first: Initiative {first.initiative} to {second.initiative}."
    yield toll(target, odds.in_melee(unit, target))
    yield toll(unit, odds.in_melee(target, unit))
    near = (each.id for one in (unit, target) for each in battle.engaged_with(one))
    if others := [id for id in near if id not in (unit.id, target.id)]:
        yield f"That counts these two alone, without {listing(others, 'or')}."


def _own_turn(battle: Battle, side: Side) -> Battle:
    """A copy in a side's turn, this or the next, so that all that lapses by then is gone."""
    battle = battle.copy()
    while battle.turn and battle.to_act is not side:
        turns.advance(battle)
    return battle


def _from_afar(battle: Battle, unit: Unit, target: Unit) -> Iterator[Section]:
    if shooting.weapons(unit):
        try:
            damage = shooting.aim(battle, unit, target).damage
            yield "Shooting", (toll(target, damage),), damage
        except Illegal as why:
            yield "Shooting", (f"No shot: {why.message}",), None
    if unit.sheet.wizard:
        try:
            bolt = magic.prepare(battle, unit, Spell.BOLT, target)
            yield Spell.BOLT.value, (spell_line(bolt),), bolt.damage
        except Illegal as why:
            yield Spell.BOLT.value, (f"Not from here: {why.message}",), None


def _fight(battle: Battle, unit: Unit, target: Unit) -> Section:
    return "The next fight", tuple(fight_lines(battle, unit, target)), odds.in_melee(unit, target)


def _charge(battle: Battle, unit: Unit, target: Unit) -> Section:
    try:
        dash = dash_line(charges.require_way(battle, unit, target))
    except Illegal as why:
        dash = f"Not from here: {why.message}"
    unit, target = replace(unit, charged=True), replace(target, charged=False)
    return "A charge", (dash, *fight_lines(battle, unit, target)), odds.in_melee(unit, target)
