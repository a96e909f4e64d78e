"""Where the table lies in the picture."""

from dataclasses import dataclass

from rendering.sprites import Pixel
from rules.core.geometry import Point
from rules.core.terrain import Table

WIDTH = 1536
STRIP = 112
"""The height of the strip along the top."""
MARGIN = 46
"""The breadth of the rulers around the table."""


@dataclass(frozen=True, slots=True)
class View:
    """Maps the table's own unit, whatever that is, to pixels."""

    scale: float
    """Pixels to one unit."""
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def of(cls, table: Table) -> "View":
        scale = (WIDTH - 2 * MARGIN) / max(table.width, table.depth)
        width, depth = (max(round(side * scale), 1) for side in (table.width, table.depth))
        left, top = (WIDTH - width) // 2, STRIP + MARGIN
        return cls(scale, left, top, left + width, top + depth)

    @property
    def size(self) -> tuple[int, int]:
        """Of the whole picture."""
        return WIDTH, self.bottom + MARGIN

    @property
    def table_size(self) -> tuple[int, int]:
        return self.right - self.left, self.bottom - self.top

    def pixel(self, point: Point) -> Pixel:
        return self.left + point.x * self.scale, self.bottom - point.y * self.scale

    def holds(self, pixel: Pixel, inset: float = 0) -> bool:
        """Whether a pixel is on the table, and at least so far from its edge."""
        x, y = pixel
        return min(x - self.left, self.right - x, y - self.top, self.bottom - y) >= inset
