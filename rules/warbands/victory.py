"""Objectives, chests, quests and the result (W30 to W33)."""

from collections import Counter

from rules.core.chance.events import Declared, Result
from rules.core.loose import space
from rules.core.sides import Side
from rules.core.table import objectives
from rules.core.table.geometry import Point
from rules.core.table.objectives import Contest
from rules.warbands import ground
from rules.warbands.battle import Battle, Deed, Quest, Referee
from rules.warbands.unit import Unit

OBJECTIVE_RADIUS = 3
FIRST_SCORING_ROUND = 2
CHEST_REACH = 1


def award(referee: Referee, side: Side, what: str, told: str = "") -> None:
    battle = referee.battle
    battle.deeds += (Deed(side, what),)
    score = ", ".join(f"{each.label} {battle.score(each)}" for each in Side)
    text = f"{side.label} gains 1 VP for {told or what} ({score})."
    referee.record(Declared(action="score", text=text))


def complete(referee: Referee, side: Side, quest: Quest) -> None:
    if not referee.battle.has_done(side, quest):
        award(referee, side, quest.value, f"the {quest} quest")


def score_parts(battle: Battle, side: Side) -> dict[str, float]:
    deeds = (deed.what for deed in battle.deeds if deed.side is side)
    return dict(Counter(f"the {what} quest" if what in set(Quest) else what for what in deeds))


def weight_at(unit: Unit, objective: Point) -> int:
    return unit.weight(unit.bases.count_within(OBJECTIVE_RADIUS, objective))


def contests(battle: Battle) -> list[Contest]:
    def weigh(side: Side, objective: Point) -> int:
        return sum(weight_at(unit, objective) for unit in battle.on_table(side))

    return objectives.contests(battle.table, OBJECTIVE_RADIUS, weigh)


def chest_for(battle: Battle, unit: Unit) -> Point | None:
    """Find the chest that a unit would pick up if its turn ended now."""
    near = [chest for chest in battle.chests if unit.bases.count_within(CHEST_REACH, chest)]
    if not near or unit.chest or unit.is_fortification or battle.engaged_with(unit):
        return None
    return min(near, key=unit.bases.distance_to)


def chests_left_for(battle: Battle, unit: Unit) -> list[Point]:
    """List the chests that none of a unit's friends is about to pick up."""
    left = list(battle.chests)
    for friend in battle.on_table(unit.side):
        if friend.id != unit.id and (chest := chest_for(battle, friend)) and chest in left:
            left.remove(chest)
    return left


def raids(battle: Battle, unit: Unit) -> bool:
    inside = space.inside(unit.bases, ground.zone(battle.table, unit.side.enemy))
    return inside and not unit.is_fortification


def end_turn(referee: Referee) -> None:
    battle = referee.battle
    for unit in battle.on_table(battle.to_act):
        if chest := chest_for(battle, unit):
            index = battle.chests.index(chest)  # Two may lie on one spot.
            battle.chests, unit.chest = battle.chests[:index] + battle.chests[index + 1 :], True
            text = f"{unit} picks up the chest at {chest}."
            referee.record(Declared(action="chest", unit=unit.id, text=text))
        if raids(battle, unit):
            complete(referee, unit.side, Quest.RAID)


def end_round(referee: Referee) -> None:
    battle = referee.battle
    if battle.turn < FIRST_SCORING_ROUND:
        return
    standing = contests(battle)
    for contest in standing:
        referee.note(f"{contest}.")
    if side := objectives.leader(objectives.held(standing)):
        award(referee, side, f"holding more objectives in round {battle.turn}")
    elif standing:
        referee.note("Neither side holds more objectives than the other, so nobody scores.")


def end_battle(referee: Referee) -> None:
    battle = referee.battle
    for unit in battle.on_table():
        if unit.chest:
            award(referee, unit.side, f"the chest that {unit.id} carries")
    scores = {side: battle.score(side) for side in Side}
    high, low = sorted(scores.values(), reverse=True)
    winner = objectives.leader(scores)
    referee.end(
        Result(winner=winner, reason=f"{high} VP to {low}" if winner else f"{high} VP each")
    )


def end_if_wiped_out(referee: Referee) -> None:
    army = referee.battle.army
    left = [side for side in Side if not all(unit.is_fortification for unit in army(side))]
    if not left:
        referee.end(Result(winner=None, reason="both armies are wiped out"))
    elif len(left) == 1:
        referee.end(Result(winner=left[0], reason=f"{left[0].enemy.label}'s army is wiped out"))
