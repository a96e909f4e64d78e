"""Answers `/odds`: what one unit could do to another, from afar and hand to hand."""

from collections.abc import Iterator

from rules.brigades.battle import Battle, PhaseName
from rules.brigades.mechanics.fighting import fight_odds, odds_text, targets, volleys
from rules.brigades.mechanics.fighting.fight_odds import RoundOdds
from rules.brigades.mechanics.fighting.melee import Round
from rules.brigades.mechanics.fighting.strikes import hits_on
from rules.brigades.mechanics.movement import charge_plans
from rules.brigades.mechanics.table.footprints import Formation, arrayed
from rules.brigades.mechanics.unit_state import Impetus
from rules.brigades.phases.shooting.magic import aiming, rolls
from rules.brigades.unit import Unit
from rules.core.chance.distribution import Distribution
from rules.core.game.answers import Card, Odds
from rules.core.refusals import Illegal, if_legal
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.table.terrain import Table
from rules.core.text.words import percent

Section = tuple[str, tuple[str, ...], str, Distribution | None]
"""A section is a heading, its lines, and the title and bars of a chart."""


def between(battle: Battle, viewer: Side | None, unit_name: str, target_name: str) -> Odds:
    unit = battle.present(unit_name, viewer)
    battle = battle if unit.side is viewer else battle.without_standing_orders()
    target = battle.present(target_name, unit.side.enemy)
    if unit.side is target.side:
        raise Illegal(f"{unit.id} and {target.id} are on the same side.")
    target.require_target()
    sections = list(_from_afar(battle, unit, target))
    if not unit.is_character:
        sections.append(_hand_to_hand(battle, unit, target))
    if not sections:
        raise Illegal(f"{unit} has no way to harm {target.id}, except by joining a unit.", "C42")
    card = Card(f"{unit} against {target}", "", tuple(s[:2] for s in sections), unit.side)
    charts = [(title, spread) for *_, title, spread in sections if spread]
    return Odds(card, *(charts[0] if charts else ("", None)))


def _head_on(unit: Unit, target: Unit) -> Round:
    """Describe a charge on open ground, with both units in line."""
    pair = {each.id: each.copy() for each in (unit, target)}
    for each, facing in zip(pair.values(), (0, 180), strict=True):
        each.footprint = arrayed(Point(50, 50), facing, each.size, len(each.roles), Formation.LINE)
    pair[unit.id].impetus, pair[target.id].impetus = Impetus((target.id,), bonus=True), Impetus()
    field = Battle(Table(name="", width=100, depth=100), {}, pair, phase=PhaseName.COMBAT)
    return Round.around(field, unit.id)


def _from_afar(battle: Battle, unit: Unit, target: Unit) -> Iterator[Section]:
    battle = battle.copy()
    unit, target = battle.units[unit.id], battle.units[target.id]
    unit.acted = False
    for spell in unit.sheet.spells:
        aim = target.id if spell.targets.need_naming else None
        casting = if_legal(aiming.prepare, battle, unit, spell, aim)
        if not casting or target.id not in casting.targets or spell.is_text_alone:
            continue
        if not casting.strikes:
            yield spell.title, tuple(rolls.preview(battle, casting)), "", None
            continue
        hits, cast = hits_on(target, casting.strikes), rolls.chance(battle, casting)
        line = f"It works {percent(cast)} of the time. If so, {odds_text.toll(target, hits)}"
        yield spell.title, (line,), f"{spell.title}: hits on {target.id}", hits
    if volleys.is_armed(unit):
        try:
            volley = volleys.volley(battle, unit, target)
        except Illegal as why:
            yield "Shooting", (f"No shot: {why.message}",), "", None
        else:
            lines = tuple(odds_text.of_volley(battle, volley))
            yield "Shooting", lines, f"Hits on {target.id}", hits_on(target, volley)


def _hand_to_hand(battle: Battle, unit: Unit, target: Unit) -> Section:
    side, title = unit.side, f"{unit.side.label} wins the round by"
    if target.id in battle.layout.engagement_of(unit.id):
        margin = Round.around(battle, unit.id, targets.known_to(battle, side)).margin(side)
        lines = tuple(odds_text.of_next_round(battle, unit.id, side))
        return "The next round", lines, title, margin
    try:
        if battle.engaged(unit):
            raise Illegal(f"{unit.id} is engaged.")
        charge = charge_plans.plan(battle, unit, target)
    except Illegal as why:
        combat = _head_on(unit, target)
        odds = RoundOdds.of(combat, side)
        lines = *odds_text.of_round(combat.units, odds, side), f"Not from here: {why.message}"
        return "A charge head on, in the open", lines, title, odds.margin
    ends = fight_odds.arrivals(battle, [charge])
    heading = f"A charge on its {odds_text.edges(battle, charge)}"
    margin = fight_odds.after(ends, unit.id).margin
    return heading, tuple(odds_text.of_arrival(ends, unit.id)), title, margin
