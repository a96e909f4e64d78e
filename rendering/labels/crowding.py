"""What one label costs the others that might stand near it. A point is the complex x + iy."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rendering.labels.pins import Points, pairs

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
_ROOM = np.array([[row[3]] for row in _CLASHES])
_BOXES = np.array(
    [(1 - along, along, 0) for along in _ALONG_LABEL.tolist()]
    + [(0, 0, along == 0) for along in _ALONG_LABEL.tolist()],
    np.complex128,
).T
"""This matrix turns a label into the place of its box in each clash, and then their sizes."""

Singles = NDArray[np.float32]


class Label(NamedTuple):
    centre: complex
    pin: complex
    half: complex


class Crowding:
    def __init__(self, centres: Points, pins: Points, halves: Points) -> None:
        """Take arrays that have a row for each unit, and a column for each of its spots."""
        self._shape = centres.shape
        # The axes of these are the clash, x or y, and every spot of every unit.
        along = _ALONG_SPOT[:, np.newaxis]
        self._places = _planes(centres.ravel() + (pins - centres).ravel() * along)
        self._sizes = _planes(halves.T * (along == 0) + _ROOM).repeat(centres.shape[1], axis=2)

    def penalties(self, labels: Sequence[Label]) -> Singles:
        """Work out what some labels cost each spot of each unit."""
        boxes = _planes((np.reshape(labels, (-1, 3)) @ _BOXES)[..., np.newaxis])
        gaps = abs(self._places - boxes[:, : len(_CLASHES)])
        gaps -= self._sizes
        meet = gaps < boxes[:, len(_CLASHES) :]
        clashes = (meet[:, :, 0] & meet[:, :, 1]).view(np.uint8).sum(axis=0, dtype=np.uint8)
        costs: Singles = _COSTS @ clashes
        return costs.reshape(self._shape)


def _planes(points: Points) -> NDArray[np.int16]:
    """Split points into xs and ys, on a new last axis but one, in half pixels for speed."""
    return pairs(2 * points).swapaxes(-1, -2).astype(np.int16, order="C")
