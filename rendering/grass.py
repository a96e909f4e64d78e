"""Open ground: a rolling meadow."""

from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from rendering.colours import PARCHMENT, TURF, Colour, ramp
from rendering.pen import SUN, Pen
from rendering.sprites import Sprite, kept

_LUSH, _DRY = (84, 112, 60), (156, 168, 100)
_TONES = ramp(_LUSH, TURF, 9) + ramp(TURF, _DRY, 9)[1:]
_PIXELS_PER_TUFT = 1800


def meadow(
    size: tuple[int, int], zoomed: tuple[int, int], zoom: float, random: Random
) -> Image.Image:
    """Laid out at one size and drawn at another, so that it is the same meadow at any zoom."""
    # Broad shapes are worked out at half size, which nobody can see and is four times as fast.
    half = size[0] // 2 + 2, size[1] // 2 + 2
    swell = _noise(half, 130, random) + 0.3 * _noise(half, 52, random)
    down, across = np.gradient(swell)
    tone = 0.5 - 7 * (across * SUN[0] + down * SUN[1])
    for grain, strength in ((190, 0.16), (40, 0.06), (14, 0.045), (6, 0.025)):
        tone += strength * _noise(half, grain, random)
    x, y = np.linspace(-1, 1, half[0]), np.linspace(-1, 1, half[1])[:, np.newaxis]
    tone -= 0.1 * (x**4 + y**4)

    levels = Image.fromarray((tone.clip(0, 1) * 255).astype(np.uint8))
    grass = levels.resize(zoomed, Image.Resampling.BILINEAR).point(lambda v: v * len(_TONES) // 256)
    grass.putpalette([level for colour in _TONES for level in colour])
    grass = grass.convert("RGB")
    _scatter_tufts(grass, size, zoom, random)
    return grass


def _noise(size: tuple[int, int], grain: int, random: Random) -> NDArray[np.float32]:
    """Smooth bumps between about −1 and 1, `grain` pixels apart."""
    knots = size[0] // grain + 2, size[1] // grain + 2
    coarse = Image.frombytes("L", knots, random.randbytes(knots[0] * knots[1])).convert("F")
    smooth = coarse.resize(size, Image.Resampling.BICUBIC).point(lambda level: level / 128 - 1)
    return np.asarray(smooth, np.float32)


def _scatter_tufts(grass: Image.Image, size: tuple[int, int], zoom: float, random: Random) -> None:
    for _ in range(size[0] * size[1] // _PIXELS_PER_TUFT // 3):
        x, y = random.uniform(0, size[0]), random.uniform(0, size[1])
        colour = random.choice([(70, 102, 52), (70, 102, 52), (182, 188, 116)])
        for _ in range(random.randint(1, 5)):
            plant = (
                _flower(zoom) if random.random() < 0.1 else _tuft(colour, random.randrange(4), zoom)
            )
            plant.stamp(grass, (zoom * random.gauss(x, 15), zoom * random.gauss(y, 9)))


@kept
def _tuft(colour: Colour, variety: int, zoom: float) -> Sprite:
    pen, random = Pen(scale=zoom), Random(variety)
    for lean in (-1, 0, 1):
        tip = lean * random.uniform(3, 5), -random.uniform(4, 7) - 2 * (lean == 0)
        pen.line([(lean * 1.5, 0), tip], (*colour, 130), 1.3)
    return pen.sprite()


@kept
def _flower(zoom: float) -> Sprite:
    pen = Pen(scale=zoom)
    for x, y in ((0, 0), (5, 3), (-2, 5)):
        pen.disc(x, y, 1.3, (*PARCHMENT, 170))
    return pen.sprite()
