"""Where the labels of a battle's last board stood. One that moves for no reason draws the eye."""

from collections.abc import Hashable, Mapping, Sequence
from threading import Lock

import numpy as np
from cachetools import LRUCache

from rendering.labels.crowding import Label
from rendering.labels.obstacles import Obstacles
from rendering.labels.pins import pairs

_NEAR = 12
"""A label thinks again if anything changes within this many pixels of it or its leader."""

_LAST = LRUCache[Hashable, Mapping[Hashable, tuple[Label, float]]](100)
_LOCK = Lock()


def remember(
    series: Hashable, keys: Sequence[Hashable], labels: Sequence[Label], obstacles: Obstacles
) -> None:
    """Note each label under a key that holds all that its own unit gives to its place."""
    noted = zip(labels, _surroundings(labels, obstacles), strict=True)
    with _LOCK:
        _LAST[series] = dict(zip(keys, noted, strict=True))


def undisturbed(
    series: Hashable, keys: Sequence[Hashable], obstacles: Obstacles
) -> dict[int, Label]:
    """Give each label that has no reason to move, by the index of its key."""
    with _LOCK:
        last = _LAST.get(series, {})
    known = {index: noted for index, key in enumerate(keys) if (noted := last.get(key))}
    around = _surroundings([label for label, _ in known.values()], obstacles)
    return {
        index: label
        for (index, (label, then)), now in zip(known.items(), around, strict=True)
        if now == then
    }


def _surroundings(labels: Sequence[Label], obstacles: Obstacles) -> list[float]:
    """Sum up what lies around each label, in a figure that differs if any of it does."""
    centres, pins, halves = pairs(np.array(labels, np.complex128).reshape(-1, 3).T.copy())
    low, high = np.minimum(centres - halves, pins), np.maximum(centres + halves, pins)
    figures: list[float] = obstacles.mean((low + high) / 2, (high - low) / 2 + _NEAR).tolist()
    return figures
