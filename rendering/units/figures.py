"""The models, seen from above. Each faces up, on a base that runs from −10 to 10 across."""

from collections.abc import Callable, Set
from typing import NamedTuple

from rendering.canvas.colours import SIDE_COLOURS, SideColours
from rendering.canvas.pen import Pen
from rendering.canvas.sprites import Sprite, cached_sprite
from rendering.units import creatures, machines
from rules.core.sides import Side
from rules.core.table.scene import Emblem, Sign

_SMALLEST = 10
"""A soldier needs this many pixels across to look like one."""


class _Figure(NamedTuple):
    draw: Callable[[Pen, SideColours], None]
    length: float = 20
    most_stretch: float = 1
    """The figure may be stretched this much to fill a long base."""
    abreast: float = 0
    """This many stand along a stand's long edge, if it holds more than one."""
    girth: float = 0.94
    """The figure spans this share of a round base, so that its corners do not overhang."""


_FIGURES = {
    Emblem.FOOT: _Figure(creatures.swordsman, abreast=5),
    Emblem.SPEARS: _Figure(creatures.spearman, abreast=5),
    Emblem.MISSILES: _Figure(creatures.archer, abreast=5),
    Emblem.HORSE: _Figure(creatures.rider, length=40, abreast=4, girth=1.05),
    Emblem.BEASTS: _Figure(creatures.hound, length=38, abreast=4, girth=1.05),
    Emblem.BRUTES: _Figure(creatures.brute, abreast=3),
    Emblem.SWARM: _Figure(creatures.swarm, abreast=2, girth=0.84),
    Emblem.CHARIOT: _Figure(creatures.chariot, length=40),
    Emblem.MONSTER: _Figure(creatures.monster, most_stretch=1.7, girth=0.88),
    Emblem.FLYER: _Figure(creatures.flyer, most_stretch=1.5, abreast=2),
    Emblem.ARTILLERY: _Figure(creatures.cannon, most_stretch=1.4, girth=0.88),
    Emblem.HERO: _Figure(creatures.hero),
    Emblem.WIZARD: _Figure(creatures.wizard),
    Emblem.MACHINE: _Figure(machines.engine, length=30, most_stretch=1.2, girth=0.88),
    Emblem.WAGON: _Figure(machines.wagon, length=34),
    Emblem.TOWER: _Figure(machines.tower, length=20.5, girth=0.96),
    Emblem.TROOPERS: _Figure(machines.trooper, abreast=5),
    Emblem.GUNNERS: _Figure(machines.gunner, abreast=4, girth=0.9),
    Emblem.TANK: _Figure(machines.tank, most_stretch=1.3),
    Emblem.WALKER: _Figure(machines.walker),
    Emblem.SKIMMER: _Figure(machines.skimmer, most_stretch=1.4),
    Emblem.AIRCRAFT: _Figure(machines.aircraft, girth=1),
}


def draw_model(
    pen: Pen, emblem: Emblem, side_colours: SideColours, width: float, depth: float
) -> None:
    """Draw a model centred on the pen, as large as fits its base."""
    if min(width, depth) <= 0:
        return
    figure = _FIGURES[emblem]
    scale = min(width / 20, depth / figure.length)
    stretch = min(depth / figure.length / scale, figure.most_stretch)
    figure.draw(pen.at(0, 0, scale=scale, stretch=stretch), side_colours)


def draw_round_model(pen: Pen, emblem: Emblem, side_colours: SideColours, radius: float) -> None:
    figure = _FIGURES[emblem]
    # A long figure is made stockier, or it would leave most of the base bare.
    stretch = 0.78 if figure.length > 30 else 1
    scale = 2 * radius * figure.girth / figure.length / stretch
    figure.draw(pen.at(0, 0, scale=scale, stretch=stretch), side_colours)


def model_sprite(emblem: Emblem, side: Side, width: float, depth: float, turn: float) -> Sprite:
    """Draw a model, with its size and turn slightly rounded so that a few sprites serve all."""
    step = 4 if max(width, depth) < 64 else 1
    size = max(round(2 * width) / 2, 1), max(round(2 * depth) / 2, 1)
    return _model(emblem, side, *size, round(turn / step) * step % 360)


@cached_sprite
def _model(emblem: Emblem, side: Side, width: float, depth: float, turn: int) -> Sprite:
    pen = Pen(turn=turn)
    draw_model(pen, emblem, SIDE_COLOURS[side], width, depth)
    return pen.sprite()


def crowd(emblem: Emblem, width: float, depth: float) -> tuple[int, int]:
    """Count the files and ranks of figures on a stand. There are fewer when it is drawn small."""
    figure = _FIGURES[emblem]
    if not figure.abreast:
        return 1, 1
    across = max(max(width, depth) / figure.abreast, _SMALLEST)
    return max(round(width / across), 1), max(int(depth / (across * figure.length / 20) + 0.2), 1)


def disorder(signs: Set[Sign], steady: float = 4) -> float:
    """Say how many degrees a model may be turned from its unit's facing."""
    if Sign.FLEEING in signs:
        return 38
    return 26 if signs & {Sign.UNFORMED, Sign.CONFUSED} else steady
