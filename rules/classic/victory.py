"""Objectives, the score and the end of the battle (K30)."""

from rules.classic.battle import Battle, Referee
from rules.core.chance.events import Result
from rules.core.sides import Side
from rules.core.table import objectives
from rules.core.table.geometry import HAIR, Block, Point
from rules.core.table.objectives import Contest
from rules.core.text.words import count, number

OBJECTIVES = (Point(12, 18), Point(24, 18), Point(36, 18))
OBJECTIVE_RADIUS = 3
OBJECTIVE_POINTS = 50


def short_of(block: Block, marker: Point) -> float:
    """Say how much nearer a block must come to count for a marker. At 0 or less, it counts."""
    return block.distance_to(marker) - OBJECTIVE_RADIUS - HAIR


def contests(battle: Battle) -> list[Contest]:
    def present(side: Side, marker: Point) -> bool:
        steady = (unit for unit in battle.army(side) if unit.deployed and not unit.fleeing)
        return any(short_of(unit.block, marker) <= 0 for unit in steady)

    return objectives.contests(battle.table, OBJECTIVE_RADIUS, present)


def survivors(battle: Battle, side: Side) -> float:
    return round(sum(unit.worth for unit in battle.army(side) if not unit.fleeing), 2)


def score(battle: Battle, side: Side) -> float:
    """Give a side's score as it would be if the battle ended now."""
    held = objectives.held(contests(battle))[side]
    return survivors(battle, side) + OBJECTIVE_POINTS * held + battle.agreed_points[side]


def score_parts(battle: Battle, side: Side) -> dict[str, float]:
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
    final, held = {side: score(battle, side) for side in Side}, objectives.held(contests(battle))
    for side in Side:
        referee.note(
            f"{side.label}: {number(survivors(battle, side), 2)} points of models that are not "
            f"routing, and {count(held[side], 'objective')} at {OBJECTIVE_POINTS} each."
        )
    high, low = (number(each, 2) for each in sorted(final.values(), reverse=True))
    winner = objectives.leader(final)
    reason = f"the score is {high} to {low}" if winner else f"each side scores {high}"
    referee.end(Result(winner=winner, reason=reason))
