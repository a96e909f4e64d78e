"""Text, drawn in fonts that are installed with the package."""

import unicodedata
from enum import Enum
from functools import lru_cache

import font_source_sans_pro
import font_source_serif_pro
from PIL import Image, ImageDraw, ImageFont

from rendering.canvas.colours import INK, Colour
from rendering.canvas.sprites import Sprite, cached_sprite

_LONGEST = 160


class Face(Enum):
    PLAIN = font_source_sans_pro.font_files_ttf["SourceSansProSemibold"]
    BOLD = font_source_sans_pro.font_files_ttf["SourceSansProBold"]
    TITLE = font_source_serif_pro.font_files_ttf["SourceSerifProBold"]


@lru_cache(maxsize=64)
def font(face: Face, size: int) -> ImageFont.FreeTypeFont:
    # The other layout engine needs a system library, so it would differ between machines.
    return ImageFont.truetype(face.value, size, layout_engine=ImageFont.Layout.BASIC)


@cached_sprite
def lettering(
    text: str, face: Face, size: int, colour: Colour, anchor: str = "ms", edge: int = 0
) -> Sprite:
    """Draw a line of text. The anchor is Pillow's, and by default is the middle of the baseline."""
    typeface = font(face, size)
    left, top, right, bottom = map(int, typeface.getbbox(text, anchor=anchor, stroke_width=edge))
    image = Image.new("RGBA", (right - left, bottom - top), (*(INK if edge else colour), 0))
    ImageDraw.Draw(image).text(
        (-left, -top), text, colour, typeface, anchor, stroke_width=edge, stroke_fill=INK
    )
    return Sprite(image.convert("RGBa"), left, top)


@cached_sprite
def fitted(
    text: str, face: Face, size: int, colour: Colour, room: int, anchor: str = "ms"
) -> Sprite:
    """Draw a user's words on one line. If they are too long, shrink them a little and then cut."""
    text = " ".join("".join(c for c in text[:_LONGEST] if _can_set(face, c)).split())
    smallest = int(size * 0.78)
    if (length := font(face, size).getlength(text)) > room:
        size = max(int(size * room / length), smallest)
    # Each letter's width is rounded, so the size that should just fit may still be too big.
    while size > smallest and font(face, size).getlength(text) > room:
        size -= 1
    while len(text) > 1 and font(face, size).getlength(text) > room:
        text = text[:-2].rstrip() + "…"
    return lettering(text, face, size, colour, anchor)


def legible(name: str, face: Face) -> str:
    """Return a name as it can be drawn, without any emoji, or nothing if a letter would be lost."""
    # This form also turns ornamental letters, which many people use in names, into plain ones.
    name = unicodedata.normalize("NFKC", name[:_LONGEST])
    if not all(_can_set(face, each) for each in name if each.isalnum()):
        return ""
    name = "".join(each for each in name if _can_set(face, each)).strip()
    return name if any(map(str.isalnum, name)) else ""


@lru_cache(maxsize=1024)
def _can_set(face: Face, character: str) -> bool:
    """Say whether the font has a character, which would otherwise come out as a crossed box."""
    glyph, box = (bytes(font(face, 16).getmask(c)) for c in (character, "\uffff"))
    return character.isspace() or glyph != box
