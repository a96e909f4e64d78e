"""An army on parade: each unit drawn up on the grass, beside its card."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from random import Random

from PIL import Image, ImageDraw

from rendering.canvas.colours import FADED, FRAME, GOLD, INK, PARCHMENT, lit
from rendering.canvas.lettering import Face, fitted, font, legible, lettering
from rendering.canvas.painter import Painter
from rendering.canvas.palettes import palette_for, sample_of
from rendering.scenery.grass import open_ground
from rendering.units.footprints import anonymous
from rendering.units.pieces import piece_sprite, themed
from rules.core.armies.armoury import ParadeUnit, StatLine
from rules.core.armies.lists import ArmyList
from rules.core.table.scene import Emblem, Footing, Piece
from rules.core.table.terrain import Theme

WIDTH = 800
"""A phone shows the picture at half this width, so no type is smaller than 22."""
_HEADER, _GAP, _PADDING = 128, 12, 16
_FIELD = 212
_LEFT, _RIGHT = _GAP + _FIELD + 18, WIDTH - _GAP - 18
_NAME, _STATS, _GEAR = 44, 64, 31
_GEAR_SIZE, _MOST_GEAR_LINES = 25, 3
_SHORTEST_CARD = 160
_LARGEST_SCALES = {Footing.RANKED: 42, Footing.LOOSE: 72, Footing.STANDS: 26}
_FUTURISTIC = frozenset(
    {Emblem.TROOPERS, Emblem.GUNNERS, Emblem.TANK, Emblem.WALKER, Emblem.SKIMMER, Emblem.AIRCRAFT}
)
_COLUMNS = 6


def draw_parade(army: ArmyList, units: Sequence[ParadeUnit], currency: str = "points") -> bytes:
    """Draw an army as a PNG. Like units share a card, and an undrawable name gives way to an id."""
    cards = _alike(units)
    heights = [_card_height(unit) for unit, _ in cards]
    *tops, bottom = accumulate((height + _GAP for height in heights), initial=_HEADER + _GAP)
    canvas = Image.new("RGB", (WIDTH, bottom), INK)
    _draw_header(canvas, army, sum(unit.cost for unit in units), currency)
    theme, lines = _theme_of(units), [line for each in units for line in each.lines]
    needs, money = _needs(lines), "pts" if currency == "points" else currency
    grass = open_ground(theme, (_FIELD, bottom), 1, Random(0))
    for (unit, count), top, height in zip(cards, tops, heights, strict=True):
        canvas.paste(FRAME, (_GAP, top, WIDTH - _GAP, top + height))
        canvas.paste(grass.crop((0, top, _FIELD, top + height)), (_GAP, top))
        _draw_models(canvas, themed(unit.piece, theme), top, height)
        price = f"{unit.cost} {money}"
        if count > 1:
            price += " each"
            times = lettering(f"×{count}", Face.BOLD, 44, GOLD, "rs", 3)
            times.stamp(canvas, (_GAP + _FIELD - 8, top + height - 10))
        _draw_card(canvas, unit, price, needs, top + _PADDING // 2)
    return Painter(canvas).paint((), palette_for(sample_of(canvas)))


def _alike(units: Sequence[ParadeUnit]) -> list[tuple[ParadeUnit, int]]:
    """List the first of each kind of unit, and how many of that kind there are."""
    kinds = defaultdict[ParadeUnit, list[ParadeUnit]](list)
    for unit in units:
        kinds[replace(unit, piece=anonymous(unit.piece))].append(unit)
    return [(alike[0], len(alike)) for alike in kinds.values()]


def _theme_of(units: Sequence[ParadeUnit]) -> Theme:
    """Choose the ground that suits most of the troops, since the army is on no table."""
    futuristic = sum(unit.piece.emblem in _FUTURISTIC for unit in units)
    return Theme.SCIENCE_FICTION if 2 * futuristic > len(units) else Theme.FANTASY


def _draw_header(canvas: Image.Image, army: ArmyList, cost: int, currency: str) -> None:
    canvas.paste(lit(GOLD, -0.55), (0, _HEADER - 2, WIDTH, _HEADER))
    name, room = legible(army.name, Face.TITLE) or "On parade", WIDTH - 4 * _GAP
    fitted(name, Face.TITLE, 54, PARCHMENT, room).stamp(canvas, (WIDTH / 2, 62))
    facts = legible(army.faction, Face.PLAIN), f"{cost} of {army.points} {currency}"
    fitted(" · ".join(filter(None, facts)), Face.PLAIN, 30, GOLD, room).stamp(
        canvas, (WIDTH / 2, 106)
    )


def _draw_models(canvas: Image.Image, piece: Piece, top: int, height: int) -> None:
    block, largest = piece.block, _LARGEST_SCALES[piece.footing]
    scale = min((_FIELD - 36) / block.width, (height - 44) / block.depth, largest)
    room = 7 if piece.faces else 0
    piece_sprite(piece, scale).stamp(canvas, (_GAP + _FIELD / 2, top + height / 2 + room))


def _draw_card(
    canvas: Image.Image, unit: ParadeUnit, price: str, needs: Mapping[str, float], y: int
) -> None:
    cost = lettering(price, Face.BOLD, 28, GOLD, "rs")
    cost.stamp(canvas, (_RIGHT, y + 33))
    for line in unit.lines:
        name = legible(line.name, Face.TITLE) or unit.piece.id
        name = f"{line.models} × {name}" if line.models > 1 else name
        room = _RIGHT - _LEFT - cost.image.width - _PADDING
        fitted(name, Face.TITLE, 33, PARCHMENT, room, "ls").stamp(canvas, (_LEFT, y + 33))
        _draw_stats(canvas, line, needs, y + _NAME + 3)
        y += _NAME + _STATS
        for gear in _gear_lines(line):
            words = fitted(gear, Face.PLAIN, _GEAR_SIZE, FADED, _RIGHT - _LEFT, "ls")
            words.stamp(canvas, (_LEFT, y + 24))
            y += _GEAR


def _needs(lines: Sequence[StatLine]) -> dict[str, float]:
    """Measure the widest value under each heading, so that every card has the same columns."""
    needs: dict[str, float] = {}
    for heading, value in (stat for line in lines for stat in line.stats):
        widths = font(Face.PLAIN, 22).getlength(heading), font(Face.BOLD, 31).getlength(str(value))
        needs[heading] = max(needs.get(heading, 0), max(widths) + 14)
    return needs


def _draw_stats(canvas: Image.Image, line: StatLine, needs: Mapping[str, float], y: int) -> None:
    """Draw a box for each stat, wider for a long one such as 14/4. Shrink them all if need be."""
    room, least = _RIGHT - _LEFT + 4, [needs[heading] for heading, _ in line.stats]
    squeeze = min(room / (sum(least) or 1), 1)
    left: float = _LEFT
    for (heading, value), width in zip(line.stats, _shares(least, room), strict=True):
        right = left + width * squeeze - 4
        ImageDraw.Draw(canvas).rounded_rectangle((left, y, max(right, left), y + 58), 6, INK)
        middle, small, large = (left + right) / 2, int(22 * squeeze), int(31 * squeeze)
        lettering(heading, Face.PLAIN, max(small, 8), FADED).stamp(canvas, (middle, y + 22))
        lettering(str(value), Face.BOLD, max(large, 8), PARCHMENT).stamp(canvas, (middle, y + 51))
        left = right + 4


def _shares(needs: Sequence[float], room: float) -> list[float]:
    """Share out the room as evenly as the needs allow."""
    even = room / max(len(needs), _COLUMNS)
    while even > 0 and sum(max(need, even) for need in needs) > room + 0.5:
        even -= 1
    return [max(need, even) for need in needs]


def _card_height(unit: ParadeUnit) -> int:
    lines = (_NAME + _STATS + _GEAR * len(_gear_lines(line)) for line in unit.lines)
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
