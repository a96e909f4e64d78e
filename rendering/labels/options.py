"""The spots that labels might take, and what each would cost. A cost of 1 is a pixel of distance.

Arrays have a row for each unit and a column for each spot, and a point is the complex x + iy.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from rendering.canvas.view import View
from rendering.labels.crowding import FORBIDDEN, Crowding, Label, Singles
from rendering.labels.obstacles import NOBODY, Floats, Obstacles
from rendering.labels.pins import Points, nearest_pins, pairs
from rendering.units.footprints import POINTER, in_one_block
from rules.core.table.scene import Piece

_TURNS = np.radians(np.arange(0, 360, 22.5))
_GAPS = np.array([-2, 8, POINTER + 4, 42, 64, 106]).reshape(-1, 1)
_FROM_THE_PIN = np.array([12, 19, 30, 48, 76]).reshape(-1, 1, 1)
_MOST_SPOTS = 48

_OVER_MODELS = 90
_OFF_THE_REAR = 14
_OFF_CENTRE = 0.3


class Options:
    """The spots that some labels might take."""

    def __init__(
        self,
        view: View,
        units: Mapping[int, Piece],
        halves: Points,
        wanted: Points,
        obstacles: Obstacles,
        most: int | None = _MOST_SPOTS,
    ) -> None:
        pieces = list(units.values())
        self.halves = halves = halves[:, np.newaxis]
        x = wanted.real.clip(halves.real + 1, view.width - halves.real - 1)
        y = wanted.imag.clip(halves.imag + view.strip + 1, view.size[1] - halves.imag - 1)
        centres = x.round() + 1j * y.round()
        middles, turns = _frames(view, pieces)
        local = (centres - middles) / turns
        costs = obstacles.mean(pairs(centres), pairs(halves) - 2)
        away = abs(local)
        costs += _OFF_CENTRE * away + _OFF_THE_REAR * (1 - local.imag / (away + 1))
        # What follows is the slow part, so only the likeliest spots go on to it.
        likely = np.arange(len(pieces))[:, np.newaxis], costs.argsort(kind="stable")[:, :most]
        self.centres = centres = centres[likely]
        self.pins = pins = nearest_pins(view, pieces, centres)
        self._crowding = Crowding(centres, pins, halves)
        self._penalties: dict[int, Singles] = {}

        costs, span = costs[likely], pins - centres
        costs += np.hypot(*(abs(pairs(span)) - pairs(halves)).clip(0, None).transpose(2, 0, 1))
        # Near its pin a leader may lie over its own unit, and over no other.
        run = pins - span * np.minimum(_FROM_THE_PIN / (abs(span) + 1e-9), 1)
        under, own = obstacles.owners(pairs(run)), np.array([*units])[:, np.newaxis]
        crossing = (under != NOBODY) & ((under != own) | (_FROM_THE_PIN > 20))
        crossing &= ~_within(run - centres, halves)
        self.costs: Floats = costs + _OVER_MODELS * crossing.sum(axis=0)

    def avoid(self, labels: Sequence[Label]) -> None:
        self.costs += self._crowding.penalties(labels)

    def take(self, unit: int, label: Label) -> None:
        """Add a label's penalties to the costs, in place of those of its unit's last label."""
        penalties = self._crowding.penalties([label])
        penalties[unit] = 0
        self.costs += penalties - self._penalties.get(unit, 0)
        self._penalties[unit] = penalties

    def best(self, unit: int) -> Label | None:
        spot = unit, int(self.costs[unit].argmin())
        if self.costs[spot] >= FORBIDDEN / 2:
            return None
        return Label(self.centres.item(spot), self.pins.item(spot), self.halves.item(unit))


def rings(view: View, pieces: Sequence[Piece], halves: Points) -> Points:
    """List centres for each label at each gap from its unit, all the way round."""
    middles, turns = _frames(view, pieces)
    sizes = np.array([[complex(p.block.width, p.block.depth) * view.scale / 2] for p in pieces])
    # Small bases cannot spare the sliver that a label may take from a block.
    sizes += np.array([[0 if in_one_block(piece) else 4 + 4j] for piece in pieces])
    headings = (-1j * np.exp(1j * _TURNS) * turns)[:, np.newaxis]
    reaches = np.inf
    # Two rectangles are apart as soon as any one of their four axes parts them.
    for axis in (turns, 1j * turns, np.ones_like(turns), np.full_like(turns, 1j)):
        touching = _extent(sizes, axis / turns) + _extent(halves[:, np.newaxis], axis)
        slant = abs((headings / axis[..., np.newaxis]).real).clip(1e-6, None)
        reaches = np.minimum(reaches, (touching[..., np.newaxis] + _GAPS) / slant)
    centres: Points = middles + (reaches * headings).reshape(len(pieces), -1)
    return centres


def _frames(view: View, pieces: Sequence[Piece]) -> tuple[Points, Points]:
    """Give each unit's centre, and the direction to its right, as columns."""
    middles = np.array([[complex(*view.pixel(piece.block.centre))] for piece in pieces])
    return middles, np.exp(1j * np.radians([[piece.block.facing] for piece in pieces]))


def _extent(half: Points, axis: Points) -> Floats:
    """Measure how far an upright rectangle reaches from its centre along an axis."""
    extent: Floats = half.real * abs(axis.real) + half.imag * abs(axis.imag)
    return extent


def _within(offsets: Points, half: Points | complex) -> NDArray[np.bool_]:
    inside: NDArray[np.bool_] = (abs(offsets.real) < half.real) & (abs(offsets.imag) < half.imag)
    return inside
