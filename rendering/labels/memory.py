"""Where the labels of a battle's last board stood. One that moves for no reason draws the eye."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import compress
from threading import Lock

import numpy as np
from cachetools import LRUCache

from rendering.canvas.view import View
from rendering.labels.crowding import Label
from rendering.labels.obstacles import Obstacles
from rendering.labels.pins import pairs
from rules.core.table.scene import Piece

_NEAR = 12
"""A label thinks again if anything changes within this many pixels of it or its leader."""
_ROOM = 100
"""A label this near a unit that needs a new one thinks again too, so that both find room."""

_LAST = LRUCache[Hashable, Mapping[Hashable, tuple[Label, float]]](100)
_LOCK = Lock()


class Memory:
    """Links one board's labels to those of the last board of its series that had the same view."""

    def __init__(
        self,
        series: Hashable,
        view: View,
        pieces: Sequence[Piece],
        halves: Sequence[complex],
        obstacles: Obstacles,
    ) -> None:
        self._series, self._view, self._pieces, self._obstacles = series, view, pieces, obstacles
        self._keys = [(p.id, p.block, half) for p, half in zip(pieces, halves, strict=True)]

    def remember(self, labels: Sequence[Label]) -> None:
        noted = zip(labels, self._surroundings(labels), strict=True)
        with _LOCK:
            _LAST[self._series, self._view] = dict(zip(self._keys, noted, strict=True))

    def staying(self) -> dict[int, Label]:
        """Give each label that has no reason to move, by the index of its piece."""
        view, kept = self._view, self._undisturbed()
        blocks = [each.block for index, each in enumerate(self._pieces) if index not in kept]
        middles = np.array([complex(*view.pixel(block.centre)) for block in blocks])
        rooms = np.array([block.radius * view.scale + _ROOM for block in blocks])
        centres = np.array([label.centre for label in kept.values()])[:, np.newaxis]
        return dict(compress(kept.items(), np.all(abs(centres - middles) > rooms, axis=1)))

    def _undisturbed(self) -> dict[int, Label]:
        with _LOCK:
            last = _LAST.get((self._series, self._view), {})
        known = {index: noted for index, key in enumerate(self._keys) if (noted := last.get(key))}
        around = self._surroundings([label for label, _ in known.values()])
        return {
            index: label
            for (index, (label, then)), now in zip(known.items(), around, strict=True)
            if now == then
        }

    def _surroundings(self, labels: Sequence[Label]) -> list[float]:
        """Sum up what lies around each label, in a figure that differs if any of it does."""
        centres, pins, halves = pairs(np.array(labels, np.complex128).reshape(-1, 3).T.copy())
        low, high = np.minimum(centres - halves, pins), np.maximum(centres + halves, pins)
        return list(self._obstacles.mean((low + high) / 2, (high - low) / 2 + _NEAR))
