"""What tables and brackets share: a titled sheet that can be read at half its width."""

from io import BytesIO

from PIL import Image

from rendering.canvas.colours import FADED, FRAME, GOLD, INK, PARCHMENT, lit
from rendering.canvas.lettering import Face, fitted, legible

WIDTH = 800
MARGIN = 20
TOP = 104
"""The title ends here, and the rest of the sheet is the caller's."""


def titled_sheet(title: str, subtitle: str, height: int) -> Image.Image:
    """Make a sheet with so much room under its title."""
    canvas = Image.new("RGB", (WIDTH, TOP + height + MARGIN // 2), FRAME)
    canvas.paste(INK, (0, 0, WIDTH, TOP))
    canvas.paste(lit(GOLD, -0.55), (0, TOP - 2, WIDTH, TOP))
    room = WIDTH - 2 * MARGIN
    words = legible(title, Face.TITLE) or "Standings"
    fitted(words, Face.TITLE, 38, PARCHMENT, room, "ls").stamp(canvas, (MARGIN, 48))
    fitted(subtitle, Face.PLAIN, 26, FADED, room, "ls").stamp(canvas, (MARGIN, 86))
    return canvas


def drawable_name(name: str, username: str = "") -> str:
    """A name in a script that the font lacks gives way to a username, or is left to the text."""
    return legible(name, Face.PLAIN) or legible(username, Face.PLAIN) or "(see the text)"


def as_png(canvas: Image.Image) -> bytes:
    file = BytesIO()
    canvas.save(file, "PNG", compress_level=3)
    return file.getvalue()
