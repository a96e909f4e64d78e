"""Objectives, victory points and the end of the battle (Q28, Q29)."""

from rules.core.chance.events import Result
from rules.core.sides import Side
from rules.core.table import objectives
from rules.core.table.geometry import Point
from rules.core.table.objectives import Contest
from rules.core.text.words import count
from rules.squads.battle import Battle, Referee
from rules.squads.unit import Unit

OBJECTIVE_RADIUS = 3
FIRST_SCORING_ROUND = 2
POINTS_PER_OBJECTIVE = 1


def weight(unit: Unit, at: Point) -> int:
    """Count the bases that a unit has on an objective."""
    eligible = not (unit.shaken or unit.profile.flies)
    return unit.bases.count_within(OBJECTIVE_RADIUS, at) if eligible else 0


def contests(battle: Battle) -> list[Contest]:
    return objectives.contests(
        battle.table,
        OBJECTIVE_RADIUS,
        lambda side, at: sum(weight(unit, at) for unit in battle.army(side)),
    )


def score(battle: Battle, side: Side) -> int:
    return battle.score[side] + battle.agreed_points[side]


def score_round(referee: Referee) -> None:
    battle = referee.battle
    if battle.turn < FIRST_SCORING_ROUND:
        return
    markers = contests(battle)
    held = objectives.held(markers)
    battle.score = {side: battle.score[side] + held[side] * POINTS_PER_OBJECTIVE for side in Side}
    referee.note(f"Round {battle.turn} ends.")
    for contest in markers:
        referee.note(f"{contest}.")
    referee.note(f"Victory points: Red {score(battle, Side.RED)}, Blue {score(battle, Side.BLUE)}.")


def kills(battle: Battle, side: Side) -> int:
    """Add up the Pts of the enemy units that are wholly destroyed."""
    fallen = (unit for unit in battle.units.values() if unit.destroyed)
    return sum(unit.profile.cost for unit in fallen if unit.side is not side)


def check_for_wipeout(referee: Referee) -> None:
    for side in Side:
        if not referee.battle.army(side) and not referee.battle.result:
            referee.end(Result(winner=side.enemy, reason=f"{side.label} has no units left"))


def final_result(battle: Battle) -> Result:
    final = {side: score(battle, side) for side in Side}
    destroyed = {side: kills(battle, side) for side in Side}
    if winner := objectives.leader(final):
        reason = f"{count(final[winner], 'victory point')} to {final[winner.enemy]}"
        return Result(winner=winner, reason=reason)
    level = f"{count(final[Side.RED], 'victory point')} each"
    if winner := objectives.leader(destroyed):
        reason = f"{level}, and {destroyed[winner]} Pts destroyed to {destroyed[winner.enemy]}"
        return Result(winner=winner, reason=reason)
    return Result(winner=None, reason=f"{level}, and {destroyed[Side.RED]} Pts destroyed each")
