"""A bar chart of the chances of each result."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from itertools import accumulate

from PIL import Image, ImageDraw

from rendering.canvas.colours import FADED, FRAME, GOLD, INK, PARCHMENT, SIDE_COLOURS, lit, mix
from rendering.canvas.lettering import Face, fitted, font, lettering
from rendering.canvas.rulers import round_step
from rules.core.sides import Side

SIZE = WIDTH, HEIGHT = 800, 360
_STRIP = 62
_LEFT, _RIGHT, _TOP, _FLOOR = 84, 776, 100, 314
_TYPE = 24
_MOST_BARS = 50
_NEGLIGIBLE = 0.0005
_UNMARKED = SIDE_COLOURS[Side.BLUE].coat


@dataclass(frozen=True, slots=True)
class Columns:
    """Chances gathered into bars of equal breadth. A gap in the values is a bar of no chance."""

    first: int
    span: int
    """This is the distance from the start of one bar to the start of the next."""
    stride: int
    """This is the distance from one possible value to the next: 10 for d6 × 10."""
    chances: tuple[float, ...]

    @property
    def starts(self) -> range:
        return range(self.first, self.first + self.span * len(self.chances), self.span)


def gather(bars: Sequence[tuple[int, float]], mark: int | None = None) -> Columns:
    """Drop the tails that are too low to see, and bin the rest. No bar straddles the mark."""
    below = list(accumulate(chance for _, chance in bars))
    tail = _NEGLIGIBLE * below[-1]
    shown = bars[bisect_left(below, tail) : bisect_left(below, below[-1] - tail) + 1]
    low, high = shown[0][0], shown[-1][0]
    # Bins that ignored the stride would hold unequal numbers of values, and look ragged.
    stride = math.gcd(*(value - low for value, _ in shown)) or 1
    span = stride * int(round_step(max(((high - low) // stride + 1) / _MOST_BARS, 1)))
    edge = low if mark is None else mark + (low - mark) % stride
    first = low - (low - edge) % span
    chances = [0.0] * ((high - first) // span + 1)
    for value, chance in shown:
        chances[(value - first) // span] += chance
    return Columns(first, span, stride, tuple(chances))


def draw_chart(title: str, bars: Sequence[tuple[int, float]], mark: int | None = None) -> bytes:
    """Draw (value, chance) pairs, in ascending order, as a PNG. Bars from `mark` up stand out."""
    if not bars:
        raise ValueError("a chart needs at least one value")
    columns = gather(bars, mark)
    canvas = Image.new("RGB", SIZE, FRAME)
    ceiling = max(columns.chances) or 1
    _draw_scale(canvas, ceiling)
    _draw_bars(canvas, columns, ceiling, mark)
    _draw_values(canvas, columns)

    canvas.paste(INK, (0, 0, WIDTH, _STRIP))
    canvas.paste(lit(GOLD, -0.55), (0, _STRIP - 2, WIDTH, _STRIP))
    room = _RIGHT - 24
    if mark is not None:
        chance = sum(chance for value, chance in bars if value >= mark)
        summary = fitted(
            f"{_figure(mark)} or more: {_percent(chance)}", Face.BOLD, 28, GOLD, 330, "rs"
        )
        summary.stamp(canvas, (_RIGHT, 41))
        room -= summary.image.width + 24
    fitted(title, Face.TITLE, 32, PARCHMENT, room, "ls").stamp(canvas, (24, 41))

    file = BytesIO()
    canvas.save(file, "PNG", compress_level=3)
    return file.getvalue()


def _draw_scale(canvas: Image.Image, ceiling: float) -> None:
    step = round_step(ceiling / 4.5)
    for count in range(int(ceiling / step + 1e-9) + 1):
        y = round(_FLOOR - (_FLOOR - _TOP) * count * step / ceiling)
        canvas.paste(mix(FRAME, FADED, 0.25 if count else 1), (_LEFT, y, _RIGHT, y + 2))
        percent = lettering(f"{100 * count * step:.3g}%", Face.PLAIN, _TYPE, FADED, "rm")
        percent.stamp(canvas, (_LEFT - 10, y))


def _draw_bars(canvas: Image.Image, columns: Columns, ceiling: float, mark: int | None) -> None:
    draw, pitch = ImageDraw.Draw(canvas), _pitch(columns)
    half = min(pitch * 0.42, 60)
    for place, (start, chance) in enumerate(zip(columns.starts, columns.chances, strict=True)):
        if chance <= 0:
            continue
        marked = mark is None or start >= mark
        colour = GOLD if marked else _UNMARKED
        x, top = _LEFT + pitch * (place + 0.5), round(_FLOOR - (_FLOOR - _TOP) * chance / ceiling)
        top, left = min(top, _FLOOR - 2), round(x - half)
        for y in range(top, _FLOOR):
            light = 0.4 if y < top + 3 else -0.35 * (y - _TOP) / (_FLOOR - _TOP)
            draw.line((left, y, left + round(2 * half) - 1, y), lit(colour, light))
        if pitch >= 56:
            lettering(_percent(chance), Face.PLAIN, _TYPE, PARCHMENT).stamp(canvas, (x, top - 8))


def _draw_values(canvas: Image.Image, columns: Columns) -> None:
    """Write as many numbers along the foot as have room."""
    pitch, starts = _pitch(columns), columns.starts
    widest = max(font(Face.PLAIN, _TYPE).getlength(_figure(v)) for v in (starts[0], starts[-1]))
    bars_apart = max((widest + 16) / pitch, 1)
    if columns.span == columns.stride > 1:
        values = starts[:: math.ceil(bars_apart)]
    else:
        every = int(round_step(bars_apart * columns.span))
        values = range(starts.start + -starts.start % every, starts.stop, every)
    for value in values or starts[:1]:
        x = round(_LEFT + pitch * (value - columns.first + columns.stride / 2) / columns.span)
        canvas.paste(FADED, (x - 1, _FLOOR, x + 1, _FLOOR + 8))
        words = lettering(_figure(value), Face.PLAIN, _TYPE, PARCHMENT)
        words.stamp(canvas, (min(x, WIDTH - 4 - words.image.width / 2), _FLOOR + 31))
    if columns.span > columns.stride:
        note = lettering(f"in steps of {columns.span}", Face.PLAIN, _TYPE, FADED, "rs")
        note.stamp(canvas, (_RIGHT, _TOP - 12))


def _pitch(columns: Columns) -> float:
    return (_RIGHT - _LEFT) / len(columns.chances)


def _figure(value: int) -> str:
    return str(value).replace("-", "−")


def _percent(chance: float) -> str:
    """Write a chance as a percentage, without ever rounding it to 0% or 100%."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"
