"""Finds each label a place: by its unit, over nothing that matters, and never on another label.

Every label weighs rings of spots around its unit. A cost of 1 is as bad as a pixel of distance.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from rendering.clutter import MODELS, Clutter, Floats
from rendering.labels import label_sprite
from rendering.pieces import POINTER
from rendering.sprites import Pixel
from rendering.view import View
from rules.core.geometry import Block
from rules.core.scene import Piece

_TURNS = np.radians(np.arange(0, 360, 15))
_GAPS = np.array([-2, 8, POINTER + 4, 42, 64, 106]).reshape(-1, 1, 1)
_ALONG_LEADER = np.array([0.25, 0.45, 0.65]).reshape(-1, 1, 1)
_ROUNDS = 3

_CROSSING = 60
"""For a leader that runs over models or under a label."""
_OFF_THE_REAR = 14
_OFF_CENTRE = 0.3
_FORBIDDEN = 1e9


class Spot(NamedTuple):
    centre: Pixel
    pin: Pixel
    """Where the leader line meets the unit."""


@dataclass(frozen=True, slots=True)
class _Options:
    """The spots that one label might take, a row for each."""

    centres: Floats
    pins: Floats
    leaders: Floats
    """Some points along each leader line."""
    costs: Floats
    """Leaving other labels out of account."""


def place_labels(
    view: View, pieces: Sequence[Piece], clutter: Clutter, taken: Sequence[tuple[Spot, int]] = ()
) -> list[Spot]:
    """A spot for each piece's label, clear of those that are taken, each to some radius."""
    if not pieces:
        return []
    halves = np.array([label_sprite(piece).image.size for piece in pieces]) / 2
    options = [
        _weigh(view, piece.block, half, _rings(view, piece.block, half), clutter)
        for piece, half in zip(pieces, halves, strict=True)
    ]
    # Until they are placed, labels wait far outside the picture.
    centres, pins = np.full((2, len(pieces), 2), -1e6)
    for spot, radius in taken:
        centres, pins = np.vstack([centres, spot.centre]), np.vstack([pins, spot.pin])
        halves = np.vstack([halves, (radius, radius)])
    # Those with the fewest good spots choose first; later rounds let each think again.
    order = np.argsort([-np.sort(each.costs)[:12].sum() for each in options], kind="stable")
    for _ in range(_ROUNDS):
        before = centres.copy()
        for unit in order:
            centres[unit] = pins[unit] = -1e6
            costs = _costs_among(options[unit], halves[unit], centres, pins, halves)
            if costs.min() >= _FORBIDDEN:
                options[unit] = _weigh(view, pieces[unit].block, halves[unit], _grid(view), clutter)
                costs = _costs_among(options[unit], halves[unit], centres, pins, halves)
            best = costs.argmin()
            centres[unit], pins[unit] = options[unit].centres[best], options[unit].pins[best]
        if np.array_equal(before, centres):
            break
    rows = np.hstack([centres, pins])[: len(pieces)].tolist()
    return [Spot((x, y), (px, py)) for x, y, px, py in rows]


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
    return np.mgrid[0:width:30, view.strip : height : 21].reshape(2, -1).T.astype(float)


def _weigh(view: View, block: Block, half: Floats, centres: Floats, clutter: Clutter) -> _Options:
    centres = centres.clip(half + np.array([1, view.strip + 1]), view.size - half - 1).round()
    axes, middle = _axes(block), np.array(view.pixel(block.centre))
    local = (centres - middle) @ axes.T
    pins = _in_view(view, block, middle + _pins(local, _half_size(view, block)) @ axes)
    leaders = pins + (centres - pins) * _ALONG_LEADER

    costs = clutter.mean(centres, half - 2)
    costs += np.hypot(*np.maximum(abs(pins - centres) - half, 0).T)
    costs += _OFF_CENTRE * np.hypot(*local.T)
    costs += _OFF_THE_REAR * (1 + local[:, 1] / (np.hypot(*local.T) + 1))
    showing = (abs(leaders - centres) > half).any(axis=2) & (np.hypot(*(leaders - pins).T).T > 12)
    over_models = clutter.mean(leaders, np.zeros(2)) >= MODELS
    costs += _CROSSING * (showing & over_models).sum(axis=0)
    return _Options(centres, pins, leaders, costs)


def _pins(labels: Floats, half: Floats) -> Floats:
    """Where leaders meet a unit's edge, in its own axes: off its corners and its pointer."""
    right, ahead = labels.T
    beside = abs(right) - half[0] > abs(ahead) - half[1]
    reach = half * np.where(beside[:, np.newaxis], (1, 0.6), (0.6, 1))
    pins: Floats = labels.clip(-reach, reach)
    in_front = ~beside & (ahead > 0)
    pins[in_front, 0] = np.copysign(min(half[0], max(POINTER + 6, 0.6 * half[0])), right[in_front])
    return pins


def _in_view(view: View, block: Block, pins: Floats) -> Floats:
    """Moves any pin that the rulers would hide to the nearest part of the unit that shows."""
    hidden = (pins != pins.clip((view.left, view.top), (view.right, view.bottom))).any(axis=1)
    if hidden.any() and view.shows(block):
        ways = shapely.shortest_line(
            view.footprint(block) & view.window, shapely.points(pins[hidden])
        )
        pins[hidden] = shapely.get_coordinates(ways)[::2]
    return pins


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


def _axes(block: Block) -> Floats:
    """The ways to a unit's right and ahead of it, in the picture."""
    sin, cos = np.sin(np.radians(block.facing)), np.cos(np.radians(block.facing))
    return np.array([[cos, sin], [sin, -cos]])


def _half_size(view: View, block: Block) -> Floats:
    return np.array([block.width * view.scale / 2, block.depth * view.scale / 2])
