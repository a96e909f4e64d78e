"""Where a label's leader line meets its unit. A point is the complex x + iy."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from rendering.canvas.pen import Pen
from rendering.canvas.sprites import Pixel
from rendering.canvas.view import View
from rendering.units.footprints import (
    KEPT,
    POINTER,
    PlacedBase,
    footprint,
    in_one_block,
    placed_bases,
)
from rules.core.table.scene import Footing, Piece

Points = NDArray[np.complex128]

_INSET = 6


def pairs(points: Points) -> NDArray[np.float64]:
    """View points as pairs of x and y, with no copying."""
    return points[..., np.newaxis].view(np.float64)


def nearest_pins(view: View, pieces: Sequence[Piece], labels: Points) -> Points:
    """Find the nearest pin for each place in each piece's row of places for a label."""
    shown = [_shown(view, piece) for piece in pieces]
    table = np.empty((len(shown), max(map(len, shown)), 3))
    for row, anchors in zip(table, shown, strict=True):
        row[:] = anchors[0]
        row[: len(anchors)] = anchors
    xs, ys, radii = table.transpose(2, 0, 1)
    # The square of the distance, less the part that is the same for every anchor of a label.
    weights = np.stack([-2 * xs, -2 * ys, xs**2 + ys**2], axis=1)
    far = np.stack([labels.real, labels.imag, np.ones(labels.shape)], axis=2) @ weights
    nearest = np.arange(len(pieces))[:, np.newaxis], far.argmin(axis=2)
    chosen = (xs + 1j * ys)[nearest]
    way = labels - chosen
    pins: Points = chosen + way * (radii[nearest] / (abs(way) + 1e-9))
    return pins


@lru_cache(maxsize=KEPT)
def _shown(view: View, piece: Piece) -> NDArray[np.float64]:
    """List the anchors that are in view, or else a point in whatever shows of the unit."""
    anchors = _anchors(view, piece)
    if shown := [(x, y, r) for x, y, r in anchors if view.holds((x, y), r - 0.5)]:
        return np.array(shown)
    if (part := footprint(view, piece) & view.window).is_empty:
        return np.array(anchors)
    middle = part.representative_point()
    return np.array([(middle.x, middle.y, 0)])


def _anchors(view: View, piece: Piece) -> list[tuple[float, float, float]]:
    """List the points that a pin may take, each with how far from it the pin stands."""
    block, centre = piece.block, view.pixel(piece.block.centre)
    if in_one_block(piece):
        # Along the edges, but off the corners and the pointer.
        rx, ry = block.width * view.scale / 2, block.depth * view.scale / 2
        wide = min(rx, max(POINTER + 6, 0.6 * rx))
        edges = [(-wide, -ry), (wide, -ry)]
        for share in (-0.6, -0.3, 0, 0.3, 0.6):
            edges += [(share * rx, ry), (-rx, share * ry), (rx, share * ry)]
        return [(x, y, 0) for x, y in Pen(centre, block.facing).place(edges)]
    bases = placed_bases(piece, view.scale, centre)
    if piece.footing is Footing.LOOSE:
        return [(base.x, base.y, base.rx + 2) for base in bases]
    return [(x, y, 0) for stand in bases for x, y in _inside(stand)]


def _inside(stand: PlacedBase) -> list[Pixel]:
    """List points well inside a stand and off its pointer, since a neighbour may share its edge."""
    x, y = max(stand.rx - _INSET, 0), max(stand.ry - _INSET, 0)
    return Pen(stand.at, stand.turn).place([(0, y), (-x, 0), (x, 0)])
