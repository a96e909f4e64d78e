"""Deploying ranked blocks along a table's edge: the zone, its posts, and a whole line at once."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from rules.core.chance.events import Declared, Moved
from rules.core.game.answers import Action, Option
from rules.core.orders.order import Order
from rules.core.orders.steps import AUTO_DEPLOY, READY, Deploy
from rules.core.ranked.battle import RankedUnit, put
from rules.core.ranked.surroundings import Surroundings
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.table.geometry import HAIR, Block, Point
from rules.core.table.terrain import Table
from rules.core.text.words import listing, number

_GAPS = (2.0, 1.0, 0.05)
"""A line leaves one of these gaps between its units: the first with which the army fits."""
_ELBOW_ROOM = 1.0
_SEARCH_STEP = 0.5
_DISTINCT = 2.0
_INSET = 0.06
"""Rounding a position to one decimal must not push it out of the zone."""


@dataclass(frozen=True)
class Post:
    """A part of a deployment zone. Left and right are as the army sees them."""

    label: str
    across: float
    """This runs from -1 at the left edge of the table to 1 at the right."""
    leeway: float = 0.25
    """A unit may be shifted this far to either side, and still be said to be there."""
    behind: bool = False

    def places(self, around: Surroundings, zone: Block, block: Block) -> Iterator[Block]:
        """List the clear places here, from the middle outward."""
        slack = (zone.depth - block.depth) / 2 - _INSET
        if slack < 0:
            return
        steps = math.floor(self.leeway * zone.width / 2 / _SEARCH_STEP)
        for step in sorted(range(-steps, steps + 1), key=abs):
            right = self.across * zone.width / 2 + step * _SEARCH_STEP
            x, y = zone.point(right, -slack if self.behind else slack)
            place = block.at(Point(round(x, 1), round(y, 1)), zone.facing)
            if not around.crowds(place, _ELBOW_ROOM):
                yield place


CENTRE = Post("Centre", 0, leeway=0.15)
BESIDE_CENTRE = Post("Left of centre", -0.3), Post("Right of centre", 0.3)
WINGS = Post("Left wing", -0.68), Post("Right wing", 0.68)
RESERVE = Post("Behind the line", 0, leeway=0.6, behind=True)


def forward(side: Side) -> int:
    return 0 if side is Side.RED else 180


def zone(table: Table, side: Side, depth: float) -> Block:
    y = depth / 2 if side is Side.RED else table.depth - depth / 2
    return Block(Point(table.width / 2, y), forward(side), table.width, depth)


def require_place(around: Surroundings, zone: Block, unit: str, block: Block, rule: str) -> None:
    at = f"At {block.centre}, {unit} would"
    if not all(abs(zone.locate(corner)[1]) <= zone.depth / 2 + HAIR for corner in block.corners):
        text = f"{at} cover y = {_span(block)}; it must be wholly within y = {_span(zone)}."
        raise Illegal(text, rule)
    if obstacle := around.obstruction(block):
        raise Illegal(f"{at} be over {obstacle}.", rule)


def lay_out(
    around: Surroundings, blocks: Mapping[str, Block], zone_for: Callable[[str], Block]
) -> dict[str, Block]:
    """Lay out a line from the centre outward, in order. It stops at a block that has no room."""
    for gap in _GAPS:
        line: dict[str, Block] = {}
        for id, block in blocks.items():
            so_far = replace(around, others={**around.others, **line})
            if not (place := next(so_far.places_in(zone_for(id), block, gap), None)):
                break
            line[id] = place
        else:
            break
    return line


def suggest(
    posts: Iterable[Post], places: Callable[[Post], Iterator[Block]]
) -> Iterator[tuple[str, Block]]:
    """List the label and best place of each post that has room, unless it is by an earlier one."""
    found: list[Block] = []
    for post in posts:
        place = next(places(post), None)
        if place and all(place.centre.distance_to(each.centre) >= _DISTINCT for each in found):
            found.append(place)
            yield post.label, place


def army_options(army: Sequence[RankedUnit]) -> list[Option]:
    """Offer to finish at one tap and, while any unit is not placed, to see the line first."""
    if all(unit.deployed for unit in army):
        return [Option(Action.DEPLOY, late_order(army), "Ready")]
    return [
        Option(Action.DEPLOY, late_order(army), "Auto deploy"),
        Option(Action.DEPLOY, Order.to(None, AUTO_DEPLOY), "Lay out a line to adjust"),
    ]


def unit_options(unit: RankedUnit, places: Iterable[tuple[str, Block]]) -> list[Option]:
    """Offer some places. A placed unit is first offered its own, to be nudged from there."""
    steps = {step_to(place): label for label, place in places}
    if unit.deployed:
        here = Deploy(unit.block.centre, unit.block.facing)
        others = (step for step in steps if step.at.distance_to(here.at) >= _DISTINCT)
        steps = {here: "Adjust where it stands"} | {step: steps[step] for step in others}
    return [Option(Action.DEPLOY, Order.to(unit.id, step), label) for step, label in steps.items()]


def step_to(place: Block) -> Deploy:
    """Give the step that deploys a unit in a place."""
    return Deploy(place.centre.rounded(1), round(place.facing))


def deploy(unit: RankedUnit, block: Block, secret: bool = False) -> Moved:
    """Put a unit on the table, and give the event that says so."""
    unit.deployed = True
    text = f"{unit} deploys at {block.centre}, facing {number(block.facing, 0)}°."
    return put(unit, block, "deploy", text).model_copy(update={"secret": secret})


def ready(army: Iterable[RankedUnit], side: Side, rule: str) -> Declared:
    """Give the event that says an army has deployed, or refuse if a unit is not placed."""
    if waiting := [unit.id for unit in army if not unit.deployed]:
        raise Illegal(f"Place {listing(waiting)} first, or use `auto deploy`.", rule)
    return Declared(action="ready", text=f"{side.label} has deployed.")


def late_order(army: Iterable[RankedUnit]) -> Order:
    """Give the order that finishes an army's deployment, and moves no unit that is placed."""
    placed = all(unit.deployed for unit in army)
    return Order.to(None, READY) if placed else Order.to(None, AUTO_DEPLOY, READY)


def _span(block: Block) -> str:
    heights = [corner.y for corner in block.corners]
    return f"{number(min(heights), 2)} to {number(max(heights), 2)}"
