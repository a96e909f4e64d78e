"""Chooses a picture's colours. With a palette, there is a third as much to compress."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from PIL import Image, ImageEnhance

from rendering.canvas import colours
from rendering.canvas.colours import INK, SIDE_COLOURS, WHITE, Colour, Wash, lit, ramp

_NEAREST = Image.Resampling.NEAREST
_SAMPLE = 256, 192


def _army_colours() -> list[Colour]:
    """List the colours drawn over the scenery, and the shades that smooth edges pass through."""
    shades = [
        *ramp(INK, WHITE, 10),
        *ramp(colours.FRAME, colours.PARCHMENT, 8),
        *ramp(colours.FRAME, colours.GOLD, 6),
        colours.FADED,
        *(lit(each, light) for each in (colours.HEALTH, colours.WEAKNESS) for light in (-0.45, 0)),
    ]
    for colour in (colours.FRONT, colours.FLAME, colours.MAGIC, colours.DONE, colours.GLOW):
        shades += [lit(colour, light) for light in (-0.55, -0.25, 0, 0.5)]
    for colour in (colours.STEEL, colours.TIMBER, colours.HIDE, colours.SKIN):
        shades += [lit(colour, light) for light in (-0.3, 0, 0.3)]
    for side_colours in SIDE_COLOURS.values():
        shades += ramp(side_colours.plate, side_colours.lettering, 7)
        shades += ramp(side_colours.line, side_colours.rim, 3)
        shades += [
            lit(side_colours.coat, light) for light in (-0.75, -0.55, -0.3, -0.15, 0, 0.15, 0.3)
        ]
        shades += [lit(side_colours.tray, light) for light in (-0.5, -0.25, -0.12, 0)]
        shades += [lit(side_colours.bright, light) for light in (-0.5, -0.25, 0, 0.4)]
    return list(dict.fromkeys(shades))


def _overlay_colours() -> list[Colour]:
    """List the colours of ghosts and of shaded areas."""
    shades = [lit(colour, light) for colour in colours.CHOICES[1:] for light in (-0.45, 0)]
    return [*shades, colours.SUNBEAM, colours.DANGER]


def sample_of(scenery: Image.Image) -> Image.Image:
    sample = scenery.resize(_SAMPLE, _NEAREST)
    # Units will cast shadows on it.
    sample.paste(ImageEnhance.Brightness(sample.resize((256, 6), _NEAREST)).enhance(0.72))
    return sample


def palette_for(sample: Image.Image, washes: Sequence[Wash] = ()) -> Image.Image:
    """Make a palette of the armies' colours, filled up with those that best suit the scenery."""
    overlays = colours.GHOST_WASH in washes
    chosen = _army_colours() + (_overlay_colours() if overlays else [])
    samples = [sample]
    for *colour, opacity in washes:
        # A wash covers less than the ground does. A ghost's may lie on the others.
        for under in samples[:] if (*colour, opacity) == colours.GHOST_WASH else [sample]:
            under = under.resize((under.width, under.height // 4 + 1), _NEAREST)
            paint = Image.new("RGB", under.size, tuple(colour))
            samples.append(Image.blend(under, paint, opacity / 255))
    # Pillow looks colours up by their top six bits, so finer distinctions would waste places.
    cells = np.vstack([np.asarray(each) for each in samples]).reshape(-1, 3) & 0xFC
    found, counts = np.unique(cells @ (1 << 16, 1 << 8, 1), return_counts=True)
    reds, greens, blues = ((found >> shift & 0xFF).astype(np.int32) for shift in (16, 8, 0))

    # Each place goes to the colour that is worst served so far, by how wrong and how common.
    errors, weights = np.full(len(found), 1 << 20, np.int32), counts**0.7
    for place in range(256):
        if place == len(chosen):
            worst = (errors * weights).argmax()
            chosen.append((int(reds[worst]), int(greens[worst]), int(blues[worst])))
        red, green, blue = chosen[place]
        errors = np.minimum(errors, (reds - red) ** 2 + (greens - green) ** 2 + (blues - blue) ** 2)
    palette = Image.new("P", (1, 1))
    palette.putpalette(bytes(chain(*chosen)))
    return palette


def indexed(picture: Image.Image, palette: Image.Image) -> Image.Image:
    return picture.quantize(palette=palette, dither=Image.Dither.NONE)
