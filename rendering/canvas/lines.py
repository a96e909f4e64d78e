"""Long lines, drawn straight onto a picture. A pen would take fifty times as long over them."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from rendering.canvas.colours import Colour
from rendering.canvas.sprites import Pixel

_HAZE = 90
"""A faint line of this opacity goes under the edge, to soften its steps."""


def draw_line(
    canvas: Image.Image,
    points: Sequence[Pixel],
    colour: Colour,
    width: int,
    edge: Colour,
    edge_width: int = 1,
) -> None:
    """Draw a line with an edge of another colour."""
    draw = ImageDraw.Draw(canvas, "RGBA")
    draw.line(points, (*edge, _HAZE), width + 2 * edge_width + 2)
    for paint, breadth in ((edge, width + 2 * edge_width), (colour, width)):
        draw.line(points, paint, breadth, joint="curve")
