"""What a label says beside a unit's id: its strength, its losses, its wounds and its signs."""

from collections.abc import Set

from rendering.canvas.colours import GOLD, HEALTH, INK, WEAKNESS, WHITE, Colour
from rendering.canvas.lettering import Face, lettering
from rendering.canvas.pen import Pen, arc, mirrored
from rendering.canvas.sprites import Layer, Sprite, cached_sprite, flattened
from rendering.labels.signs import draw_drop, draw_sign
from rules.core.table.scene import Piece, Sign, Strength

_SIGN = 28
_MOST_PIPS = 6


def tokens(piece: Piece, signs: Set[Sign], size: float) -> list[Sprite]:
    """List a unit's tokens, from the one that stands nearest to its id."""
    found = [_loss(piece.lost, size)] if piece.lost else []
    # The strength of a lone model already counts its wounds.
    if piece.wounds and not (piece.strength and piece.strength.in_wounds):
        found.append(_wounds(piece.wounds, size))
    return found + sign_columns(signs, size)


def sign_columns(signs: Set[Sign], size: float) -> list[Sprite]:
    ordered, across = sorted(signs), size * (_SIGN - (3 if len(signs) > 1 else 0))
    return [_column(tuple(ordered[at : at + 2]), across) for at in range(0, len(ordered), 2)]


def in_a_row(sprites: list[Sprite], start: float, way: int = 1) -> list[Layer]:
    """Set sprites side by side from an x, to the right or, if `way` is −1, to the left."""
    layers: list[Layer] = []
    for sprite in sprites:
        width = sprite.image.width - 3
        layers.append((sprite, (start + way * width / 2 - sprite.left - sprite.image.width / 2, 0)))
        start += way * width
    return layers


@cached_sprite
def strength_tab(strength: Strength, size: float) -> Sprite:
    """Draw the models or wounds that are left, on a dark tab whose left end goes under a plate."""
    colour, in_wounds = _colour_of(strength), strength.in_wounds
    figure = lettering(str(strength.left), Face.BOLD, round(32 * size), colour, "ls")
    start = 22 if in_wounds else 4
    end = start + figure.image.width / size + 5
    pen = Pen(scale=size)
    pen.polygon([(-20, -16), (end - 4, -16), (end, -12), (end, 12), (end - 4, 16), (-20, 16)], INK)
    if in_wounds:
        heart = [(0, 8), *((4.2 + x, y - 3) for x, y in reversed(arc(4.4, -70, 130)))]
        pen.at(12.5, 0, scale=0.95).polygon(mirrored(heart), colour)
    return flattened([(pen.sprite(), (0, 0)), (figure, (start * size, 11 * size))])


@cached_sprite
def gauge(strength: Strength, width: int, size: float) -> Sprite:
    """Draw a bar of the strength that is left. A small unit has a pip for each model or wound."""
    left, full = strength.left, max(strength.full, strength.left)
    pen, rx, ry = Pen(), width / 2, 3.2 * size
    pen.box(0, 0, rx, ry, INK, edge=1.5)
    filled = rx * left / full
    pen.box(filled - rx, 0, filled, ry - 0.4, _colour_of(strength))
    for pip in range(1, full if full <= _MOST_PIPS else 0):
        pen.box(width * pip / full - rx, 0, 1.2, ry, INK)
    return pen.sprite()


def _colour_of(strength: Strength) -> Colour:
    return HEALTH if 2 * strength.left > strength.full else WEAKNESS


@cached_sprite
def _loss(count: int, size: float) -> Sprite:
    figure = lettering(f"−{count}", Face.BOLD, round(36 * size), INK)
    pen = Pen()
    pen.box(0, 0, figure.image.width / 2 + 2 * size, 15.5 * size, GOLD, edge=1.6)
    return flattened([(pen.sprite(), (0, 0)), (figure, (0, 12 * size))])


@cached_sprite
def _wounds(count: int, size: float) -> Sprite:
    pen = Pen(scale=1.5 * size)
    draw_drop(pen)
    figure = lettering(str(count), Face.BOLD, round(size * (29 if count < 10 else 23)), WHITE, "mm")
    return flattened([(pen.sprite(), (0, 0)), (figure, (0, 0))])


@cached_sprite
def _column(signs: tuple[Sign, ...], across: float) -> Sprite:
    pen = Pen()
    for row, sign in enumerate(signs):
        draw_sign(pen.at(0, (row - (len(signs) - 1) / 2) * (across - 1), scale=across / 20), sign)
    return pen.sprite()
