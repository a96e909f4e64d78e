"""The ground that a unit stands on, in pixels from its centre."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from rendering.canvas.pen import Pen
from rendering.canvas.sprites import Pixel
from rendering.canvas.view import View
from rules.core.table.geometry import Point
from rules.core.table.scene import Emblem, Footing, Piece, Sign

POINTER = 18
"""The facing pointer stands out this many pixels from the front edge."""
KEPT = 640
"""A cache keeps this many pieces, which is all of about twenty battles."""
_HALO = 2.4
_SOLID = 0.9
_SHOWN_ON_MODELS = frozenset({Sign.ENGAGED, Sign.FLEEING, Sign.UNFORMED, Sign.CONFUSED})


class PlacedBase(NamedTuple):
    """A base as it lies in the picture."""

    x: float
    y: float
    turn: float
    rx: float
    ry: float
    emblem: Emblem

    @property
    def at(self) -> Pixel:
        return self.x, self.y

    @property
    def corners(self) -> list[Pixel]:
        """List the corners, clockwise from the front left."""
        rx, ry = self.rx, self.ry
        return Pen(self.at, self.turn).place([(-rx, -ry), (rx, -ry), (rx, ry), (-rx, ry)])


@lru_cache(maxsize=KEPT)
def anonymous(piece: Piece) -> Piece:
    """Strip a piece down to what shows in its sprite, so that like units share one."""
    block = piece.block.at(Point(0, 0), round(piece.block.facing, 1))
    signs = piece.signs & _SHOWN_ON_MODELS
    return replace(piece, id="", block=block, signs=signs, wounds=0, strength=None, lost=0)


def placed_bases(piece: Piece, scale: float, centre: Pixel = (0, 0)) -> list[PlacedBase]:
    facing = piece.block.facing
    places = Pen(centre, facing, scale).place((base.right, -base.ahead) for base in piece.bases)
    half = scale / 2
    return [
        PlacedBase(x, y, facing + b.turn, b.width * half, b.depth * half, b.emblem or piece.emblem)
        for (x, y), b in zip(places, piece.bases, strict=True)
    ]


def leading(piece: Piece, scale: float) -> PlacedBase:
    """Find the base that bears the unit's pointer: the foremost, or of several the midmost."""
    ranks = [base.ahead - 0.6 * abs(base.right) for base in piece.bases]
    return placed_bases(piece, scale)[ranks.index(max(ranks))]


def in_one_block(piece: Piece) -> bool:
    return piece.footing is Footing.RANKED or not piece.bases


def is_solid(piece: Piece) -> bool:
    """Say whether a piece all but fills its block, as a line or a column of stands does."""
    if piece.footing is not Footing.STANDS:
        return in_one_block(piece)
    covered = sum(base.width * base.depth for base in piece.bases)
    return not piece.bases or covered >= _SOLID * piece.block.width * piece.block.depth


def footprint(view: View, piece: Piece) -> BaseGeometry:
    """Outline the ground that a unit covers in the picture."""
    if in_one_block(piece):
        return view.footprint(piece.block)
    centre = view.pixel(piece.block.centre)
    return shapely.transform(ground_under(anonymous(piece), view.scale), lambda at: at + centre)


@lru_cache(maxsize=KEPT)
def hull(piece: Piece, scale: float) -> Polygon:
    """Outline all of a piece's bases together, in pixels from its centre."""
    if in_one_block(piece):
        rx, ry = piece.block.width * scale / 2, piece.block.depth * scale / 2
        corners = [(-rx, -ry), (rx, -ry), (rx, ry), (-rx, ry)]
        return Polygon(Pen(turn=piece.block.facing).place(corners))
    bases = placed_bases(piece, scale)
    if piece.footing is Footing.STANDS:
        return shapely.multipoints([at for b in bases for at in b.corners]).convex_hull.buffer(0)
    return shapely.multipoints([base.at for base in bases]).convex_hull.buffer(
        bases[0].rx + _HALO, 5
    )


def outline(view: View, piece: Piece) -> Polygon:
    """Place a piece's hull in the picture."""
    centre = view.pixel(piece.block.centre)
    return shapely.transform(hull(anonymous(piece), view.scale), lambda at: at + centre)


@lru_cache(maxsize=KEPT)
def silhouette(view: View, piece: Piece) -> list[Pixel]:
    """List the corners of all that a unit takes up, with its pointer and any gaps between bases."""
    block = piece.block
    if not is_solid(piece):
        x, y = view.pixel(block.centre)
        corners = shapely.get_coordinates(hull(anonymous(piece), view.scale)).tolist()
        return [(x + across, y + down) for across, down in corners]
    pointed = in_one_block(piece) and Sign.ENGAGED not in piece.signs
    front_left, *others = block.corners
    tip = block.point(0, block.depth / 2 + (POINTER / view.scale if pointed else 0))
    return [*map(view.pixel, [front_left, tip, *others])]


@lru_cache(maxsize=KEPT)
def ground_under(piece: Piece, scale: float) -> BaseGeometry:
    """Outline stands exactly, or round bases with the ground that ties them into one unit."""
    bases = placed_bases(piece, scale)
    if piece.footing is Footing.STANDS:
        stands = shapely.polygons([base.corners for base in bases])
        whole = LineString(shapely.get_coordinates(stands)).convex_hull
        if whole.area <= 1.001 * shapely.area(stands).sum():
            return whole.simplify(0.1)  # Most units are a line or a column.
        # Growing and shrinking closes the hairline cracks between stands that touch.
        grown = shapely.union_all(shapely.buffer(stands, 0.5, join_style="mitre"))
        return grown.buffer(-0.5, join_style="mitre")
    slimmest = min(base.rx for base in bases)
    parts = [shapely.Point(base.at).buffer(base.rx + _HALO, 6) for base in bases]
    parts += [LineString(link).buffer(0.4 * slimmest, 1) for link in _links(bases)]
    return shapely.union_all(parts).buffer(slimmest, 4).buffer(-slimmest, 4).simplify(0.2)


def _links(bases: Sequence[PlacedBase]) -> list[tuple[Pixel, Pixel]]:
    """Find the shortest set of lines that joins all the bases."""
    joined, *apart = (base.at for base in bases)
    nearest, links = dict.fromkeys(apart, joined), []
    while nearest:
        joined, to = min(nearest.items(), key=lambda link: math.dist(*link))
        links.append((joined, to))
        del nearest[joined]
        for at, other in nearest.items():
            if math.dist(at, joined) < math.dist(at, other):
                nearest[at] = joined
    return links
