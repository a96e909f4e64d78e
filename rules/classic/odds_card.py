"""The odds between two units, in words."""

from collections.abc import Iterator
from dataclasses import replace

from rules.classic import commands, turns
from rules.classic.battle import Battle, DeclaredCharge, PhaseName
from rules.classic.mechanics import charge_odds, charges, leadership, missiles, odds
from rules.classic.mechanics.charge_odds import Onset
from rules.classic.mechanics.strikes import Strike
from rules.classic.unit import Unit
from rules.core.chance.distribution import Distribution
from rules.core.game.answers import Card, Odds
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.text.words import number, percent

_WORTH_SAYING = 0.005


def between(battle: Battle, viewer: Side | None, unit_name: str, target_name: str) -> Odds:
    unit = battle.find(unit_name, viewer)
    target = battle.find(target_name, unit.side.enemy)
    if not (unit.deployed and target.deployed):
        raise Illegal("There are no odds until both units are on the table.", "K10")
    if unit.side is target.side:
        raise Illegal(f"{unit.id} and {target.id} are on the same side.")
    if viewer is not unit.side:  # The figures must not give away a standing order.
        battle = replace(battle, standing={})
    heading, lines, chart = _hand_to_hand(battle, unit, target)
    sections = [(heading, tuple(lines))]
    if missile := unit.profile.missile:
        try:
            shot = missiles.aim(battle, unit, target)
            line, chart = shot_line(shot, target), (f"Wounds on {target.id}", shot.wounds)
        except Illegal as why:
            line = f"No shot: {why.message}"
        sections.insert(0, (missile.name.capitalize(), (line,)))
    return Odds(Card(f"{unit} against {target}", "", tuple(sections), unit.side), *chart)


def toll(unit: Unit, wounds: Distribution) -> str:
    """Such as: 2.5 slain. For a model with several Wounds, its wounds say more."""
    if unit.stats.wounds > 1:
        mean = number(wounds.map(lambda each: min(each, unit.pool.left)).mean)
        return f"{mean} {'wound' if mean == '1' else 'wounds'}"
    return f"{number(unit.pool.losses(wounds).mean)} slain"


def shot_line(shot: Strike, target: Unit) -> str:
    line = f"{target.id}: {toll(target, shot.wounds)} on average."
    line += f" At least one wound: {percent(shot.wounds.at_least(1))}."
    routs = odds.routs_under_fire(shot, target)
    return line + (f" It routs: {percent(routs)}." if routs >= _WORTH_SAYING else "")


def fight_lines(fight: odds.Fight, side: Side) -> Iterator[str]:
    margin = fight.margin(side)
    yield (
        f"{side.label} wins the round {percent(margin.at_least(1))}, draws "
        f"{percent(margin.exactly(0))}, loses {percent(margin.at_most(-1))}."
    )
    for unit in fight.units:
        fate = [f"{toll(unit, fight.wounds(unit))} on average"]
        if (wiped_out := fight.wiped_out(unit)) >= _WORTH_SAYING:
            fate.append(f"wiped out {percent(wiped_out)}")
        yield f"{unit}: {', '.join(fate)}, routs {percent(fight.routs(unit))}."


def charge_lines(onset: Onset) -> Iterator[str]:
    unit, target = onset.unit, onset.target
    if onset.arrives and target.fleeing:
        strike = odds.if_caught(onset.battle, unit, target, onset.charge.edge)
        yield f"A free strike on {target.id}: {toll(target, strike.wounds)} on average."
    elif onset.arrives:
        yield from fight_lines(onset.fight, unit.side)
    if not onset.volleys:
        return
    nerve = percent(leadership.nerve_of(target).chance)
    holds = f"That is if {target.id} holds. It" if onset.arrives else target.id
    yield f"{holds} may try to shoot first ({nerve} to manage it)."
    yield from (shot_line(shot, unit) for shot in onset.volleys if shot.target == unit.id)
    if onset.arrives:
        wins = percent(onset.wins_if_shot_at)
        yield f"If it tries, {unit.id} gets there and {unit.side.label} wins the round {wins}."


def _hand_to_hand(
    battle: Battle, unit: Unit, target: Unit
) -> tuple[str, list[str], tuple[str, Distribution | None]]:
    """A heading, its lines, and the title and bars of a chart."""
    chart_title = f"{unit.side.label} wins the round by"
    if any(contact.enemy == target.id for contact in battle.contacts_of(unit)):
        fight = odds.Fight(charge_odds.at_combat(battle), unit)
        lines = list(fight_lines(fight, unit.side))
        return "The next round", lines, (chart_title, fight.margin(unit.side))
    onset, hindrance = _next_charge(battle, unit, target)
    if hindrance:
        onset.suppose_it_arrives()
    lines = [*charge_lines(onset), *([f"Not from here: {hindrance}"] if hindrance else [])]
    chart = ("", None) if target.fleeing else (chart_title, onset.fight.margin(unit.side))
    return f"A charge on its {onset.charge.edge}", lines, chart


def _next_charge(battle: Battle, unit: Unit, target: Unit) -> tuple[Onset, str | None]:
    """The charge when the unit's side can next declare one, and why it would fail, if it would."""
    if battle.turn and not (unit.side is battle.to_act and commands.fits(battle, PhaseName.CHARGE)):
        battle = charge_odds.at_combat(battle)
        turns.next_turn(battle)
        if unit.side is not battle.to_act:
            turns.next_turn(battle)
    battle = battle.copy()
    unit, target = battle.units[unit.id], battle.units[target.id]
    declared = [c for c in battle.charges if (c.charger, c.target) == (unit.id, target.id)]
    battle.charges = tuple(c for c in battle.charges if c.charger != unit.id or c in declared)
    try:
        charge = declared[0] if declared else charges.measure(battle, unit, target)
    except Illegal as why:
        edge = target.block.arc_of(unit.block.centre)
        return Onset(battle, DeclaredCharge(unit.id, target.id, edge, 0, 0)), why.message
    onset = Onset(battle, charge)
    if not charges.arrives(battle, charge):
        return onset, f"{charges.span(unit, charge)}."
    return onset, None if onset.arrives else "another charger leaves it no room."
