"""Finds each label a place: by its unit, over nothing that matters, and never on another label.

Every label weighs rings of spots around its unit. A cost of 1 is as bad as a pixel of distance.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from rendering.labels import label_sprite
from rendering.pieces import POINTER
from rendering.sprites import Pixel
from rendering.view import STRIP, View
from rules.core.geometry import Block
from rules.core.scene import Piece

Floats = NDArray[np.float64]

_CELL = 6
_TURNS = np.radians(np.arange(0, 360, 15))
_GAPS = np.array([-2, 8, POINTER + 4, 42, 64, 106]).reshape(-1, 1, 1)
_ALONG_LEADER = np.array([0.25, 0.45, 0.65]).reshape(-1, 1, 1)
_ROUNDS = 3

# What it costs to lie wholly over each thing.
_BESIDE_A_UNIT, _RULERS, _ARROWS, _MODELS, _MARKS, _FRONTS = 50, 90, 160, 500, 700, 1000
_CROSSING = 60
_OFF_THE_REAR = 9
_FORBIDDEN = 1e9


class Spot(NamedTuple):
    centre: Pixel
    pin: Pixel
    """Where the leader line meets the unit."""


class Clutter:
    """A coarse map of what labels should keep off."""

    def __init__(
        self, view: View, pieces: Sequence[Piece], paths: Sequence[Sequence[Pixel]]
    ) -> None:
        self._view = view
        self._map = Image.new("I", [side // _CELL + 1 for side in view.size], _RULERS)
        self._draw = ImageDraw.Draw(self._map)
        self._draw.rectangle(_cells([(view.left, view.top), (view.right, view.bottom)]), 0)
        blocks, pixel = [piece.block for piece in pieces], 1 / view.scale
        for b in blocks:
            surroundings = Block(b.centre, b.facing, b.width + 28 * pixel, b.depth + 28 * pixel)
            self._add_block(surroundings, _BESIDE_A_UNIT)
        for path in paths:
            self._draw.line(_cells(path), _ARROWS, width=4)
        for b in blocks:
            self._add_block(b, _MODELS)
        for b in blocks:
            self._add_block(b.resized(b.width, 20 * pixel).advanced(10 * pixel), _FRONTS)

    def add_mark(self, at: Pixel, rx: float, ry: float) -> None:
        x, y = at
        self._draw.rectangle(_cells([(x - rx, y - ry), (x + rx, y + ry)]), _MARKS)

    def totals(self) -> Floats:
        """A summed-area table, which gives the clutter in any rectangle from its corners."""
        return np.pad(np.asarray(self._map, float).cumsum(0).cumsum(1), ((1, 0), (1, 0)))

    def _add_block(self, block: Block, cost: int) -> None:
        self._draw.polygon(_cells([self._view.pixel(corner) for corner in block.corners]), cost)


@dataclass(frozen=True, slots=True)
class _Options:
    """The spots that one label might take, a row for each."""

    centres: Floats
    pins: Floats
    leaders: Floats
    """Some points along each leader line."""
    costs: Floats
    """Leaving other labels out of account."""


def place_labels(view: View, pieces: Sequence[Piece], clutter: Clutter) -> list[Spot]:
    """A spot for each piece's label."""
    totals = clutter.totals()
    halves = np.array([label_sprite(piece).image.size for piece in pieces]) / 2
    options = [
        _weigh(view, piece.block, half, _rings(view, piece.block, half), totals)
        for piece, half in zip(pieces, halves, strict=True)
    ]
    # Until they are placed, labels wait far outside the picture.
    centres, pins = np.full((2, len(pieces), 2), -1e6)
    # Those with the fewest good spots choose first; later rounds let each think again.
    order = np.argsort([-np.sort(each.costs)[:12].sum() for each in options], kind="stable")
    for _ in range(_ROUNDS):
        before = centres.copy()
        for unit in order:
            centres[unit] = pins[unit] = -1e6
            costs = _costs_among(options[unit], halves[unit], centres, pins, halves)
            if costs.min() >= _FORBIDDEN:
                options[unit] = _weigh(view, pieces[unit].block, halves[unit], _grid(view), totals)
                costs = _costs_among(options[unit], halves[unit], centres, pins, halves)
            best = costs.argmin()
            centres[unit], pins[unit] = options[unit].centres[best], options[unit].pins[best]
        if np.array_equal(before, centres):
            break
    return [Spot((x, y), (px, py)) for x, y, px, py in np.hstack([centres, pins]).tolist()]


def _rings(view: View, block: Block, half: Floats) -> Floats:
    """Centres for a label at each gap from a unit, all the way round."""
    own = _axes(block)
    headings = np.column_stack([np.sin(_TURNS), np.cos(_TURNS)]) @ own
    # Two rectangles are apart as soon as any one of their four axes parts them.
    axes = np.vstack([own, np.eye(2)])
    touching = abs(axes @ own.T) @ _half_size(view, block) + abs(axes) @ half
    reaches = ((touching + _GAPS) / np.maximum(abs(headings @ axes.T), 1e-6)).min(axis=2)
    centres: Floats = view.pixel(block.centre) + reaches[..., np.newaxis] * headings
    return centres.reshape(-1, 2)


def _grid(view: View) -> Floats:
    """Centres all over the picture, for a label that has no room near its unit."""
    width, height = view.size
    return np.mgrid[0:width:30, STRIP:height:21].reshape(2, -1).T.astype(float)


def _weigh(view: View, block: Block, half: Floats, centres: Floats, totals: Floats) -> _Options:
    centres = centres.clip(half + np.array([1, STRIP + 1]), view.size - half - 1).round()
    axes, middle = _axes(block), np.array(view.pixel(block.centre))
    local = (centres - middle) @ axes.T
    inside = np.maximum(_half_size(view, block) - 2, 0)
    pins = middle + local.clip(-inside * (0.6, 1), inside * (0.6, 1)) @ axes
    beside = abs(local[:, 1]) < inside[1]
    pins[beside] = middle + local[beside].clip(-inside * (1, 0.6), inside * (1, 0.6)) @ axes
    leaders = pins + (centres - pins) * _ALONG_LEADER

    costs = _mean_clutter(totals, centres, half - 2)
    costs += np.hypot(*np.maximum(abs(pins - centres) - half, 0).T)
    costs += 0.12 * np.hypot(*(pins - centres).T)
    costs += _OFF_THE_REAR * (1 + local[:, 1] / (np.hypot(*local.T) + 1))
    showing = (abs(leaders - centres) > half).any(axis=2) & (np.hypot(*(leaders - pins).T).T > 12)
    over_models = _mean_clutter(totals, leaders, np.zeros(2)) >= _MODELS
    costs += _CROSSING * (showing & over_models).sum(axis=0)
    return _Options(centres, pins, leaders, costs)


def _costs_among(
    options: _Options, half: Floats, centres: Floats, pins: Floats, halves: Floats
) -> Floats:
    """What each spot costs while the other labels are where they are."""
    overlaps = _within(options.centres, centres, halves + half + 1)
    runs_under = _within(options.leaders, centres, halves + 3).sum(axis=0)
    others = (pins + (centres - pins) * (_ALONG_LEADER - 0.25)).reshape(-1, 2)
    lies_over = _within(options.centres, others, half[np.newaxis] + 3)
    costs: Floats = options.costs + _FORBIDDEN * overlaps + _CROSSING * (runs_under + lies_over)
    return costs


def _within(points: Floats, centres: Floats, halves: Floats) -> NDArray[np.bool_]:
    """Whether each point is in any of some upright rectangles."""
    across = abs(points[..., 0, np.newaxis] - centres[:, 0]) < halves[:, 0]
    down = abs(points[..., 1, np.newaxis] - centres[:, 1]) < halves[:, 1]
    return np.asarray((across & down).any(axis=-1))


def _mean_clutter(totals: Floats, centres: Floats, half: Floats) -> Floats:
    last = np.array(totals.shape[::-1]) - 2
    left, top = np.moveaxis(((centres - half) // _CELL).clip(0, last).astype(int), -1, 0)
    right, bottom = np.moveaxis(((centres + half) // _CELL).clip(0, last).astype(int) + 1, -1, 0)
    total = totals[bottom, right] - totals[top, right] - totals[bottom, left] + totals[top, left]
    mean: Floats = total / ((right - left) * (bottom - top))
    return mean


def _axes(block: Block) -> Floats:
    """The ways to a unit's right and ahead of it, in the picture."""
    sin, cos = np.sin(np.radians(block.facing)), np.cos(np.radians(block.facing))
    return np.array([[cos, sin], [sin, -cos]])


def _half_size(view: View, block: Block) -> Floats:
    return np.array([block.width, block.depth]) * view.scale / 2


def _cells(pixels: Sequence[Pixel]) -> list[Pixel]:
    return [(x // _CELL, y // _CELL) for x, y in pixels]
