"""What a charge, an answer or a pass would lead to. None of them rolls any dice.

Each function takes the referee that has just carried out the order on a copy of the battle.
"""

from collections.abc import Iterator
from itertools import chain

from rules.core.game.answers import DryRun
from rules.core.sides import Side
from rules.core.text.words import listing, percent
from rules.regiments.battle import Battle, Referee
from rules.regiments.mechanics import charges
from rules.regiments.mechanics.after_charges import AfterCharges
from rules.regiments.unit import Unit
from rules.regiments.views import odds_words


def of_charge(before: Battle, referee: Referee, unit: Unit) -> DryRun[Battle]:
    battle, after = referee.battle, AfterCharges(referee.battle, unit.side)
    charge = battle.charges[-1]
    target = battle.units[charge.target]
    spoiled = _charges_spoiled(before, battle, unit)
    weak = [f"{unit.id} is below half strength"] if unit.below_half_strength else []
    return DryRun(
        battle,
        unit.id,
        chain(_reported(referee), odds_words.charge_lines(battle, unit, target), spoiled),
        chain(_certain_losses(after, battle.army(unit.side)), _likely_loss(after, unit, target)),
        also_shows=(target.id,),
        premises=[f"{unit.id} hits {target.id} in the {charge.edge}", *weak],
    )


def of_pass(referee: Referee, side: Side) -> DryRun[Battle]:
    battle, army = referee.battle, referee.battle.army(side)
    after = AfterCharges(battle, side)
    battle.arrows = after.flights
    possible = (charge for unit in army for charge in charges.possible(battle, unit))
    return DryRun(
        battle,
        None,
        _reported(referee),
        chain(_certain_losses(after, army), _charges_given_up(battle, side)),
        premises=(f"{charge.charger} could charge {charge.target}" for charge in possible),
    )


def of_answer(referee: Referee, unit: Unit, charger: Unit, passed: bool) -> DryRun[Battle]:
    battle, after, side = referee.battle, AfterCharges(referee.battle, unit.side), unit.side
    battle.arrows = after.flights
    outcome = () if after.destroys(unit) else odds_words.outcome_lines(after, charger, unit, side)
    cautions = chain(
        _certain_losses(after, battle.army(side)),
        _likely_loss(after, unit, charger),
        _charges_given_up(battle, side) if passed else (),
    )
    return DryRun(
        battle,
        unit.id,
        chain(_reported(referee), outcome),
        cautions,
        also_shows=(charger.id,),
        premises=_certain_losses(after, [unit]),
    )


def _reported(referee: Referee) -> list[str]:
    return [event.text for event in referee.events]


def _certain_losses(after: AfterCharges, units: list[Unit]) -> Iterator[str]:
    """Say which of one side's units the charges would destroy, and if that loses the battle."""
    for unit in filter(after.destroys, units):
        how = "flee off the table" if after.ran(unit) else "be caught"
        yield f"{unit.id} would {how}, and be destroyed"
    if units and after.defeats(side := units[0].side):
        yield f"{side.label} would have no unit left that is not fleeing, and would lose the battle"


def _likely_loss(after: AfterCharges, unit: Unit, enemy: Unit) -> Iterator[str]:
    fight = after.fight(unit, enemy)
    if fight and (chance := fight.wiped_out(unit)) >= odds_words.LIKELY:
        yield f"{unit.id} would be destroyed {percent(chance)} of the time"


def _charges_spoiled(before: Battle, after: Battle, charger: Unit) -> Iterator[str]:
    """Say which of its friends' charges a charge would get in the way of."""
    for friend in before.army(charger.side):
        if friend.id != charger.id and (had := _targets(before, friend)):
            has = _targets(after, after.units[friend.id])
            if lost := [target for target in had if target not in has]:
                yield f"{friend.id} could then no longer charge {listing(lost, 'or')}."


def _targets(battle: Battle, unit: Unit) -> list[str]:
    return [charge.target for charge in charges.possible(battle, unit)]


def _charges_given_up(battle: Battle, side: Side) -> Iterator[str]:
    for unit in battle.army(side):
        if targets := _targets(battle, unit):
            yield f"{unit.id} gives up its charge on {listing(targets, 'or')}"
