"""Objectives, the score and the end of the battle (K30, K38)."""

from rules.classic.battle import Battle, Referee, Scenario
from rules.classic.unit import Unit
from rules.core.chance.events import Result
from rules.core.sides import Side
from rules.core.table import objectives
from rules.core.table.geometry import HAIR, Block, Point
from rules.core.table.objectives import Contest
from rules.core.text.words import count, listing, number

OBJECTIVES = (Point(12, 18), Point(24, 18), Point(36, 18))
OBJECTIVE_RADIUS = 3
OBJECTIVE_POINTS = 50


def set_scenario(battle: Battle, scenario: Scenario) -> None:
    battle.scenario = scenario
    battle.fielded = {side: sum(map(_at_full_strength, battle.army(side))) for side in Side}
    if scenario is Scenario.PITCHED:
        battle.table = battle.table.model_copy(update={"objectives": ()})


def _at_full_strength(unit: Unit) -> float:
    return unit.worth + (unit.starting - unit.models) * unit.profile.cost


def short_of(block: Block, marker: Point) -> float:
    """Say how much nearer a block must come to count for a marker. At 0 or less, it counts."""
    return block.distance_to(marker) - OBJECTIVE_RADIUS - HAIR


def contests(battle: Battle) -> list[Contest]:
    def present(side: Side, marker: Point) -> bool:
        steady = (unit for unit in battle.army(side) if unit.deployed and not unit.fleeing)
        return any(short_of(unit.block, marker) <= 0 for unit in steady)

    return objectives.contests(battle.table, OBJECTIVE_RADIUS, present)


def survivors(battle: Battle, side: Side) -> float:
    """Count in half points, as prices do. A standard's price seldom divides among its models."""
    return round(2 * sum(unit.worth for unit in battle.army(side) if not unit.fleeing)) / 2


def score(battle: Battle, side: Side) -> float:
    """Give a side's score as it would be if the battle ended now."""
    return sum(score_parts(battle, side).values()) + battle.agreed_points[side]


def score_parts(battle: Battle, side: Side) -> dict[str, float]:
    if battle.scenario is Scenario.PITCHED:
        beaten = battle.fielded[side.enemy] - survivors(battle, side.enemy)
        return {"enemies slain or routing": max(round(beaten, 2), 0)}
    held = objectives.held(contests(battle))[side]
    return {
        "models that are not routing": survivors(battle, side),
        count(held, "objective"): OBJECTIVE_POINTS * held,
    }


def if_wiped_out(battle: Battle) -> Result | None:
    fielded = {unit.side for unit in battle.units.values()}
    match [side for side in fielded if not battle.army(side)]:
        case [loser]:
            return Result(winner=loser.enemy, reason=f"{loser.label}'s army is wiped out")
        case [_, _]:
            return Result(winner=None, reason="both armies are wiped out")
    return None


def decide_on_points(referee: Referee) -> None:
    battle = referee.battle
    final = {side: score(battle, side) for side in Side}
    for side in Side:
        parts = score_parts(battle, side).items()
        told = listing(f"{number(points, 2)} for {name}" for name, points in parts)
        referee.note(f"{side.label} scores {told}.")
    high, low = (number(each, 2) for each in sorted(final.values(), reverse=True))
    winner = objectives.leader(final)
    reason = f"the score is {high} to {low}" if winner else f"each side scores {high}"
    referee.end(Result(winner=winner, reason=reason))
