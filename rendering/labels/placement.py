"""Finds each label a place: by its unit, over nothing that matters, and never on another label."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from rendering.canvas.sprites import Pixel
from rendering.canvas.view import View
from rendering.labels.crowding import Label
from rendering.labels.memory import Memory
from rendering.labels.obstacles import Obstacles
from rendering.labels.options import Options, rings
from rendering.labels.pins import Points
from rendering.labels.plates import label_sprite, style_for
from rules.core.table.scene import Piece

_ROUNDS = 2


class Spot(NamedTuple):
    centre: Pixel
    pin: Pixel
    """The leader line meets the unit here."""


def place_labels(
    view: View,
    pieces: Sequence[Piece],
    obstacles: Obstacles,
    taken: Sequence[tuple[Spot, int]] = (),
    series: int | None = None,
) -> list[Spot]:
    """Choose a spot for each piece's label, clear of the taken spots by their radii.

    In a series of boards, a label stays where it was until something changes around it.
    """
    style = style_for(view, pieces)
    halves = [complex(*label_sprite(piece, style, 1).image.size) / 2 for piece in pieces]
    badges = tuple(Label(complex(*s.centre), complex(*s.pin), complex(r, r)) for s, r in taken)
    memory = None if series is None else Memory((series, badges), view, pieces, halves, obstacles)
    placed = memory.staying() if memory else {}
    if units := {index: piece for index, piece in enumerate(pieces) if index not in placed}:
        sizes, fixed = np.take(halves, [*units]), [*badges, *placed.values()]
        placed.update(zip(units, _chosen(view, units, sizes, fixed, obstacles), strict=True))
    labels = [placed[index] for index in range(len(pieces))]
    if memory:
        memory.remember(labels)
    return [Spot(_pixel(label.centre), _pixel(label.pin)) for label in labels]


def _chosen(
    view: View,
    units: Mapping[int, Piece],
    halves: Points,
    fixed: Sequence[Label],
    obstacles: Obstacles,
) -> list[Label]:
    """Choose the labels of some units, which are given by their numbers on the map."""
    options = Options(view, units, halves, rings(view, [*units.values()], halves), obstacles)
    # Those with the fewest good spots choose first; later rounds let each think again.
    order = np.argsort(-np.sort(options.costs)[:, :12].sum(axis=1), kind="stable").tolist()
    options.avoid(fixed)
    placed: dict[int, Label] = {}
    for row in order * _ROUNDS:
        before = placed.get(row)
        label = options.best(row) or before
        if label is None:
            number, others = [*units][row], [*fixed, *placed.values()]
            label = _anywhere(view, {number: units[number]}, halves[row], others, obstacles)
        if label != before:
            options.take(row, label)
            placed[row] = label
    return [placed[row] for row in range(len(units))]


def _anywhere(
    view: View,
    unit: Mapping[int, Piece],
    half: complex,
    others: Sequence[Label],
    obstacles: Obstacles,
) -> Label:
    """Find the best spot in the whole picture, for a label that has no room near its unit."""
    x, y = np.mgrid[0 : view.width : 30, view.strip : view.size[1] : 21].reshape(2, 1, -1)
    options = Options(view, unit, np.array([half]), x + 1j * y, obstacles, most=None)
    options.avoid(others)
    spot = options.costs[0].argmin()
    return Label(options.centres[0, spot], options.pins[0, spot], half)


def _pixel(point: complex) -> Pixel:
    return float(point.real), float(point.imag)
