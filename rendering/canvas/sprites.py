"""Small pictures that are drawn once, kept, and stamped wherever they are needed."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import wraps
from threading import Lock
from typing import Any, ParamSpec, Protocol, TypeVar

from PIL import Image

Pixel = tuple[float, float]
"""A place in a picture: x runs to the right and y runs down."""

Args = ParamSpec("Args")


@dataclass(frozen=True, slots=True)
class Sprite:
    """A picture, and where its top left corner lies from the point that it stands on.

    Its mode is "RGBa", with the opacity multiplied in, which Pillow pastes three times as fast.
    """

    image: Image.Image
    left: int
    top: int

    @property
    def weight(self) -> int:
        """Bytes of memory, with an allowance for its key."""
        depth = 1 if self.image.mode == "P" else 4
        return depth * self.image.width * self.image.height + 2048

    def stamp(self, canvas: Image.Image, at: Pixel = (0, 0)) -> None:
        corner = round(at[0]) + self.left, round(at[1]) + self.top
        canvas.paste(self.image, corner, self.image)


Layer = tuple[Sprite, Pixel]
"""A sprite, and where it stands."""


def flattened(layers: Sequence[Layer]) -> Sprite:
    """One sprite from several, the first at the bottom."""
    if not layers:
        return Sprite(Image.new("RGBa", (1, 1)), 0, 0)
    corners = [(round(x) + sprite.left, round(y) + sprite.top) for sprite, (x, y) in layers]
    left, top = min(x for x, _ in corners), min(y for _, y in corners)
    placed = [(s.image, x - left, y - top) for (s, _), (x, y) in zip(layers, corners, strict=True)]
    size = max(x + i.width for i, x, _ in placed), max(y + i.height for i, _, y in placed)
    sheet = Image.new("RGBa", size)
    for image, x, y in placed:
        sheet.paste(image, (x, y), image)
    return Sprite(sheet, left, top)


class _Weighed(Protocol):
    @property
    def weight(self) -> int: ...


Kept = TypeVar("Kept", bound=_Weighed)


class SpriteBox:
    """Keeps the sprites last used. It counts bytes, since sizes vary with the table's scale."""

    def __init__(self, capacity: int, in_turn: bool = False) -> None:
        """With `in_turn`, threads draw one at a time, and none repeats another's work."""
        self._capacity = self._room = capacity
        self._sprites: OrderedDict[Hashable, Any] = OrderedDict()
        self._lock = Lock()
        self._turn: AbstractContextManager[object] = Lock() if in_turn else nullcontext()

    def keep(self, draw: Callable[Args, Kept]) -> Callable[Args, Kept]:
        """Decorates a function whose sprite depends on its arguments alone."""

        @wraps(draw)
        def fetch(*args: Args.args, **kwargs: Args.kwargs) -> Kept:
            key = (draw, args, tuple(kwargs.items()))
            found: Kept | None = self._find(key)
            if found is None:
                with self._turn:
                    found = self._find(key) or self._add(key, draw(*args, **kwargs))
            return found

        return fetch

    def clear(self) -> None:
        with self._lock:
            self._sprites.clear()
            self._room = self._capacity

    def _find(self, key: Hashable) -> Any:
        with self._lock:
            if (found := self._sprites.get(key)) is not None:
                self._sprites.move_to_end(key)
            return found

    def _add(self, key: Hashable, sprite: Kept) -> Kept:
        with self._lock:
            if key not in self._sprites:
                self._sprites[key] = sprite
                self._room -= sprite.weight
            while self._room < 0:
                self._room += self._sprites.popitem(last=False)[1].weight
        return sprite


kept = SpriteBox(48 * 2**20).keep
