"""A unit's card, and how two things stand to each other."""

import math
from collections.abc import Iterator

from rules.brigades import victory
from rules.brigades.battle import Battle
from rules.brigades.mechanics.fighting import melee, strikes, volleys
from rules.brigades.mechanics.movement import charge_plans, moves
from rules.brigades.mechanics.table import sight
from rules.brigades.mechanics.table.footprints import Footprint
from rules.brigades.phases.command import commanders
from rules.brigades.special import company, misfires
from rules.brigades.special.situation import Situation
from rules.brigades.special.spells import Spell
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import Stat
from rules.core.game.answers import Card
from rules.core.orders import grammar
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.special_rules import wording
from rules.core.table.geometry import Block
from rules.core.text.words import centimetres as cm
from rules.core.text.words import listing, percent, signed

_SPECK = 0.001


def sections(battle: Battle, unit: Unit) -> Iterator[tuple[str, tuple[str, ...]]]:
    yield "Profile", tuple(_profile(unit))
    if spells := unit.sheet.spells:
        yield "Spells", tuple(map(_spell_line, spells))
    if unit.on_table and not unit.is_character and battle.turn:
        yield "Now", tuple(_now(battle, unit))
    yield "Army", (victory.morale(battle, unit.side),)


def measure(battle: Battle, viewer: Side | None, start: str, end: str) -> Card:
    (one, here), (other, there) = (_spot(battle, viewer, text) for text in (start, end))
    names = [str(unit or spot.centre) for unit, spot in ((one, here), (other, there))]
    lines = [f"Bearing {here.centre.bearing_to(there.centre):.0f}°."]
    if one and other and one is not other:
        lines += [*_relation(battle, one, other), *_relation(battle, other, one)]
    summary = f"{cm(here.gap(there))} between the nearest points"
    return Card(
        " to ".join(names), summary, (("From here", tuple(lines)),), one.side if one else None
    )


def _spot(battle: Battle, viewer: Side | None, text: str) -> tuple[Unit | None, Footprint]:
    if point := grammar.point(grammar.tidy(text)):
        return None, Footprint((Block(point, 0, _SPECK, _SPECK),))
    unit = battle.present(text, viewer)
    return unit, battle.post(unit)


def _relation(battle: Battle, unit: Unit, other: Unit) -> Iterator[str]:
    if other.is_character:
        return
    if unit.side is other.side:
        if unit.is_character:
            yield _order_line(battle, unit, other)
        return
    yield f"{unit.id} {'sees' if sight.sees(battle, unit, other) else 'cannot see'} {other.id}."
    if not unit.is_character and not battle.engaged(unit):
        try:
            charge = charge_plans.plan(battle, unit, other)
            yield f"{unit.id} could charge its {charge.edge}, in {cm(charge.cost)}."
        except Illegal as why:
            yield f"No charge: {why.message}"


def _profile(unit: Unit) -> Iterator[str]:
    profile, sheet = unit.profile, unit.sheet
    yield f"{unit.kind.capitalize()}, {sheet.cost} points. Moves {cm(unit.pace)}."
    if unit.is_character:
        reach = commanders.command_range(unit)
        where = f"within {cm(reach)}" if reach < math.inf else "at any distance"
        bonus = signed(melee.bonus_of(unit, Situation(unit)))
        yield f"Command {unit.stat(Stat.COMMAND, profile.command or 0)}, {where}. Attacks {bonus}."
    else:
        save = strikes.save_of(Situation(unit), unit).target
        armour, attacks = f"{save}+" if save else "none", unit.stat(Stat.ATTACKS, profile.attacks)
        yield f"Each stand: Attacks {attacks}, Hits {unit.stand_hits}, Armour {armour}."
    if shots := unit.stat(Stat.SHOTS, profile.shots):
        weapon, dice = profile.weapon or "shooting", misfires.dice_in_words(unit, shots, warn=False)
        yield f"{weapon.capitalize()}: {dice} a stand, to {cm(unit.shooting_range)}."
    if unit.spent:
        yield f"Spent: {listing(unit.spent)}."
    if extras := [each.name for each in (sheet.skirmisher, *sheet.upgrades) if each]:
        yield f"With {listing(extras)}."


def _spell_line(spell: Spell) -> str:
    text = "" if spell.is_refereed else wording.short_text(spell)
    return f"{spell.title}: {spell.in_words}" + (f" Its text: {text}" if text else "")


def _now(battle: Battle, unit: Unit) -> Iterator[str]:
    pace, why = moves.allowance(battle, unit)
    if why:
        yield f"Moves {cm(pace)} {why}, unless it charges or evades."
    if retinue := battle.retinue(unit):
        yield f"Joined by {listing(map(str, retinue))}."
    if not battle.engaged(unit):
        yield from (_order_line(battle, each, unit) for each in battle.characters(unit.side))
        if volleys.is_armed(unit) and (targets := volleys.targets(battle, unit)):
            yield f"Would shoot at {listing((each.id for each in targets), 'or')}."
    seen = [e.id for e in battle.enemies_near(unit, sight.SIGHT) if sight.sees(battle, unit, e)]
    yield f"Sees {listing(seen) or 'no enemy'}."


def _order_line(battle: Battle, character: Unit, unit: Unit) -> str:
    fresh = unit.copy()
    fresh.orders = 0
    if why := company.bar_to_order(character, unit):
        return why.message
    if commanders.out_of_range(battle, character, fresh):
        return f"{character} is too far away to order {unit.id}."
    nerve = commanders.nerve(battle, character, [fresh])
    return f"A first order from {character}: {nerve.target} or less, {percent(nerve.chance)}."
