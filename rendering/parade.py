"""An army on parade: each unit drawn up on the grass, beside its card."""

from collections.abc import Sequence
from itertools import accumulate
from random import Random

from PIL import Image, ImageDraw

from rendering import png
from rendering.colours import FADED, FRAME, GOLD, INK, PARCHMENT, lit
from rendering.grass import meadow
from rendering.lettering import Face, fitted, font, legible, lettering
from rendering.pieces import piece_sprite
from rules.core.armies import ArmyList
from rules.core.armoury import Exhibit, StatLine

WIDTH = 800
"""A phone halves it, so no type is smaller than 22."""
_HEADER, _GAP, _PADDING = 128, 12, 16
_FIELD = 212
_LEFT, _RIGHT = _GAP + _FIELD + 18, WIDTH - _GAP - 18
_NAME, _STATS, _GEAR = 44, 64, 31
_GEAR_SIZE, _MOST_GEAR_LINES = 25, 3
_SHORTEST_CARD = 160
_LARGEST_SCALE = 42
_COLUMNS = 7


def draw_parade(army: ArmyList, exhibits: Sequence[Exhibit]) -> bytes:
    """A name that the font cannot draw gives way to the unit's id."""
    heights = [_card_height(exhibit) for exhibit in exhibits]
    *tops, bottom = accumulate((height + _GAP for height in heights), initial=_HEADER + _GAP)
    canvas = Image.new("RGB", (WIDTH, bottom), INK)
    _draw_header(canvas, army, sum(exhibit.cost for exhibit in exhibits))
    grass = meadow((_FIELD, bottom), (_FIELD, bottom), 1, Random(0))
    for exhibit, top, height in zip(exhibits, tops, heights, strict=True):
        canvas.paste(FRAME, (_GAP, top, WIDTH - _GAP, top + height))
        canvas.paste(grass.crop((0, top, _FIELD, top + height)), (_GAP, top))
        _draw_models(canvas, exhibit, top, height)
        _draw_card(canvas, exhibit, top + _PADDING // 2)
    return png.encode(png.indexed(canvas, png.palette_for(canvas)))


def _draw_header(canvas: Image.Image, army: ArmyList, cost: int) -> None:
    canvas.paste(lit(GOLD, -0.55), (0, _HEADER - 2, WIDTH, _HEADER))
    name, room = legible(army.name, Face.TITLE) or "On parade", WIDTH - 4 * _GAP
    fitted(name, Face.TITLE, 54, PARCHMENT, room).stamp(canvas, (WIDTH / 2, 62))
    facts = legible(army.faction, Face.PLAIN), f"{cost} of {army.points} points"
    fitted(" · ".join(filter(None, facts)), Face.PLAIN, 30, GOLD, room).stamp(
        canvas, (WIDTH / 2, 106)
    )


def _draw_models(canvas: Image.Image, exhibit: Exhibit, top: int, height: int) -> None:
    block = exhibit.piece.block
    scale = min((_FIELD - 36) / block.width, (height - 44) / block.depth, _LARGEST_SCALE)
    piece_sprite(exhibit.piece, scale).stamp(canvas, (_GAP + _FIELD / 2, top + height / 2 + 7))


def _draw_card(canvas: Image.Image, exhibit: Exhibit, y: int) -> None:
    cost = lettering(f"{exhibit.cost} pts", Face.BOLD, 28, GOLD, "rs")
    cost.stamp(canvas, (_RIGHT, y + 33))
    for line in exhibit.lines:
        name = legible(line.name, Face.TITLE) or exhibit.piece.id
        name = f"{line.models} × {name}" if line.models > 1 else name
        room = _RIGHT - _LEFT - cost.image.width - _PADDING
        fitted(name, Face.TITLE, 33, PARCHMENT, room, "ls").stamp(canvas, (_LEFT, y + 33))
        _draw_stats(canvas, line, y + _NAME + 3)
        y += _NAME + _STATS
        for gear in _gear_lines(line):
            words = fitted(gear, Face.PLAIN, _GEAR_SIZE, FADED, _RIGHT - _LEFT, "ls")
            words.stamp(canvas, (_LEFT, y + 24))
            y += _GEAR


def _draw_stats(canvas: Image.Image, line: StatLine, y: int) -> None:
    column = (_RIGHT - _LEFT + 4) / max(len(line.stats), _COLUMNS)
    for place, (heading, value) in enumerate(line.stats):
        left = _LEFT + place * column
        right = left + column - 4
        ImageDraw.Draw(canvas).rounded_rectangle((left, y, right, y + 58), 6, INK)
        middle = (left + right) / 2
        lettering(heading, Face.PLAIN, 22, FADED).stamp(canvas, (middle, y + 22))
        lettering(str(value), Face.BOLD, 31, PARCHMENT).stamp(canvas, (middle, y + 51))


def _card_height(exhibit: Exhibit) -> int:
    lines = (_NAME + _STATS + _GEAR * len(_gear_lines(line)) for line in exhibit.lines)
    return max(sum(lines) + _PADDING + 4, _SHORTEST_CARD)


def _gear_lines(line: StatLine) -> list[str]:
    names = [name for each in line.gear if (name := legible(each, Face.PLAIN))]
    if hidden := len(line.gear) - len(names):
        names.append(f"{hidden} more")
    lines: list[str] = []
    for name in names:
        longer = f"{lines[-1]} · {name}" if lines else ""
        fits = font(Face.PLAIN, _GEAR_SIZE).getlength(longer) <= _RIGHT - _LEFT
        if lines and (fits or len(lines) == _MOST_GEAR_LINES):
            lines[-1] = longer
        else:
            lines.append(name)
    return lines
