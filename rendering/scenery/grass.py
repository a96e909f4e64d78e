"""Open ground: a rolling meadow, or the dust of another world."""

from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter
from shapely import Polygon

from rendering.canvas.colours import GLOW, PARCHMENT, Colour
from rendering.canvas.outlines import parts, rim
from rendering.canvas.pen import SUN, Pen, arc, polar
from rendering.canvas.sprites import Sprite, cached_sprite
from rendering.scenery.themes import THEME_COLOURS
from rules.core.table.terrain import Theme

_PIXELS_PER_CLUMP = 5400
_SLOPE = 18
"""A hill is level this far in from its foot, in pixels of half size."""

Field = NDArray[np.float32]


def open_ground(
    theme: Theme,
    size: tuple[int, int],
    zoom: int,
    random: Random,
    hills: Sequence[Polygon] = (),
    grain: float = 1,
) -> Image.Image:
    """Draw open ground at `zoom` times its size. `grain` scales the tufts and craters on it."""
    # Broad shapes are worked out at half size, which nobody can see and is four times as fast.
    half = size[0] // 2 + 2, size[1] // 2 + 2
    tone = 0.5 + 3.5 * _sunlit(_noise(half, 130, random) + 0.3 * _noise(half, 52, random))
    for spacing, strength in ((190, 0.08), (40, 0.03), (14, 0.02), (7, 0.01)):
        tone += strength * _noise(half, spacing, random)
    x, y = np.linspace(-1, 1, half[0]), np.linspace(-1, 1, half[1])[:, np.newaxis]
    tone -= 0.05 * (x**4 + y**4)
    for hill in hills:
        _raise(tone, hill)

    tones = THEME_COLOURS[theme].open_ground
    levels = Image.fromarray((tone.clip(0, 1) * 255).astype(np.uint8))
    zoomed, box = (size[0] * zoom, size[1] * zoom), (0, 0, size[0] / 2, size[1] / 2)
    land = levels.resize(zoomed, Image.Resampling.BILINEAR, box)
    land.putpalette([part for level in range(256) for part in tones[level * len(tones) // 256]])
    land = land.convert("RGB")
    strew = _strew_craters if theme is Theme.SCIENCE_FICTION else _strew_tufts
    strew(land, size[0] * size[1] // _PIXELS_PER_CLUMP, zoom * grain, random)
    return land


def _noise(size: tuple[int, int], spacing: int, random: Random) -> Field:
    """Make smooth bumps between about −1 and 1."""
    knots = size[0] // spacing + 2, size[1] // spacing + 2
    coarse = Image.frombytes("L", knots, random.randbytes(knots[0] * knots[1])).convert("F")
    smooth = coarse.resize(size, Image.Resampling.BICUBIC).point(lambda level: level / 128 - 1)
    return np.asarray(smooth, np.float32)


def _sunlit(heights: Field) -> Field:
    down, across = np.gradient(heights)
    return np.asarray(-(across * SUN[0] + down * SUN[1]), np.float32)


def _raise(tone: Field, hill: Polygon) -> None:
    """Make a hill paler, and give its slopes light and shade."""
    mask = Image.new("L", tone.shape[::-1])
    for part in parts(hill.buffer(-0.8 * _SLOPE)):
        ImageDraw.Draw(mask).polygon([(x / 2, y / 2) for x, y in rim(part)], 255)
    heights: Field = np.asarray(
        mask.filter(ImageFilter.GaussianBlur(_SLOPE / 3)), np.float32
    ) / np.float32(255)
    tone += 0.15 * heights + 4.2 * _sunlit(heights)


def _strew_tufts(land: Image.Image, clumps: int, zoom: float, random: Random) -> None:
    for _ in range(clumps):
        x, y = random.uniform(0, land.width), random.uniform(0, land.height)
        colour = random.choice([(70, 102, 52), (70, 102, 52), (182, 188, 116)])
        for _ in range(random.randint(1, 5)):
            plant = (
                _flower(zoom) if random.random() < 0.1 else _tuft(colour, random.randrange(4), zoom)
            )
            plant.stamp(land, (random.gauss(x, 15 * zoom), random.gauss(y, 9 * zoom)))


def _strew_craters(land: Image.Image, clumps: int, zoom: float, random: Random) -> None:
    for _ in range(clumps):
        at, luck = (random.uniform(0, land.width), random.uniform(0, land.height)), random.random()
        if luck < 0.3:
            _dimple(int(4 + 22 * random.random() ** 4), zoom).stamp(land, at)
        elif luck < 0.45:
            _crack(random.randrange(12), zoom).stamp(land, at)
        else:
            _grit(random.randrange(8), zoom).stamp(land, at)


@cached_sprite
def _tuft(colour: Colour, variety: int, zoom: float) -> Sprite:
    pen, random = Pen(scale=zoom), Random(variety)
    for lean in (-1, 0, 1):
        tip = lean * random.uniform(3, 5), -random.uniform(4, 7) - (0 if lean else 2)
        pen.line([(lean * 1.5, 0), tip], (*colour, 130), 1.3)
    return pen.sprite()


@cached_sprite
def _flower(zoom: float) -> Sprite:
    pen = Pen(scale=zoom)
    for x, y in ((0, 0), (5, 3), (-2, 5)):
        pen.disc(x, y, 1.3, (*PARCHMENT, 170))
    return pen.sprite()


_DUST = THEME_COLOURS[Theme.SCIENCE_FICTION]


@cached_sprite
def _dimple(radius: int, zoom: float) -> Sprite:
    pen = Pen(scale=radius * zoom)
    pen.disc(-0.06, -0.08, 1.14, (*_DUST.sand, 90))
    pen.disc(0, 0, 1, (*_DUST.shade, 84))
    pen.disc(0.13, 0.17, 0.79, (*_DUST.shade, 26))
    pen.line(arc(0.97, 90, 200), (*_DUST.sand, 150), 0.09)
    return pen.sprite()


@cached_sprite
def _crack(variety: int, zoom: float) -> Sprite:
    random = Random(variety)
    pen = Pen(scale=zoom, turn=30 * variety)
    for step in range(7):
        end = polar(random.uniform(-50, 50), random.uniform(7, 15))
        if step % 3 == 1:
            pen.line([(0, 0), polar(random.choice((-70, 70)), 10)], (*_DUST.shade, 56), 1)
        pen.line([(0, 0), end], (*_DUST.shade, 70), 2.2 - abs(step - 3) / 2.5)
        pen = pen.at(*end)
    return pen.sprite()


@cached_sprite
def _grit(variety: int, zoom: float) -> Sprite:
    pen, random = Pen(scale=zoom), Random(variety)
    for _ in range(4):
        x, y, size = random.gauss(0, 9), random.gauss(0, 7), random.uniform(1.2, 2.4)
        pen.disc(x + 1, y + 1.2, size, (*_DUST.shade, 90))
        pen.disc(x, y, size, (*(_DUST.sand if variety else GLOW), 170))
    return pen.sprite()
