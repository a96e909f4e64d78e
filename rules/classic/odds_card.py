"""The odds between two units, in words."""

from collections.abc import Iterator

from rules.classic import charge_moves, charges, leadership, odds, shooting
from rules.classic.battle import Battle, Charge
from rules.classic.strikes import Strike
from rules.classic.unit import Unit
from rules.core.answers import Card, Odds
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.spread import Spread
from rules.core.words import number, percent

_WORTH_SAYING = 0.005


def between(battle: Battle, viewer: Side | None, unit_name: str, target_name: str) -> Odds:
    unit = battle.find(unit_name, viewer)
    target = battle.find(target_name, unit.side.enemy)
    if not (unit.deployed and target.deployed):
        raise Illegal("There are no odds until both units are on the table.", "K10")
    if unit.side is target.side:
        raise Illegal(f"{unit.id} and {target.id} are on the same side.")
    heading, lines, chart = _hand_to_hand(battle, unit, target)
    sections = [(heading, tuple(lines))]
    if missile := unit.profile.missile:
        try:
            shot = shooting.aim(battle, unit, target)
            line, chart = shot_line(shot, target), (f"Wounds on {target.id}", shot.wounds)
        except Illegal as why:
            line = f"No shot: {why.message}"
        sections.insert(0, (missile.name.capitalize(), (line,)))
    return Odds(Card(f"{unit} against {target}", "", tuple(sections), unit.side), *chart)


def toll(unit: Unit, wounds: Spread) -> str:
    """Such as: 2.5 slain. For a model with several Wounds, its wounds say more."""
    if unit.stats.wounds > 1:
        return f"{number(wounds.map(lambda each: min(each, unit.pool.left)).mean)} wounds"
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


def charge_lines(battle: Battle, charge: Charge) -> Iterator[str]:
    unit, target = battle.units[charge.charger], battle.units[charge.target]
    if target.fleeing:
        strike = odds.if_caught(battle, unit, target, charge.edge)
        yield f"A free strike on {target.id}: {toll(target, strike.wounds)} on average."
        return
    yield from fight_lines(odds.if_charged(battle, unit, target, charge.edge), unit.side)
    if shot := charge_moves.parting_shot(battle, charge):
        nerve = percent(leadership.nerve_of(target).chance)
        yield f"That is if {target.id} holds. It may try to shoot first ({nerve} to manage it)."
        yield shot_line(shot, unit)


def _hand_to_hand(
    battle: Battle, unit: Unit, target: Unit
) -> tuple[str, list[str], tuple[str, Spread | None]]:
    """A heading, its lines, and the title and bars of a chart."""
    chart_title = f"{unit.side.label} wins the round by"
    if any(contact.enemy == target.id for contact in battle.contacts_of(unit)):
        fight = odds.Fight(battle, unit)
        lines = list(fight_lines(fight, unit.side))
        return "The next round", lines, (chart_title, fight.margin(unit.side))

    others = battle.copy()
    others.charges = tuple(charge for charge in battle.charges if charge.charger != unit.id)
    try:
        charge = charges.measure(others, unit, target)
        caveat = [] if charges.arrives(battle, charge) else [charges.span(unit, charge) + "."]
    except Illegal as why:
        edge = target.block.arc_of(unit.block.centre)
        charge, caveat = Charge(unit.id, target.id, edge, 0, 0), [why.message]
    lines = [*charge_lines(others, charge), *(f"Not from here: {each}" for each in caveat)]
    margin = odds.if_charged(others, unit, target, charge.edge).margin(unit.side)
    chart = ("", None) if target.fleeing else (chart_title, margin)
    return f"A charge on its {charge.edge}", lines, chart
