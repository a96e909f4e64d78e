"""The numbers of the moves on offer. Each stands by the tip of its arrow, and is tied to it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rendering.canvas.colours import INK, SHADOW, Colour
from rendering.canvas.drawing import Drawing
from rendering.canvas.lettering import Face, fitted
from rendering.canvas.pen import Pen
from rendering.canvas.sprites import Pixel, Sprite, cached_sprite
from rendering.canvas.view import WIDTH, View
from rendering.labels.crowding import FORBIDDEN
from rendering.labels.obstacles import Obstacles
from rendering.labels.placement import Spot

_RADIUS = 29
_GAPS = np.array([2, 14, 32, 60, 110, 170]).reshape(-1, 1)
_WAYS = np.exp(1j * np.radians(np.arange(0, 360, 20)))

# As for labels, a cost of 1 is as bad as a pixel of distance.
_BEHIND_THE_TIP = 25
_BY_ANOTHER_TIP = 4
_OBSTACLES = 0.25


class Badge(NamedTuple):
    label: str
    colour: Colour
    spot: Spot
    radius: int


def place_badges(
    view: View, arrows: Sequence[tuple[str, Colour, Sequence[Pixel]]], obstacles: Obstacles
) -> list[Badge]:
    """Place a badge for each label, colour and path. The first has first pick."""
    # A wider picture is shrunk further on a phone.
    radius = _RADIUS + 5 if view.width == WIDTH else _RADIUS
    tips = np.array([complex(*path[-1]) for *_, path in arrows])
    badges = list[Badge]()
    for number, (label, colour, path) in enumerate(arrows):
        tip = tips[number]
        wanted = (tip + (radius + _GAPS) * _WAYS).ravel()
        x = wanted.real.clip(view.left + radius, view.right - radius)
        y = wanted.imag.clip(view.top + radius, view.bottom - radius)
        centres = x + 1j * y
        costs = _OBSTACLES * obstacles.mean(np.stack([x, y], axis=1), np.full(2, radius - 6))
        costs += abs(centres - tip) + 3 * abs(centres - wanted)
        onward = np.angle(tip - complex(*path[0])) if len(path) > 1 else 0
        costs += _BEHIND_THE_TIP * (1 - np.cos(np.angle(wanted - tip) - onward))
        for other in np.delete(tips, number):
            costs += _BY_ANOTHER_TIP * (radius + 22 - abs(centres - other)).clip(0, None)
        for badge in badges:
            # The nearer, the worse, so that even a hopeless crowd is spread out.
            apart = abs(centres - complex(*badge.spot.centre))
            costs += FORBIDDEN * (2 * radius + 4 - apart).clip(0, None)
        best = centres.item(costs.argmin())
        badges.append(Badge(label, colour, Spot((best.real, best.imag), path[-1]), radius))
    return badges


def draw_badges(drawing: Drawing, badges: Sequence[Badge]) -> None:
    for badge in badges:
        drawing.line(badge.spot, badge.colour, 3, INK)
    for badge in badges:
        drawing.stamp(_disc(badge.label, badge.colour, badge.radius), badge.spot.centre)


@cached_sprite
def _disc(label: str, colour: Colour, radius: int) -> Sprite:
    pen = Pen()
    pen.disc(3, 4, radius, SHADOW)
    pen.disc(0, 0, radius - 2.5, colour, edge=2.5)
    sprite = pen.sprite()
    words = fitted(label, Face.BOLD, round(1.8 * radius), INK, round(1.6 * radius))
    words.stamp(sprite.image, (-sprite.left, -words.top / 2 - sprite.top))
    return sprite
