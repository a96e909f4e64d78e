"""What one label costs the others that might stand near it. A point is the complex x + iy."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rendering.labels.pins import Points

FORBIDDEN = 1e6

# Each row is two boxes that should not meet: one on a spot's leader and one on a label's. At 0
# along a leader the box is the label itself, and anywhere else it is a point.
_CLASHES = (
    # The cost, how far along the spot's, how far along the label's, and the room between them.
    (FORBIDDEN, 0, 0, 1 + 1j),
    (30, 0, 0, 16 - 10j),  # End to end, one's tokens might be taken for the other's.
    *((60, along, 0, 3 + 3j) for along in (0.35, 0.55, 0.75)),  # Its leader runs under the label.
    *((40, 0, along, 3 + 3j) for along in (0.6, 0.8, 1)),  # It lies over the label's leader.
)
_COSTS, _ALONG_SPOT, _ALONG_LABEL = np.array([row[:3] for row in _CLASHES], np.float32).T
_ROOM = np.array([row[3] for row in _CLASHES])
_BOXES = np.array(
    [(1 - along, along, 0) for along in _ALONG_LABEL.tolist()]
    + [(0, 0, along == 0) for along in _ALONG_LABEL.tolist()],
    np.complex128,
)
"""This matrix turns a label into the place of its box in each clash, and then their sizes."""

Singles = NDArray[np.float32]


class Label(NamedTuple):
    centre: complex
    pin: complex
    half: complex


class Penalties(NamedTuple):
    units: NDArray[np.intp]
    costs: Singles
    """The costs have a row for each of those units, and a column for each spot."""


class Crowding:
    def __init__(self, centres: Points, pins: Points, halves: Points) -> None:
        """Take arrays that have a row for each unit, and a column for each of its spots."""
        centres, pins = centres[:, np.newaxis], pins[:, np.newaxis]
        # The axes of these are the unit, the clash, x or y, and the spot.
        self._places = _planes(centres) + _planes(pins - centres) * _ALONG_SPOT.reshape(-1, 1, 1)
        self._sizes = _planes((halves * (_ALONG_SPOT == 0) + _ROOM)[..., np.newaxis])
        ends = np.concatenate([_planes(centres), _planes(pins)], axis=3)[:, 0]
        room = self._sizes.max(axis=(1, 3))
        self._extents = np.hstack([ends.min(axis=2) - room, ends.max(axis=2) + room]).tolist()

    def penalties(self, label: Label, owner: int | None = None) -> Penalties:
        """Work out what a label costs each unit that is near it, other than its own."""
        low, high = label.centre - label.half, label.centre + label.half
        west, east = min(low.real, label.pin.real), max(high.real, label.pin.real)
        north, south = min(low.imag, label.pin.imag), max(high.imag, label.pin.imag)
        near = [
            unit
            for unit, (left, top, right, bottom) in enumerate(self._extents)
            if left < east and west < right and top < south and north < bottom and unit != owner
        ]
        units = np.array(near, np.intp)
        boxes = (_BOXES @ label).view(np.float64).astype(np.float32)
        places, sizes = boxes.reshape(2, -1, 2, 1)
        offsets = self._places.take(units, axis=0)
        offsets -= places
        meet = np.abs(offsets, out=offsets) < self._sizes.take(units, axis=0) + sizes
        return Penalties(units, _COSTS @ (meet[:, :, 0] & meet[:, :, 1]).astype(np.float32))


def _planes(points: Points) -> Singles:
    """Split points into xs and ys, on a new last axis but one, in quicker single precision."""
    planes = np.empty((*points.shape[:-1], 2, points.shape[-1]), np.float32)
    planes[..., 0, :], planes[..., 1, :] = points.real, points.imag
    return planes
