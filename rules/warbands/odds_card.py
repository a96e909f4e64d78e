"""The odds between two units, in words."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.answers import Card, Odds
from rules.core.checks import Reach
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.spread import Spread
from rules.core.words import number, percent
from rules.warbands import charges, magic, odds, shooting, view
from rules.warbands.battle import Battle
from rules.warbands.magic import Casting, Spell
from rules.warbands.unit import WARDED, Unit

Section = tuple[str, tuple[str, ...], Spread | None]
"""A heading, its lines, and the damage to chart."""


def between(battle: Battle, viewer: Side | None, unit_name: str, target_name: str) -> Odds:
    unit = view.placed(battle, unit_name, viewer)
    target = view.placed(battle, target_name, unit.side.enemy)
    if unit.side is target.side:
        raise Illegal(f"{unit.id} and {target.id} are on the same side.")
    if unit.side is not battle.active:  # It would attack in a later turn, with a clean slate.
        target = replace(target, lost=0)
    sections = [*_from_afar(battle, unit, target), _hand_to_hand(battle, unit, target)]
    card = Card(f"{unit} against {target}", "", tuple(each[:2] for each in sections), unit.side)
    charts = [(f"{title}: damage to {target.id}", chart) for title, _, chart in sections if chart]
    return Odds(card, *(charts[0] if charts else ("", None)))


def brief(target: Unit, damage: Spread) -> str:
    """For a label: "2.5 slain", or for a lone model, "1.2 damage"."""
    if target.models > 1:
        return f"{number(target.pool.losses(damage).mean)} slain"
    return f"{number(damage.map(lambda dealt: min(dealt, target.pool.left)).mean)} damage"


def toll(target: Unit, damage: Spread) -> str:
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
        mended = magic.POWER.spread.map(lambda health: min(health, most)).mean
        effect = f"If cast, {target.id} regains {number(mended)} health on average."
    else:
        effect = f"If cast, {target.id} has Armor {target.armor + WARDED.by} until your next turn."
    return f"{dash_line(casting.spell.test)} {effect}"


def fight_lines(unit: Unit, target: Unit) -> Iterator[str]:
    first, second = sorted((unit, target), key=lambda each: -each.initiative)
    if first.initiative == second.initiative:
        yield f"They strike together, at Initiative {first.initiative}."
    else:
        yield f"{first.id} strikes first: Initiative {first.initiative} to {second.initiative}."
    yield toll(target, odds.in_melee(unit, target))
    yield toll(unit, odds.in_melee(target, unit))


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


def _hand_to_hand(battle: Battle, unit: Unit, target: Unit) -> Section:
    heading, lines = "The next fight", []
    if not any(enemy.id == target.id for enemy in battle.engaged_with(unit)):
        try:
            lines = [dash_line(charges.measure(battle, unit, target))]
        except Illegal as why:
            lines = [f"Not from here: {why.message}"]
        heading, unit, target = (
            "A charge",
            replace(unit, charged=True),
            replace(target, charged=False),
        )
    return heading, (*lines, *fight_lines(unit, target)), odds.in_melee(unit, target)
