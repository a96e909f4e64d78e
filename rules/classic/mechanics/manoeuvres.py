"""The shape and the cost of each manoeuvre (K31 to K33). `march` sees whether there is room."""

import math

from rules.classic.mechanics import leadership
from rules.classic.mechanics.formation import Rows
from rules.classic.unit import Unit
from rules.classic.vocabulary import When
from rules.core.chance.checks import Nerve
from rules.core.ranked import ranks
from rules.core.refusals import Illegal
from rules.core.table.geometry import Block, Point, turn_between
from rules.core.text.words import count

MOST_MANOEUVRES = 3
FREE_FILES = 4
"""A unit may add or drop this many files for nothing."""
HALF_MOVE = 0.5
"""No pivot or new frontage costs more than this share of the Move, as an obstacle does."""
BACKWARDS = 2
"""An inch backwards costs this many."""
RIGHT_ANGLE, ABOUT = 90, 180


def drill(unit: Unit) -> Nerve:
    """Give the test for any manoeuvre but the free one. A musician helps with it (K53)."""
    return leadership.nerve_of(unit, When.DRILL)


def arc(block: Block, degrees: float) -> float:
    """Measure how far the outer front corner goes in a wheel."""
    return block.width * math.radians(abs(degrees))


def widest_wheel(block: Block, distance: float) -> int:
    return min(math.floor(math.degrees(distance / block.width)), ABOUT)


def wheeled(block: Block, degrees: float, backwards: bool = False) -> Block:
    """Swing a block about one front corner. A positive wheel is to the right."""
    right = math.copysign(block.width / 2, -degrees if backwards else degrees)
    still = Block(block.point(right, block.depth / 2), block.facing + degrees, 0, 0)
    return block.at(still.point(-right, -block.depth / 2).rounded(6), still.facing)


def wheel_to(block: Block, goal: Point) -> float | None:
    """Find the wheel that brings a point dead ahead. There is none for a point that is too near."""
    right, ahead = block.locate(goal)
    outward, ahead = block.width / 2 - abs(right), ahead - block.depth / 2
    if (distance := math.hypot(outward, ahead)) <= block.width / 2:
        return None
    angle = math.atan2(ahead, outward) - math.acos(block.width / 2 / distance)
    return math.copysign(math.degrees(angle) % 360, right) if right else 0 if ahead > 0 else None


def pivot_cost(block: Block, degrees: float, move: float) -> float:
    """Price a pivot on the centre. Each end goes half as far as in a wheel, at half the pace."""
    degrees = abs(turn_between(0, degrees))
    is_a_turn = degrees == RIGHT_ANGLE and block.width == block.depth
    return 0 if is_a_turn or round(degrees) == ABOUT else min(arc(block, degrees), move * HALF_MOVE)


def reformed(unit: Unit, width: int) -> Rows:
    if not 1 <= width <= unit.models:
        raise Illegal(
            f"{unit.id} has {count(unit.models, 'model')}; it cannot be {width} wide.", "K12"
        )
    return tuple(ranks.rows(unit.models, width))


def turned(unit: Unit, block: Block, rows: Rows, degrees: float) -> tuple[Block, Rows]:
    """Turn every model where it stands. After a quarter turn, the unit's depth is its front."""
    if abs(degrees) == RIGHT_ANGLE:
        files = min(round(block.depth / unit.profile.base[0]), sum(rows))
        rows = tuple(ranks.rows(sum(rows), files))
    size = ranks.footprint(rows, unit.profile.base)
    return Block(block.centre, block.facing, *size).pivoted(degrees), rows
