"""The numbers on ghosts. Each stands on ground that is its ghost's alone, or is pinned to it."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
import shapely
from PIL import Image
from shapely.geometry.base import BaseGeometry

from rendering.canvas.colours import INK, SHADOW, Colour
from rendering.canvas.lettering import Face, fitted
from rendering.canvas.pen import Pen, polar
from rendering.canvas.sprites import Sprite, cached_sprite
from rendering.canvas.view import WIDTH, View
from rendering.labels.obstacles import NOBODY, Floats, Obstacles
from rendering.labels.pins import Points
from rendering.labels.placement import Spot
from rendering.units.footprints import footprint, in_one_block, placed_bases
from rendering.units.ghosts import NOSE, colours_of
from rules.core.table.geometry import Block
from rules.core.table.scene import Footing, Ghost, Piece

_RADIUS = 29
_REACHES = (34, 52, 78, 120, 180)
_LEANS = (-60, -30, 0, 30, 60)
_PINS = (
    *((right, 1, 45 * right) for right in (-1, 1)),
    *((right, -1, 135 * right) for right in (-1, 1)),
    *((right, 0, 90 * right) for right in (-1, 1)),
    (0, -1, 180),
)
"""A pin may also take these places (in half widths and depths), each with its heading out."""
_ROUNDS = 3

# As for labels, a cost of 1 is as bad as a pixel of leader.
_ON_ANOTHER_GHOST = 200
_ON_ITS_OUTLINE = 70
_ON_A_BASE = 120
_SHARED_PIN = 130
_OFF_THE_POINTER = 30
_CROSSING = 35
_OVER_MODELS = 45
_TANGLED = 300
_FORBIDDEN = 1e9


class Badge(NamedTuple):
    label: str
    colour: Colour
    spot: Spot
    radius: int


class _Options(NamedTuple):
    centres: Floats
    pins: Floats
    costs: Floats


def place_badges(view: View, ghosts: Sequence[Ghost], obstacles: Obstacles) -> list[Badge]:
    coloured = zip(ghosts, colours_of(ghosts), strict=True)
    colours = {g: colour for g, colour in coloured if g.label and view.shows(g.piece.block)}
    numbered = list(colours)
    # A wider picture is shrunk further on a phone.
    radius = _RADIUS + 5 if view.width == WIDTH else _RADIUS
    shapes = [footprint(view, ghost.piece).convex_hull.simplify(3) for ghost in numbered]
    options = [
        _weigh(view, ghost.piece, shapes[:n] + shapes[n + 1 :], radius, obstacles)
        for n, ghost in enumerate(numbered)
    ]
    spots: dict[int, Spot] = {}
    # Those with the worst prospects choose first; later rounds let each think again.
    order = sorted(range(len(options)), key=lambda n: -options[n].costs.min())
    for _ in range(_ROUNDS):
        before = dict(spots)
        for n in order:
            spots.pop(n, None)
            best = _costs_among(options[n], list(spots.values()), radius).argmin()
            (x, y), (px, py) = options[n].centres[best].tolist(), options[n].pins[best].tolist()
            spots[n] = Spot((x, y), (px, py))
        if spots == before:
            break
    return [
        Badge(ghost.label, colours[ghost], spots[n], radius) for n, ghost in enumerate(numbered)
    ]


def draw_badges(canvas: Image.Image, badges: Sequence[Badge]) -> None:
    pen = Pen()
    for badge in badges:
        if badge.spot.pin != badge.spot.centre:
            pen.disc(*badge.spot.pin, 6.5, badge.colour, edge=1.6)
            pen.line(badge.spot, badge.colour, 5.5, edge=1.6)
            pen.disc(*badge.spot.pin, 6.5, badge.colour)
    pen.stamp(canvas, 96)
    for badge in badges:
        _disc(badge.label, badge.colour, badge.radius).stamp(canvas, badge.spot.centre)


@cached_sprite
def _disc(label: str, colour: Colour, radius: int) -> Sprite:
    pen = Pen()
    pen.disc(3, 4, radius, SHADOW)
    pen.disc(0, 0, radius - 2.5, colour, edge=2.5)
    sprite = pen.sprite()
    words = fitted(label, Face.BOLD, round(1.8 * radius), INK, round(1.6 * radius))
    words.stamp(sprite.image, (-sprite.left, -words.top / 2 - sprite.top))
    return sprite


def _candidates(view: View, block: Block) -> tuple[Floats, Floats, Floats]:
    """List a badge's possible centres, pins and basic costs. An inner centre is its own pin."""
    rx, ry = block.width / 2, block.depth / 2
    rows = []
    for right, ahead in product((0, -0.5, 0.5), (0, 0.3, -0.3, 0.6, -0.6)):
        at = view.pixel(block.point(right * rx, ahead * ry))
        rows.append((*at, *at, 25 * (abs(right) + abs(ahead))))
    pins = [(block.point(0, ry + (NOSE + 3) / view.scale), 0, 0)]
    pins += [(block.point(x * rx, y * ry), way, _OFF_THE_POINTER) for x, y, way in _PINS]
    for (pin, way, cost), lean in product(pins, _LEANS):
        (x, y), (dx, dy) = view.pixel(pin), polar(block.facing + way + lean, 1)
        rows += [(x + dx * far, y + dy * far, x, y, cost + far + abs(lean) / 6) for far in _REACHES]
    table = np.array(rows)
    return table[:, :2], table[:, 2:4], table[:, 4]


def _weigh(
    view: View, piece: Piece, others: Sequence[BaseGeometry], radius: int, obstacles: Obstacles
) -> _Options:
    wanted, pins, costs = _candidates(view, piece.block)
    # Many spots share each pin, so what depends on a pin alone is worked out once.
    distinct, which = np.unique(_complex(pins), return_inverse=True)
    own, pinned = footprint(view, piece).simplify(2), shapely.points(distinct.real, distinct.imag)
    if not in_one_block(piece):
        # Its bases do not fill its block, so each spot moves in with its pin.
        nearest = shapely.get_coordinates(shapely.shortest_line(own, pinned))[::2]
        wanted, pins, pinned = (
            nearest[which] + (wanted - pins),
            nearest[which],
            shapely.points(nearest),
        )
    corners = np.array([(view.left, view.top), (view.right, view.bottom)])
    centres = wanted.clip(corners[0] + radius, corners[1] - radius)
    costs = (
        costs + np.hypot(*(centres - wanted).T) + obstacles.mean(centres, np.full(2, radius - 3))
    )
    costs += _TANGLED * (pins != pins.clip(*corners)).any(axis=1)

    loose = (centres != pins).any(axis=1)
    for along in (pins, (pins + centres) / 2):
        costs += _OVER_MODELS * (obstacles.owners(along) != NOBODY)
    costs += _ON_ITS_OUTLINE * shapely.contains_xy(own.boundary.buffer(radius + 2, 2), centres)
    if piece.footing is Footing.LOOSE:
        for base in placed_bases(piece, view.scale, view.pixel(piece.block.centre)):
            costs += _ON_A_BASE * (
                abs(_complex(centres) - complex(*base.at)) < radius + base.rx / 2
            )
    if others:
        outlines = shapely.boundary(np.array(others))[:, np.newaxis]
        shapely.prepare(outlines)
        gaps = shapely.distance(shapely.union_all(others), shapely.points(centres))
        costs += _ON_ANOTHER_GHOST * (1.2 - gaps / radius).clip(0, None)
        doubt = (1 - shapely.distance(outlines, pinned).min(axis=0) / 20).clip(0, None)[which]
        leaders = shapely.linestrings(np.stack([pins, centres], axis=1))
        crossings = shapely.intersects(outlines, leaders).sum(axis=0)
        costs += loose * (_SHARED_PIN * doubt + _CROSSING * crossings)
    return _Options(centres, pins, costs)


def _costs_among(options: _Options, others: Sequence[Spot], radius: int) -> Floats:
    """Work out what each spot costs while the other badges stay where they are."""
    if not others:
        return options.costs
    centres, pins = _complex(options.centres), _complex(options.pins)
    centre, pin = _complex(np.array(others)).T[..., np.newaxis]
    # The nearer, the worse, so that even a hopeless crowd is spread out.
    costs = _FORBIDDEN * (2 * radius + 4 - abs(centres - centre)).clip(0, None)
    costs += _TANGLED * (_distance(centre, pins, centres) < radius + 8)
    costs += _TANGLED * (_distance(centres, pin, centre) < radius + 8)
    costs += _SHARED_PIN * (_distance(pins, pin, centre) < 14)
    total: Floats = options.costs + costs.sum(axis=0)
    return total


def _complex(pairs: Floats) -> Points:
    points: Points = pairs[..., 0] + 1j * pairs[..., 1]
    return points


def _distance(points: Points, starts: Points, ends: Points) -> Floats:
    """Measure the distances from points to stretches of line."""
    along, offset = ends - starts, points - starts
    distance: Floats = abs(offset - along * (offset / (along + 1e-9)).real.clip(0, 1))
    return distance
