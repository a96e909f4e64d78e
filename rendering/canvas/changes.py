"""Where one drawing differs from another."""

from collections.abc import Sequence

from rendering.canvas.drawing import Part
from rendering.canvas.pen import Bounds

_BAND = 64
"""A picture is kept in bands of this many rows, each of which is compressed by itself."""


class Changes:
    """The stretch of each band of a picture that holds all that it has of some boxes."""

    def __init__(self, boxes: Sequence[Bounds], width: int, height: int) -> None:
        self._by_top: dict[int, Bounds] = {}
        for top in range(0, height, _BAND):
            bottom = min(top + _BAND, height)
            if here := [box for box in boxes if box[1] < bottom and top < box[3]]:
                left, right = min(box[0] for box in here), max(box[2] for box in here)
                if left < width and right > 0:
                    self._by_top[top] = max(left, 0), top, min(right, width), bottom
        self.areas = [*self._by_top.values()]

    def meet(self, box: Bounds) -> bool:
        left, top, right, bottom = box
        for band in range(top - top % _BAND, bottom, _BAND):
            if (area := self._by_top.get(band)) and left < area[2] and area[0] < right:
                return True
        return False


def differences(old: Sequence[Part], new: Sequence[Part]) -> list[Bounds]:
    """Give the bounds of the parts that have come or gone, or have changed places in the pile."""
    gone, come, highest_kept = dict(enumerate(old)), [], -1
    levels = {part: level for level, part in reversed(gone.items())}
    for part in new:
        if (level := levels.get(part, -1)) > highest_kept:
            del gone[level]
            highest_kept = level
        else:
            come.append(part)
    return [part.bounds for part in (*gone.values(), *come)]
