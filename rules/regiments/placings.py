"""Sensible places to deploy a unit. They depend on its own army alone."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from rules.core.geometry import Block, Point
from rules.regiments import deployment, ground
from rules.regiments.battle import Battle
from rules.regiments.unit import Unit

FAST = 12
"""A unit with this Move belongs on a wing."""
_ELBOW_ROOM = 1.0
_SEARCH_STEP = 0.5
_DISTINCT = 2.0
_INSET = 0.06
"""Rounding a position to one decimal must not push it out of the zone."""


@dataclass(frozen=True)
class Post:
    """A part of the deployment zone. Left and right are as the army sees them."""

    label: str
    across: float
    """From -1 at the left edge of the table to 1 at the right."""
    leeway: float = 0.25
    """How far to either side a unit may be shifted and still be said to be there."""
    behind: bool = False
    ambush: bool = False


CENTRE = Post("Centre", 0, leeway=0.15)
BESIDE_CENTRE = Post("Left of centre", -0.3), Post("Right of centre", 0.3)
WINGS = Post("Left wing", -0.68), Post("Right wing", 0.68)
RESERVE = Post("Behind the line", 0, leeway=0.6, behind=True)
AMBUSHES = (
    Post("In ambush on the left", -0.6, leeway=0.35, ambush=True),
    Post("In ambush on the right", 0.6, leeway=0.35, ambush=True),
)


def suggest(battle: Battle, unit: Unit) -> Iterator[tuple[str, Block]]:
    """Distinct places with their labels, the best for this kind of unit first."""
    found: list[Block] = []
    for post in _posts(unit):
        place = next(places(battle, unit, post), None)
        if place and all(place.centre.distance_to(each.centre) >= _DISTINCT for each in found):
            found.append(place)
            yield post.label, place


def places(battle: Battle, unit: Unit, post: Post) -> Iterator[Block]:
    """The clear places at a post, from its middle outward."""
    table = battle.table
    strip = deployment.zone(table, unit.side, post.ambush)
    slack = (strip.depth - unit.block.depth) / 2 - _INSET
    if slack < 0:
        return
    friends = [other.block for other in battle.on_table(unit) if other.side is unit.side]
    steps = math.floor(post.leeway * table.width / 2 / _SEARCH_STEP)
    for step in sorted(range(-steps, steps + 1), key=abs):
        right = post.across * table.width / 2 + step * _SEARCH_STEP
        x, y = strip.point(right, -slack if post.behind else slack)
        block = unit.block.at(Point(round(x, 1), round(y, 1)), strip.facing)
        crowded = any(block.within(_ELBOW_ROOM, friend) for friend in friends)
        if not crowded and not ground.obstruction(table, block, ()):
            yield block


def steps_to(place: Block) -> str:
    return f"deploy {place.centre} facing {place.facing:.0f}"


def _posts(unit: Unit) -> tuple[Post, ...]:
    if not unit.move:
        posts = (*BESIDE_CENTRE, *WINGS, RESERVE, CENTRE)
    elif unit.move >= FAST:
        posts = (*WINGS, *BESIDE_CENTRE, CENTRE, RESERVE)
    elif unit.body.profile.weapon:
        posts = (*BESIDE_CENTRE, *WINGS, CENTRE, RESERVE)
    else:
        posts = (CENTRE, *BESIDE_CENTRE, *WINGS, RESERVE)
    return (*AMBUSHES, *posts) if deployment.ambushes(unit) else posts
