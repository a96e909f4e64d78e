"""Where the table, or the part of it that is shown, lies in the picture."""

from typing import NamedTuple

from shapely import Polygon, box

from rendering.canvas.sprites import Pixel
from rules.core.table.geometry import Block, Point, polygon
from rules.core.table.terrain import Measure, Table

WIDTH = 1536
STRIP = 112
"""The strip along the top of a full-width picture is this high."""
MARGIN = 46
"""The rulers around the table are this broad."""


def strip_height(width: int) -> int:
    return round(STRIP * width / WIDTH)


class View(NamedTuple):
    """Maps the table's own unit, whatever that is, to pixels."""

    scale: float
    """One unit of the table's length takes this many pixels."""
    left: int
    top: int
    right: int
    bottom: int
    width: int = WIDTH
    """This is the width of the whole picture."""
    zoom: float = 1
    """The scale is this many times that of the whole board."""
    cut: tuple[int, int] = (0, 0)
    """This many pixels of the table are out of view, to the left and below."""
    measure: Measure = Measure.INCHES

    @classmethod
    def of(cls, table: Table) -> "View":
        """Make the view of the whole board."""
        bare = cls.bare(table)
        left, top = (WIDTH - bare.right) // 2, STRIP + MARGIN
        right, bottom = left + bare.right, top + bare.bottom
        return cls(bare.scale, left, top, right, bottom, measure=table.measure)

    @classmethod
    def bare(cls, table: Table, zoom: float = 1) -> "View":
        """Make a view of the whole table, with no rulers or strip around it."""
        scale = zoom * (WIDTH - 2 * MARGIN) / max(table.width, table.depth)
        width, depth = (max(round(side * scale), 1) for side in (table.width, table.depth))
        return cls(scale, 0, 0, width, depth, width, zoom)

    @property
    def size(self) -> tuple[int, int]:
        """Give the size of the picture, down to the foot of the rulers."""
        return self.width, self.bottom + MARGIN

    @property
    def strip(self) -> int:
        return strip_height(self.width)

    @property
    def table_size(self) -> tuple[int, int]:
        """Give the size of the part of the table that is shown."""
        return self.right - self.left, self.bottom - self.top

    @property
    def window(self) -> Polygon:
        """Give the rectangle inside the rulers."""
        return box(self.left, self.top, self.right, self.bottom)

    def pixel(self, point: Point) -> Pixel:
        x, y = point.x * self.scale - self.cut[0], point.y * self.scale - self.cut[1]
        return self.left + x, self.bottom - y

    def footprint(self, block: Block) -> Polygon:
        return polygon(*map(self.pixel, block.corners))

    def shows(self, block: Block) -> bool:
        """Say whether any of a block is in view."""
        centre = self.pixel(block.centre)
        if not self.holds(centre, -block.radius * self.scale):
            return False
        return self.holds(centre, 1) or (self.footprint(block) & self.window).area > 1

    def holds(self, pixel: Pixel, inset: float = 0) -> bool:
        """Say whether a pixel is inside the rulers, and at least `inset` from them."""
        x, y = pixel
        return min(x - self.left, self.right - x, y - self.top, self.bottom - y) >= inset
