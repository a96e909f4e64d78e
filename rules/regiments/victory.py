"""Objectives, the score and the end of the battle (G40, G41)."""

from dataclasses import replace

import shapely

from rules.core.chance.events import Result
from rules.core.sides import Side
from rules.core.table.geometry import HAIR, Point
from rules.core.table.objectives import contests
from rules.core.text.words import count, listing, number
from rules.regiments.battle import Battle, Referee
from rules.regiments.unit import Unit

WINNING_LEAD = 50
OBJECTIVE_RADIUS = 3.76
OBJECTIVE_POINTS = 50
FIRST_SCORING_TURN = 2


def worth(unit: Unit) -> float:
    """Say what a unit's losses have given the enemy."""
    sheet, points = unit.sheet, 0.0
    if sheet.troops and (unit.fleeing or not unit.models):
        points += sheet.troops.cost
    elif sheet.troops and unit.below_half_strength:
        points += sheet.troops.cost / 2
    if sheet.commander and (unit.fleeing or not unit.has_commander):
        points += sheet.commander.cost
    return points


def cost_of_fleeing(unit: Unit) -> float:
    """Say how much more a unit would give the enemy for as long as it fled."""
    return worth(replace(unit, fleeing=True)) - worth(unit)


def score(battle: Battle, side: Side) -> float:
    """Give the score if the battle ended now."""
    losses = sum(worth(unit) for unit in battle.units.values() if unit.side is not side)
    return (
        losses + OBJECTIVE_POINTS * battle.objective_leads.count(side) + battle.agreed_points[side]
    )


def score_parts(battle: Battle, side: Side) -> dict[str, float]:
    enemies = [unit for unit in battle.units.values() if unit.side is not side and worth(unit)]
    beaten = [unit for unit in enemies if unit.destroyed or unit.fleeing]
    mauled = [unit for unit in enemies if unit not in beaten]
    turns = battle.objective_leads.count(side)
    return {
        f"destroying or routing {listing(unit.id for unit in beaten)}": sum(map(worth, beaten)),
        f"losses to {listing(unit.id for unit in mauled)}": sum(map(worth, mauled)),
        f"holding more objectives in {count(turns, 'turn')}": OBJECTIVE_POINTS * turns,
    }


def touches(unit: Unit, marker: Point) -> bool:
    """Say whether a unit takes or contests an objective."""
    near = unit.block.shape.distance(shapely.Point(marker)) <= OBJECTIVE_RADIUS + HAIR
    return near and not (unit.fleeing or unit.flies)


def take_stock(referee: Referee) -> None:
    """Settle the objectives and check for a rout, after anything has moved or died."""
    _claim_objectives(referee)
    check_for_rout(referee)


def _claim_objectives(referee: Referee) -> None:
    battle = referee.battle

    def present(side: Side, marker: Point) -> bool:
        return any(unit.deployed and touches(unit, marker) for unit in battle.army(side))

    holders = list(battle.holders)
    standing = contests(battle.table, OBJECTIVE_RADIUS, present) if battle.objectives else []
    for index, contest in enumerate(standing):
        if contest.holder and contest.holder is not holders[index]:
            holders[index] = contest.holder
            referee.note(f"{contest.holder.label} takes the objective at {contest.at}.")
    battle.holders = tuple(holders)


def score_objectives(referee: Referee) -> None:
    battle = referee.battle
    for side in Side:
        held, against = battle.holders.count(side), battle.holders.count(side.enemy)
        if held > against and battle.turn >= FIRST_SCORING_TURN:
            battle.objective_leads += (side,)
            referee.note(
                f"{side.label} holds more objectives, {held} to {against}, "
                f"and gains {OBJECTIVE_POINTS} points."
            )


def check_for_rout(referee: Referee) -> None:
    battle = referee.battle
    fielded = {unit.side for unit in battle.units.values()}
    routed = [side for side in fielded if all(unit.fleeing for unit in battle.army(side))]
    if len(routed) == 1:
        reason = f"every {routed[0].label} unit is destroyed or fleeing"
        referee.end(Result(winner=routed[0].enemy, reason=reason))
    elif routed:
        referee.end(Result(winner=None, reason="both armies are destroyed or fleeing"))


def decide_on_points(referee: Referee) -> None:
    scores = {side: score(referee.battle, side) for side in Side}
    first, second = sorted(Side, key=lambda side: -scores[side])
    won = scores[first] - scores[second] >= WINNING_LEAD
    reason = f"{number(scores[first])} points to {number(scores[second])}"
    if scores[first] == scores[second]:
        reason = f"{number(scores[first])} points each"
    elif not won:
        reason = f"{first.label} leads by {reason}, and a win takes a lead of {WINNING_LEAD}"
    referee.end(Result(winner=first if won else None, reason=reason))
