"""The strip along the top: the turn, the phase, the players, the score, and who is to act."""

from collections.abc import Iterator
from functools import cache, lru_cache

from PIL import Image

from rendering.canvas.colours import FADED, GOLD, INK, PARCHMENT, SIDE_COLOURS, lit
from rendering.canvas.drawing import Drawing
from rendering.canvas.lettering import Face, fitted, font, legible, lettering
from rendering.canvas.pen import Pen
from rendering.canvas.sprites import Layer, Sprite, cached_sprite
from rendering.canvas.view import STRIP, WIDTH, strip_height
from rendering.labels.plates import draw_plate
from rules.core.sides import Side
from rules.core.table.scene import Scene, SideScore
from rules.core.text.words import number

_PADDING = 22
_PLATE = 124
_TITLE = 390
_CORNER = 210
"""The right end is left empty, since a chat client may put a button there."""
_BETWEEN_SCORES = (_PADDING + _TITLE + WIDTH - _CORNER) // 2


def draw_strip(drawing: Drawing, scene: Scene) -> None:
    """Draw the strip, and shrink it to a narrower picture so that it looks the same on a phone."""
    layers = tuple(_layers(scene))
    if drawing.width != WIDTH:
        layers = ((_shrunk(layers, drawing.width), (0, 0)),)
    for sprite, at in layers:
        drawing.stamp(sprite, at)


@lru_cache(maxsize=4)
def _shrunk(layers: tuple[Layer, ...], width: int) -> Sprite:
    canvas = Image.new("RGB", (WIDTH, STRIP))
    for sprite, at in layers:
        sprite.stamp(canvas, at)
    return Sprite(canvas.resize((width, strip_height(width)), Image.Resampling.BICUBIC), 0, 0)


def _layers(scene: Scene) -> Iterator[Layer]:
    yield _background(), (0, 0)
    yield fitted(scene.title, Face.TITLE, 50, PARCHMENT, _TITLE - 16, "ls"), (_PADDING, 52)
    yield fitted(scene.phase, Face.PLAIN, 40, GOLD, _TITLE - 16, "ls"), (_PADDING, 95)
    for score in scene.scores:
        yield from _score(score)


@cache
def _background() -> Sprite:
    image = Image.new("RGB", (WIDTH, STRIP), INK)
    image.paste(lit(GOLD, -0.55), (0, STRIP - 2, WIDTH, STRIP))
    return Sprite(image, 0, 0)


@lru_cache(maxsize=16)
def _score(score: SideScore) -> list[Layer]:
    """Draw a side's score, and beyond it their names: Red's to the left and Blue's to the right."""
    side, side_colours = score.side, SIDE_COLOURS[score.side]
    outward, anchor = (-1, "rs") if side is Side.RED else (1, "ls")
    middle = _BETWEEN_SCORES + outward * (_PLATE / 2 + 7)
    figure = number(score.score).replace(".5", "½")
    # A name may be cut short, but a score must shrink until all of it shows.
    size = min(56, int(56 * (_PLATE - 20) / font(Face.BOLD, 56).getlength(figure)))
    layers: list[Layer] = [
        (_score_plate(side), (middle, 55)),
        (lettering(figure, Face.BOLD, size, side_colours.lettering, "mm"), (middle, 54)),
    ]

    indent = _PLATE + 22
    x, room = _BETWEEN_SCORES + outward * indent, WIDTH - _CORNER - _BETWEEN_SCORES - indent
    # A name that the font cannot set gives way to the next.
    names = (legible(name, Face.PLAIN) for name in (score.player, score.army))
    first, second, *_ = *filter(None, names), side.label, ""
    layers.append((fitted(first, Face.PLAIN, 42, PARCHMENT, room, anchor), (x, 47)))
    if score.to_act:
        call = _call_to_act(side)
        layers.append((call, (x + outward * (call.image.width / 2 - 2), 80)))
    elif second:
        layers.append((fitted(second, Face.PLAIN, 36, FADED, room, anchor), (x, 92)))
    return layers


@cached_sprite
def _score_plate(side: Side) -> Sprite:
    pen = Pen()
    draw_plate(pen, side, _PLATE / 2, 38)
    return pen.sprite()


@cached_sprite
def _call_to_act(side: Side) -> Sprite:
    words = lettering(f"{side.label} to act", Face.BOLD, 36, INK)
    pen, rx = Pen(), words.image.width / 2 + 8
    pen.box(0, 0, rx, 15, GOLD)
    pen.line([(-rx, -15), (rx, -15), (rx, 15), (-rx, 15), (-rx, -15)], GOLD, 10)
    sprite = pen.sprite()
    words.stamp(sprite.image, (-sprite.left, 12 - sprite.top))
    return sprite
