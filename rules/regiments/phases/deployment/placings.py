"""Sensible places to deploy a unit. They depend on its own army alone."""

from collections.abc import Iterator

from rules.core.ranked import battle_line
from rules.core.ranked.battle_line import BESIDE_CENTRE, CENTRE, RESERVE, WINGS, Post
from rules.core.table.geometry import Block
from rules.regiments.battle import Battle
from rules.regiments.phases.deployment import zones
from rules.regiments.unit import Unit

FAST = 12
"""A unit with this Move belongs on a wing."""
AMBUSHES = (
    Post("In ambush on the left", -0.6, leeway=0.35),
    Post("In ambush on the right", 0.6, leeway=0.35),
)


def suggest(battle: Battle, unit: Unit) -> Iterator[tuple[str, Block]]:
    """List distinct places with their labels, the best for this kind of unit first."""
    return battle_line.suggest(_posts(unit), lambda post: places(battle, unit, post))


def places(battle: Battle, unit: Unit, post: Post, ambush: bool = False) -> Iterator[Block]:
    """List the clear places at a post, from its middle outward."""
    strip = zones.zone(battle.table, unit.side, ambush or post in AMBUSHES)
    return post.places(zones.among_friends(battle, unit), strip, unit.block)


def _posts(unit: Unit) -> tuple[Post, ...]:
    if not unit.move:
        posts = (*BESIDE_CENTRE, *WINGS, RESERVE, CENTRE)
    elif unit.move >= FAST:
        posts = (*WINGS, *BESIDE_CENTRE, CENTRE, RESERVE)
    elif unit.body.profile.weapon:
        posts = (*BESIDE_CENTRE, *WINGS, CENTRE, RESERVE)
    else:
        posts = (CENTRE, *BESIDE_CENTRE, *WINGS, RESERVE)
    return (*AMBUSHES, *posts) if zones.ambushes(unit) else posts
