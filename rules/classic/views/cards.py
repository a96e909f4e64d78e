"""A unit's card, and the tape measure."""

from collections.abc import Iterator

from rules.classic import ground
from rules.classic.battle import Battle
from rules.classic.mechanics import (
    blows,
    charges,
    formation,
    leadership,
    manoeuvres,
    missiles,
    standing,
)
from rules.classic.mechanics.gear import Gear
from rules.classic.mechanics.leadership import QUARTER
from rules.classic.unit import Unit
from rules.classic.views import descriptions
from rules.classic.views.odds import average_loss
from rules.classic.vocabulary import VOCABULARY
from rules.core.game.answers import Card
from rules.core.orders import grammar
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.special_rules import wording
from rules.core.table import measuring
from rules.core.table.geometry import Point
from rules.core.text.words import inches, number


def unit_card(battle: Battle, viewer: Side | None, unit: Unit, condition: str) -> Card:
    summary = [condition, *(() if unit.destroyed else _state(battle, unit))]
    gear = (f"{item.capitalize()}: {descriptions.gear(item)}" for item in unit.profile.equipment)
    missile = unit.profile.own_missile
    own = [f"{missile.name.capitalize()}: {descriptions.missile(missile)}"] if missile else []
    choices = (
        f"{order.question}: {order.choices[standing.choice(battle, unit, order)]}"
        for order in standing.ALL
        if viewer is unit.side
    )
    sections = (
        ("Profile", (*_profile(unit), f"Charges and flees {inches(unit.reach)}")),
        ("Equipment", (*gear, *own)),
        *_character(unit),
        ("Standing orders", tuple(choices)),
    )
    filled = tuple(section for section in sections if section[1])
    return Card(str(unit), "\n".join(summary), filled, unit.side)


def measure(battle: Battle, viewer: Side | None, start: str, end: str) -> Card:
    first = _locate(battle, start, viewer)
    second = _locate(battle, end, viewer and viewer.enemy)
    ends = [each.block if isinstance(each, Unit) else each for each in (first, second)]
    lines = measuring.between(*ends)
    if isinstance(first, Unit) and first is not second:
        pivot, degrees = measuring.pivot_to(first.block, ends[1])
        cost = manoeuvres.pivot_cost(first.block, degrees, first.move)
        lines.append(f"To face it: {pivot}" + (f", which costs {inches(cost)}." if cost else "."))
        if isinstance(second, Unit) and second.side is not first.side:
            lines += _against(battle, first, second)
    return Card(f"{first} to {second}", "\n".join(lines))


def _profile(unit: Unit) -> Iterator[str]:
    yield " · ".join(f"{stat} {value}" for stat, value in descriptions.stat_line(unit).items())
    if mount := blows.mount_of(unit):
        stats = mount.stats
        yield f"Each mount: WS {stats.weapon_skill} · S {stats.strength} · A {stats.attacks}"


def _character(unit: Unit) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Give the section for a regiment's character. The rules that he lends it come later."""
    if character := unit.profile.character:
        gear = ", ".join(item for item in character.equipment if item is not Gear.CHARACTER)
        own = (rule for rule in character.rules if rule not in unit.rules)
        rules = (wording.line(rule, VOCABULARY.describe(rule.effects)) for rule in own)
        lines = *_profile(unit.part(character)), gear.capitalize(), *rules
        yield f"Led by the {character.name}", tuple(filter(None, lines))


def _state(battle: Battle, unit: Unit) -> Iterator[str]:
    yield f"Worth {number(unit.worth)} points"
    if unit.starting > 1:
        bonus = formation.rank_bonus(unit.rows, unit.rows[0])
        yield f"Ranks {formation.written(unit.rows)}, for a bonus of {bonus} to its front"
        shaky = unit.starting * (QUARTER - 1) // QUARTER
        if leadership.shaken_by_losing(unit, shaky):
            yield f"With {shaky} or fewer, it tests for rout whenever it loses a round"
    if not unit.has_leader:
        yield "It lost its leader when it routed"
    if unit.deployed and ground.in_woods(battle.table, unit.block):
        yield "In woods"
    if unit.deployed and ground.height(battle.table, unit.block):
        yield "On a hill"


def _locate(battle: Battle, text: str, prefer: Side | None) -> Unit | Point:
    if point := grammar.point(text):
        return point
    unit = battle.find(text, prefer)
    if not unit.deployed:
        raise Illegal(f"{unit} is not on the table yet.", "K10")
    return unit


def _against(battle: Battle, unit: Unit, enemy: Unit) -> Iterator[str]:
    yield f"{unit.id} is in {enemy.id}'s {enemy.block.arc_of(unit.block.centre)} quadrant."
    try:
        charge = charges.measure(battle, unit, enemy)
        verdict = "in reach" if charges.arrives(battle, charge) else "it would fall short"
        yield f"Charge: {verdict}, {charges.span(unit, charge)}."
    except Illegal as why:
        yield f"Charge: no. {why.message}"
    if unit.missile:
        try:
            wounds = missiles.aim(battle, unit, enemy).wounds
            yield f"Shot: yes, for about {average_loss(enemy, wounds)}."
        except Illegal as why:
            yield f"Shot: no. {why.message}"
