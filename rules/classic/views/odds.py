"""The odds between two units, in words."""

from collections.abc import Iterator
from dataclasses import replace

from rules.classic.battle import Battle, DeclaredCharge
from rules.classic.mechanics import charge_odds, charges, leadership, missiles, odds, psychology
from rules.classic.mechanics.charge_odds import ChargeOdds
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
    if missile := unit.missile:
        try:
            shot = missiles.aim(battle, unit, target)
            line, chart = shot_line(shot, target), (f"Wounds on {target.id}", shot.wounds)
        except Illegal as why:
            line = f"No shot: {why.message}"
        sections.insert(0, (missile.name.capitalize(), (line,)))
    return Odds(Card(f"{unit} against {target}", "", tuple(sections), unit.side), *chart)


def average_loss(unit: Unit, wounds: Distribution) -> str:
    """Describe a loss, as in "2.5 slain". For a model with several Wounds, count wounds."""
    if unit.stats.wounds > 1:
        mean = number(wounds.map(lambda each: min(each, unit.pool.left)).mean)
        return f"{mean} {'wound' if mean == '1' else 'wounds'}"
    return f"{number(unit.pool.losses(wounds).mean)} slain"


def shot_line(shot: Strike, target: Unit) -> str:
    line = f"{target.id}: {average_loss(target, shot.wounds)} on average."
    line += f" At least one wound: {percent(shot.wounds.at_least(1))}."
    if shot.fear:
        line += f" That counts a test for fear, passed {percent(shot.fear.chance)} of the time."
    routs = odds.routs_under_fire(shot, target)
    return line + (f" It routs: {percent(routs)}." if routs >= _WORTH_SAYING else "")


def fight_lines(fight: odds.Fight, side: Side) -> Iterator[str]:
    margin = fight.margin(side)
    yield (
        f"{side.label} wins the round {percent(margin.at_least(1))}, draws "
        f"{percent(margin.exactly(0))}, loses {percent(margin.at_most(-1))}."
    )
    for unit in filter(psychology.may_go_into_frenzy, fight.units):
        frenzy = percent(1 - psychology.frenzy_test(unit).chance)
        yield f"That counts {unit.id}'s chance of going into a frenzy: {frenzy}."
    for unit in fight.units:
        fate = [f"{average_loss(unit, fight.wounds(unit))} on average"]
        if (wiped_out := fight.wiped_out(unit)) >= _WORTH_SAYING:
            fate.append(f"wiped out {percent(wiped_out)}")
        yield f"{unit}: {', '.join(fate)}, routs {percent(fight.routs(unit))}."


def charge_lines(charging: ChargeOdds) -> Iterator[str]:
    unit, target = charging.unit, charging.target
    if (dares := psychology.dares(unit, target)) < 1:
        yield f"{unit.id} fears {target.id}, and dares to charge {percent(dares)}. If it does:"
    stands = psychology.stands(charging.battle, target, unit, charging.charge.edge)
    if charging.arrives and stands < 1:
        why = "fear" if psychology.fears(target, unit) else "panic"
        yield f"{target.id} routs from {why} before any blow {percent(1 - stands)}. If it stands:"
    if charging.arrives and target.fleeing:
        strike = odds.if_caught(charging.battle, unit, target, charging.charge.edge)
        yield f"A free strike on {target.id}: {average_loss(target, strike.wounds)} on average."
    elif charging.arrives:
        yield from fight_lines(charging.fight, unit.side)
    if not charging.volleys:
        return
    nerve = percent(leadership.nerve_of(target).chance)
    holds = f"That is if {target.id} holds. It" if charging.arrives else target.id
    yield f"{holds} may try to shoot first ({nerve} to manage it)."
    yield from (shot_line(shot, unit) for shot in charging.volleys if shot.target == unit.id)
    if charging.arrives:
        wins = percent(charging.wins_if_shot_at)
        yield f"If it tries, {unit.id} gets there and {unit.side.label} wins the round {wins}."


def _hand_to_hand(
    battle: Battle, unit: Unit, target: Unit
) -> tuple[str, list[str], tuple[str, Distribution | None]]:
    """Give a heading, its lines, and the title and bars of a chart."""
    chart_title = f"{unit.side.label} wins the round by"
    if any(contact.enemy == target.id for contact in battle.contacts_of(unit)):
        fight = odds.Fight(charge_odds.at_combat(battle), unit)
        lines = list(fight_lines(fight, unit.side))
        return "The next round", lines, (chart_title, fight.margin(unit.side))
    charging, hindrance = _next_charge(battle, unit, target)
    if hindrance:
        charging.suppose_it_arrives()
    lines = [*charge_lines(charging), *([f"Not from here: {hindrance}"] if hindrance else [])]
    chart = ("", None) if target.fleeing else (chart_title, charging.fight.margin(unit.side))
    return f"A charge on its {charging.charge.edge}", lines, chart


def _next_charge(battle: Battle, unit: Unit, target: Unit) -> tuple[ChargeOdds, str | None]:
    """Give the charge at the side's next chance to declare it, and why it would fail, if so."""
    if battle.turn and not (unit.side is battle.to_act and battle.takes_charges):
        battle = charge_odds.at_combat(battle)
        battle.skip_to_next_turn()
        if unit.side is not battle.to_act:
            battle.skip_to_next_turn()
    battle = battle.copy()
    unit, target = battle.units[unit.id], battle.units[target.id]
    declared = [c for c in battle.charges if (c.charger, c.target) == (unit.id, target.id)]
    battle.charges = tuple(c for c in battle.charges if c.charger != unit.id or c in declared)
    try:
        charge = declared[0] if declared else charges.measure(battle, unit, target)
    except Illegal as why:
        edge = target.block.arc_of(unit.block.centre)
        return ChargeOdds(battle, DeclaredCharge(unit.id, target.id, edge, 0, 0)), why.message
    charging = ChargeOdds(battle, charge)
    if not charges.arrives(battle, charge):
        return charging, f"{charges.span(unit, charge)}."
    return charging, None if charging.arrives else "another charger leaves it no room."
