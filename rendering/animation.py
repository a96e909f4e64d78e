"""A battle as an animation. It is a GIF, which every Discord client plays in place."""

from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO
from itertools import groupby
from typing import TypeVar

from PIL import Image

from rendering.worker import draw_board
from rules.core.table.scene import Scene

MOST_FRAMES = 90
_SHRINK = 2
_FRAME_MS, _FIRST_MS, _LAST_MS = 700, 1500, 5000
_SAMPLES = 4

Item = TypeVar("Item")


def draw_animation(scenes: Sequence[Scene], max_bytes: int) -> bytes | None:
    """Draw a GIF, leaving out frames until it fits. Return None if even two frames do not."""
    # Every frame shows the whole table, so that the ground keeps still.
    distinct = [replace(scene, cropped=False) for scene, _ in groupby(scenes)]
    frames = _frames(spaced(distinct, MOST_FRAMES))
    while len(gif := _encode(frames)) > max_bytes:
        if len(frames) <= 2:
            return None
        frames = spaced(frames, max(len(frames) * 2 // 3, 2))
    return gif


def spaced(items: Sequence[Item], most: int) -> list[Item]:
    """Pick at most so many items, evenly spread from the first to the last."""
    if len(items) <= most:
        return list(items)
    return [items[round(step * (len(items) - 1) / (most - 1))] for step in range(most)]


def _frames(scenes: Sequence[Scene]) -> list[Image.Image]:
    """Draw the frames with one palette, so that the ground never flickers and is stored once."""
    samples = [_picture(scene) for scene in spaced(scenes, _SAMPLES)]
    width, height = samples[0].size
    sheet = Image.new("RGB", (width, height * len(samples)))
    for row, sample in enumerate(samples):
        sheet.paste(sample, (0, row * height))
    # One place is left free, for the pixels that have not changed.
    palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)
    return [_picture(s).quantize(palette=palette, dither=Image.Dither.NONE) for s in scenes]


def _picture(scene: Scene) -> Image.Image:
    return Image.open(BytesIO(draw_board(scene))).convert("RGB").reduce(_SHRINK)


def _encode(frames: Sequence[Image.Image]) -> bytes:
    first, *rest = frames
    durations = [_FIRST_MS, *[_FRAME_MS] * (len(rest) - 1), _LAST_MS] if rest else _LAST_MS
    file = BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return file.getvalue()
