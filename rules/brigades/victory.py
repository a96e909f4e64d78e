"""Break point, withdrawal and the score (C48–C50, F38, F39)."""

import math
from collections.abc import Collection

from rules.brigades.battle import Battle, Referee
from rules.brigades.profiles import Kind, Trait
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn, Stat
from rules.core.chance.events import Result
from rules.core.sides import Side
from rules.core.text.words import count, listing, number

FULL_SIZE = 3
"""A unit of this many stands, or more, is half lost when it has one left."""
ROUND_TO = 5


def break_point(battle: Battle, side: Side) -> int:
    units = _counted(battle, side)
    half = math.ceil(len(units) / 2)
    return min(max((unit.stat(Stat.BREAK_POINT, half) for unit in units), default=0), len(units))


def losses(battle: Battle, side: Side) -> float:
    units = _counted(battle, side)
    return sum(unit.destroyed for unit in units) + sum(map(_crippled, units)) / 2


def score(battle: Battle, side: Side) -> int:
    if battle.conceded is side:
        return 0
    enemies = (unit for unit in battle.units.values() if unit.side is side.enemy)
    return sum(map(points_for, enemies)) + battle.agreed_points[side]


def score_parts(battle: Battle, side: Side) -> dict[str, float]:
    if battle.conceded is side:
        return {}
    enemies = [u for u in battle.units.values() if u.side is side.enemy and points_for(u)]
    living = [unit for unit in enemies if not unit.destroyed]
    groups = {
        "destroying {}": [unit for unit in enemies if unit.destroyed],
        "cutting {} down to one stand": [u for u in living if not u.has(BuiltIn.DEATH_WISH)],
        "denying {} the death that they seek": [u for u in living if u.has(BuiltIn.DEATH_WISH)],
    }
    return {
        what.format(listing(unit.id for unit in units)): sum(map(points_for, units))
        for what, units in groups.items()
    }


def points_for(unit: Unit) -> int:
    """Give the points that the enemy scores for a unit, as it now stands."""
    if unit.raised or unit.has(BuiltIn.NO_POINTS):
        return 0
    if unit.has(BuiltIn.DEATH_WISH):
        return 0 if unit.destroyed else unit.sheet.cost
    if unit.destroyed:
        return unit.sheet.cost
    return math.ceil(unit.sheet.cost / 2 / ROUND_TO) * ROUND_TO if _crippled(unit) else 0


def is_wavering(battle: Battle, side: Side) -> bool:
    """Say whether a side is halfway to withdrawing, or more."""
    return not battle.result and 2 * losses(battle, side) >= break_point(battle, side) > 0


def morale(battle: Battle, side: Side) -> str:
    lost, limit = losses(battle, side), break_point(battle, side)
    share = f"{number(lost)} of the {count(limit, 'unit')}"
    half = " (a unit with one stand left is half)" if lost % 1 else ""
    return f"{side.label} has lost {share} that would force it to withdraw{half}."


def take_stock(referee: Referee) -> None:
    battle = referee.battle
    beaten = {side: why for side in Side if (why := _must_withdraw(battle, side))}
    if beaten and not battle.result:
        reason = "; ".join(f"{side.label} withdraws, {why}" for side, why in beaten.items())
        finish(referee, reason, beaten)


def finish(referee: Referee, reason: str, withdrawn: Collection[Side] = ()) -> None:
    red, blue = (score(referee.battle, side) for side in Side)
    leader = None if red == blue else Side.RED if red > blue else Side.BLUE
    winner = None if leader in withdrawn else leader
    reason += f". Red scores {red} and Blue {blue}"
    reason += ", but an army that withdraws cannot win" if leader in withdrawn else ""
    referee.end(Result(winner=winner, reason=reason))


def _must_withdraw(battle: Battle, side: Side) -> str | None:
    """A side with no general is part of an army, in a position file, and fights to the last."""
    generals = [u for u in battle.units.values() if u.kind is Kind.GENERAL and u.side is side]
    if any(general.destroyed or general.absent for general in generals):
        return "having lost its general"
    lost, counted = losses(battle, side), len(_counted(battle, side))
    limit = break_point(battle, side) if generals else counted
    if counted and lost >= limit:
        share = f"{number(lost)} of {counted} units" if counted > 1 else "its only unit"
        return f"having lost {share}{_count_rulings(battle, side)}"
    return None


def _count_rulings(battle: Battle, side: Side) -> str:
    units = _counted(battle, side)
    rulings = ["not counting skirmishers"] if any(unit.sheet.skirmisher for unit in units) else []
    rulings += ["counting spawn"] if any(unit.is_a(Trait.SPAWN) for unit in units) else []
    return f" ({'; '.join(rulings)})" if rulings else ""


def _counted(battle: Battle, side: Side) -> list[Unit]:
    initial = side.label[0]
    own = [unit for id, unit in battle.units.items() if id[0] == initial]
    return [u for u in own if not (u.is_character or u.raised or u.has(BuiltIn.NOT_COUNTED))]


def _crippled(unit: Unit) -> bool:
    return unit.sheet.stands >= FULL_SIZE and len(unit.roles) == 1
