"""Small PNGs, quickly: a palette chosen beforehand leaves a third as much to compress."""

from collections.abc import Sequence
from io import BytesIO
from itertools import chain

import numpy as np
from PIL import Image, ImageEnhance

from rendering import colours
from rendering.colours import INK, LIVERIES, WHITE, Colour, Wash, lit, ramp

MAX_BYTES = 300_000
_QUICK, _THOROUGH = 3, 7
_NEAREST = Image.Resampling.NEAREST


def _army_colours() -> list[Colour]:
    """What is drawn over the scenery, with the shades that its smooth edges pass through."""
    shades = [
        *ramp(INK, WHITE, 10),
        *ramp(colours.FRAME, colours.PARCHMENT, 8),
        *ramp(colours.FRAME, colours.GOLD, 6),
        colours.FADED,
    ]
    for colour in (colours.FRONT, colours.FLAME, colours.MAGIC, colours.DONE, colours.GLOW):
        shades += [lit(colour, light) for light in (-0.55, -0.25, 0, 0.5)]
    for colour in (colours.STEEL, colours.TIMBER, colours.HIDE, colours.SKIN):
        shades += [lit(colour, light) for light in (-0.3, 0, 0.3)]
    for livery in LIVERIES.values():
        shades += ramp(livery.plate, livery.lettering, 7) + ramp(livery.line, livery.rim, 3)
        shades += [lit(livery.coat, light) for light in (-0.75, -0.55, -0.3, -0.15, 0, 0.15, 0.3)]
        shades += [lit(livery.tray, light) for light in (-0.5, -0.25, -0.12, 0)]
        shades += [lit(livery.bright, light) for light in (-0.5, -0.25, 0, 0.4)]
    return list(dict.fromkeys(shades))


def _lens_colours() -> list[Colour]:
    """Those of ghosts and areas."""
    shades = [lit(colour, light) for colour in colours.CHOICES[1:] for light in (-0.45, 0)]
    return [*shades, colours.SUNBEAM, colours.DANGER]


def palette_for(scenery: Image.Image, washes: Sequence[Wash] = ()) -> Image.Image:
    """The armies' colours, and in the places left those that best suit some scenery."""
    armies = _army_colours() + (_lens_colours() if washes else [])
    sample = scenery.resize((256, 192), _NEAREST)
    # Units will cast shadows on it.
    shaded = ImageEnhance.Brightness(sample.resize((256, 6), _NEAREST))
    sample.paste(shaded.enhance(0.72))
    coats = [sample]
    for *colour, opacity in washes:
        # Each wash lies on bare ground and on the washes before it, and covers less than they do.
        for under in [coat.resize((256, coat.height // 3), _NEAREST) for coat in coats]:
            coats.append(
                Image.blend(under, Image.new("RGB", under.size, tuple(colour)), opacity / 255)
            )
    # Pillow looks colours up by their top six bits, so finer distinctions would waste places.
    cells = np.vstack([np.asarray(coat) for coat in coats]).reshape(-1, 3) & 0xFC
    found, counts = np.unique(cells @ (1 << 16, 1 << 8, 1), return_counts=True)
    candidates = (found[:, np.newaxis] >> (16, 8, 0)) & 0xFF

    # Each place goes to the colour that is worst served so far, by how wrong and how common.
    chosen = [*armies]
    errors = ((candidates[:, np.newaxis] - armies) ** 2).sum(axis=2).min(axis=1)
    while len(chosen) < 256:
        red, green, blue = worst = candidates[(errors * counts**0.7).argmax()].tolist()
        chosen.append((red, green, blue))
        errors = np.minimum(errors, ((candidates - worst) ** 2).sum(axis=1))
    palette = Image.new("P", (1, 1))
    palette.putpalette(bytes(chain(*chosen)))
    return palette


def indexed(picture: Image.Image, palette: Image.Image) -> Image.Image:
    return picture.quantize(palette=palette, dither=Image.Dither.NONE)


def encode(picture: Image.Image) -> bytes:
    """A PNG within the limit. Only a table crammed with terrain needs more effort, or shrinking."""
    png = _save(picture, _QUICK)
    if len(png) > MAX_BYTES:
        png = _save(picture, _THOROUGH)
    smaller = picture
    while len(png) > MAX_BYTES:
        size = smaller.width * 7 // 8, smaller.height * 7 // 8
        smaller = indexed(picture.convert("RGB").resize(size, Image.Resampling.BOX), picture)
        png = _save(smaller, _THOROUGH)
    return png


def _save(picture: Image.Image, effort: int) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG", compress_level=effort)
    return file.getvalue()
