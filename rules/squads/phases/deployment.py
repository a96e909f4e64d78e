"""Placing units, one at a time, wholly within a zone along each long edge (Q16)."""

from collections.abc import Sequence
from dataclasses import replace

from rules.core.chance.events import Moved
from rules.core.loose import placement, space
from rules.core.loose.cluster import Cluster
from rules.core.loose.space import Room
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.table.geometry import Block, Point
from rules.core.table.terrain import Table
from rules.core.text.words import inches, number
from rules.squads import ground
from rules.squads.battle import Battle, Referee
from rules.squads.unit import Unit

ZONE_DEPTH = 6
LEEWAY = 2
"""How far a unit may be shifted from the point given, to make it fit."""
POSTS = {
    "Centre": 0,
    "Left": -12,
    "Right": 12,
    "Left of centre": -6,
    "Right of centre": 6,
    "Far left": -18,
    "Far right": 18,
}
"""Inches to the right of the middle, as the army sees it, in the order that they are filled."""


def zone(table: Table, side: Side) -> Block:
    return space.zone(table, side, ZONE_DEPTH)


def post(table: Table, side: Side, right: float) -> Point:
    return zone(table, side).point(right, ZONE_DEPTH / 2)


def near(table: Table, unit: Unit, point: Point, others: Sequence[Cluster]) -> Cluster | None:
    room = Room(zone(table, unit.side), ground.walls(table), others)
    return placement.deploy(unit.models, unit.profile.radius, point, room)


def lay_out(table: Table, army: Sequence[Unit]) -> dict[str, Cluster] | None:
    """Where each unit that is not yet placed would go by itself. None if they do not all fit."""
    spread_out = _at_posts(table, army, list(POSTS.values()))
    return _at_posts(table, army, [-table.width / 2]) if spread_out is None else spread_out


def _at_posts(table: Table, army: Sequence[Unit], posts: list[float]) -> dict[str, Cluster] | None:
    taken, places = [unit.bases for unit in army if unit.bases], {}
    # Those that hold objectives best get the posts that face them.
    in_order = sorted(army, key=lambda unit: (unit.profile.flies, -unit.models))
    for index, unit in enumerate(in_order):
        if not unit.bases:
            right = posts[index % len(posts)]
            if not (place := near(table, unit, post(table, unit.side, right), taken)):
                return None
            places[unit.id] = place
            taken.append(place)
    return places


def place_at(battle: Battle, unit: Unit, point: Point) -> Cluster:
    """Refuses a place that is taken, out of the zone, or in the way of the rest of the army."""
    if unit.bases:
        raise Illegal(f"{unit} is already on the table.", "Q16")
    table, army = battle.table, battle.army(unit.side)
    place = near(table, unit, point, [each.bases for each in battle.on_table(unit.side)])
    if not place or place.centre.distance_to(point) > LEEWAY:
        low, high = (number(zone(table, unit.side).centre.y + ZONE_DEPTH / 2 * n) for n in (-1, 1))
        text = f"{unit} does not fit within {inches(LEEWAY)} of {point}. It needs clear ground"
        hint = f" The nearest is {place.centre}." if place else ""
        raise Illegal(f"{text} wholly within y = {low} to {high}.{hint}", "Q16")
    if lay_out(table, [replace(u, bases=place) if u is unit else u for u in army]) is None:
        raise Illegal(f"With {unit.id} there, the rest of your army would not fit.", "Q16")
    return place


def deploy(referee: Referee, unit: Unit, place: Cluster, facing: float | None = None) -> None:
    unit.bases = place
    unit.facing = unit.facing if facing is None else facing % 360
    text = f"{unit} deploys at {place.centre}, facing {unit.facing:.0f}°."
    referee.record(
        Moved(unit=unit.id, how="deploy", to=place.centre, facing=unit.facing, text=text)
    )
    referee.battle.placing = referee.battle.placing.placed_by(unit.side)


def deploy_next(referee: Referee, side: Side) -> None:
    battle = referee.battle
    places = lay_out(battle.table, battle.army(side))
    assert places, "every placement leaves room for the rest"
    unit, place = next(iter(places.items()))
    deploy(referee, battle.units[unit], place)
