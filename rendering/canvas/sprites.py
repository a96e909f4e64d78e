"""Small pictures that are drawn once, cached, and stamped wherever they are needed."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from threading import Lock
from typing import ParamSpec

from cachetools import LRUCache, cached
from cachetools.keys import hashkey
from PIL import Image

Pixel = tuple[float, float]
"""A pixel is a place in a picture, where x runs to the right and y runs down."""

Args = ParamSpec("Args")


@dataclass(frozen=True, slots=True, eq=False)
class Sprite:
    """A picture, and where its top left corner lies from the point that it stands on.

    Unless it is opaque, its mode is "RGBa", with the opacity multiplied in, which Pillow pastes
    three times as fast. It is equal only to itself, since comparing pixels is slow.
    """

    image: Image.Image
    left: int
    top: int

    @property
    def weight(self) -> int:
        """Count the sprite's bytes of memory, with an allowance for its key in a cache."""
        depth = 1 if self.image.mode == "P" else 4
        return depth * self.image.width * self.image.height + 2048

    @property
    def mask(self) -> Image.Image | None:
        return self.image if self.image.mode == "RGBa" else None

    def stamp(self, canvas: Image.Image, at: Pixel = (0, 0)) -> None:
        corner = round(at[0]) + self.left, round(at[1]) + self.top
        canvas.paste(self.image, corner, self.mask)


BLANK = Sprite(Image.new("RGBa", (1, 1)), 0, 0)

Layer = tuple[Sprite, Pixel]
"""A layer is a sprite and the place where it stands."""


def flattened(layers: Sequence[Layer]) -> Sprite:
    """Merge several sprites into one, with the first at the bottom."""
    if not layers:
        return BLANK
    corners = [(round(x) + sprite.left, round(y) + sprite.top) for sprite, (x, y) in layers]
    left, top = min(x for x, _ in corners), min(y for _, y in corners)
    placed = [(s.image, x - left, y - top) for (s, _), (x, y) in zip(layers, corners, strict=True)]
    size = max(x + i.width for i, x, _ in placed), max(y + i.height for i, _, y in placed)
    sheet = Image.new("RGBa", size)
    for image, x, y in placed:
        sheet.paste(image, (x, y), image)
    return Sprite(sheet, left, top)


# The caches count bytes and not sprites, since their sizes vary with the table's scale.
_PARTS = LRUCache[Hashable, Sprite](16 * 2**20, attrgetter("weight"))
_WHOLES = LRUCache[Hashable, Sprite](12 * 2**20, attrgetter("weight"))
_LOCK = Lock()
ON_A_BOARD = 128
"""Those caches are slow to ask, so a quick one of this size may hold what the last board used."""


def cached_sprite(draw: Callable[Args, Sprite]) -> Callable[Args, Sprite]:
    """Decorate a function whose sprite depends on its arguments alone."""
    return cached(_PARTS, partial(hashkey, draw), _LOCK)(draw)


def briefly_cached_sprite(draw: Callable[Args, Sprite]) -> Callable[Args, Sprite]:
    """Cache a sprite that serves one battle for a while, where it cannot push out shared parts."""
    return cached(_WHOLES, partial(hashkey, draw), _LOCK)(draw)
