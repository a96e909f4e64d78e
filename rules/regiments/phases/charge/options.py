"""The orders on offer in the Charge phase, each labelled with what would really follow."""

from rules.core.game.answers import Action, Option
from rules.core.orders.order import PASSING, Order
from rules.core.orders.steps import FLEE, HOLD, Charge
from rules.core.sides import Side
from rules.core.text.words import listing, percent
from rules.regiments.battle import Battle, DeclaredCharge
from rules.regiments.mechanics import after_charges, charges
from rules.regiments.mechanics.after_charges import AfterCharges, Answer
from rules.regiments.mechanics.odds import Fight
from rules.regiments.unit import Unit
from rules.regiments.views import odds_words
from rules.regiments.views.labels import Ranked, best_first, fit

_BEST, _NO_FIGHT, _FLIGHT, _WORST = 2.0, 0.0, -0.5, -2.0
"""These are on a fight's scale: the chances to win and to rout, less that of being routed."""


def declarations(battle: Battle, units: list[Unit]) -> list[Option]:
    possible = (charge for unit in units for charge in charges.possible(battle, unit))
    return best_first(_declaration(battle, charge) for charge in possible)


def passing(battle: Battle, side: Side) -> Option:
    loss = _certain_loss(AfterCharges(battle, side), side)
    return Option(Action.PASS, PASSING, fit("No more charges", f": {loss}" if loss else ""))


def answers(battle: Battle, unit: Unit, charger: Unit) -> list[Option]:
    found = dict(after_charges.of_answers(battle, unit, unit.side))
    in_order = (answer for answer in (Answer.COUNTER, Answer.HOLD, Answer.FLEE) if answer in found)
    return best_first(_answer(answer, found[answer], unit, charger) for answer in in_order)


def _answer(answer: Answer, after: AfterCharges, unit: Unit, charger: Unit) -> Ranked:
    if after.destroys(unit) or after.defeats(unit.side):
        rank, result = _WORST, _certain_loss(after, unit.side)
    elif answer is Answer.FLEE:
        rank, result = _FLIGHT, f"{odds_words.rally_chance(unit)} to rally"
        if points := odds_words.points_for_fleeing(unit):
            result += f"; {points} until it does"
    elif fight := after.fight(unit, charger):
        rank, result = _rank(fight, unit, charger), _prospects(fight, unit, charger)
    else:
        rank, result = _NO_FIGHT, "no room for a fight"

    if answer is Answer.FLEE:
        return rank, Option(Action.FLEE, Order.to(unit.id, FLEE), fit("Flee", f": {result}"))
    if answer is Answer.COUNTER:
        label = fit("Counter-charge", f": {result}")
        return rank, Option(Action.CHARGE, Order.to(unit.id, Charge(charger.id)), label, charger.id)
    action, title = (Action.PASS, "Be caught") if unit.fleeing else (Action.HOLD, "Hold")
    return rank, Option(action, Order.to(unit.id, HOLD), fit(title, f": {result}"))


def _declaration(battle: Battle, charge: DeclaredCharge) -> Ranked:
    """Rank a charge by its lower chance to win, since its target chooses the fight."""
    unit, target = battle.units[charge.charger], battle.units[charge.target]
    after = dict(
        after_charges.of_answers(after_charges.declared(battle, charge), target, unit.side)
    )
    held = after[Answer.HOLD].fight(unit, target)
    met = after[Answer.COUNTER].fight(unit, target) if Answer.COUNTER in after else None
    flees = Answer.FLEE in after
    if after[Answer.HOLD].destroys(target):
        rank, result = _BEST, "caught unless it flees" if flees else "it is caught"
    elif not held:
        rank, result = _NO_FIGHT, "no room for a fight"
    elif met:
        rank = min(_wins(held, unit), _wins(met, unit))
        result = f"win {percent(_wins(held, unit))}, {percent(_wins(met, unit))} if countered"
    else:
        rank, result = _wins(held, unit), _prospects(held, unit, target)
    result += "; it may flee" if flees and not target.fleeing else ""
    edge = "flank" if charge.edge.is_flank else charge.edge
    label = fit(f"{unit.id} charge {target}", f" ({edge}): {result}")
    return rank, Option(Action.CHARGE, Order.to(unit.id, Charge(target.id)), label, target.id)


def _rank(fight: Fight, unit: Unit, enemy: Unit) -> float:
    return _wins(fight, unit) + _routed(fight, enemy) - _routed(fight, unit)


def _routed(fight: Fight, unit: Unit) -> float:
    return fight.breaks(unit) + fight.wiped_out(unit)


def _wins(fight: Fight, unit: Unit) -> float:
    return fight.margin(unit.side).at_least(1)


def _prospects(fight: Fight, unit: Unit, enemy: Unit) -> str:
    """Word the chance to win, and then the fate of whichever unit is more at risk."""
    wins = f"win {percent(_wins(fight, unit))}"
    if (own := fight.wiped_out(unit)) >= odds_words.LIKELY:
        return f"{wins}, {unit.id} destroyed {percent(own)}"
    is_at_risk = fight.breaks(unit) > _routed(fight, enemy)
    return f"{wins}, {odds_words.fate_in_brief(fight, unit if is_at_risk else enemy)}"


def _certain_loss(after: AfterCharges, side: Side) -> str:
    lost = listing(unit.id for unit in after.losses(side))
    fates = [f"{lost} would be destroyed"] if lost else []
    return listing([*fates, *(["you would lose the battle"] if after.defeats(side) else [])])
