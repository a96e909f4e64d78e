"""Units, on whatever bases they stand."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product

from rendering.canvas.colours import GOLD, lit
from rendering.canvas.pen import Pen, star
from rendering.canvas.sprites import (
    BLANK,
    ON_A_BOARD,
    Layer,
    Pixel,
    Sprite,
    briefly_cached_sprite,
    cached_sprite,
    flattened,
)
from rendering.canvas.view import View
from rendering.units.footprints import anonymous, in_one_block, leading
from rendering.units.rounds import base_layers, loose_layers, under_rounds
from rendering.units.stands import stand_layers, under_stands
from rendering.units.trays import rank_layers, tray_layers
from rules.core.table.scene import Emblem, Footing, Piece, Sign
from rules.core.table.terrain import Theme

_LAYERS = {Footing.RANKED: tray_layers, Footing.LOOSE: loose_layers, Footing.STANDS: stand_layers}


def themed(piece: Piece, theme: Theme) -> Piece:
    """Suit a piece to the theme: in science fiction, flyers have jet packs and are not dragons."""
    if theme is not Theme.SCIENCE_FICTION or piece.emblem is not Emblem.FLYER:
        return piece
    bases = (base._replace(emblem=base.emblem or Emblem.TROOPERS) for base in piece.bases)
    return replace(piece, bases=tuple(bases))


def piece_layers(view: View, pieces: Sequence[Piece]) -> list[Layer]:
    # The pointers of free units stand out over engaged ones.
    order = sorted(pieces, key=lambda piece: Sign.ENGAGED not in piece.signs)
    placed = [(_parts(piece, view.scale), view.pixel(piece.block.centre), piece) for piece in order]
    # Towers go first, since others may stand on them.
    return [
        (parts[level], at)
        for towers, level in product((True, False), range(2))
        for parts, at, piece in placed
        if (piece.emblem is Emblem.TOWER) == towers
    ]


def piece_sprite(piece: Piece, scale: float) -> Sprite:
    """Draw a unit on its own, about its centre."""
    return flattened([(part, (0, 0)) for part in _parts(piece, scale)])


def model_layers(piece: Piece, scale: float) -> list[Layer]:
    """Draw the models, without what marks them as a unit."""
    if in_one_block(piece):
        return rank_layers(piece, scale)
    return stand_layers(piece, scale) if _on_stands(piece) else base_layers(piece, scale)


def _on_stands(piece: Piece) -> bool:
    return piece.footing is Footing.STANDS and not in_one_block(piece)


@lru_cache(maxsize=ON_A_BOARD)
def _parts(piece: Piece, scale: float) -> tuple[Sprite, Sprite]:
    """Draw the ground under a unit, and the unit."""
    piece = anonymous(piece)
    return BLANK if in_one_block(piece) else _under(piece, scale), _sprite(piece, scale)


@briefly_cached_sprite
def _under(piece: Piece, scale: float) -> Sprite:
    return (under_stands if _on_stands(piece) else under_rounds)(piece, scale)


@briefly_cached_sprite
def _sprite(piece: Piece, scale: float) -> Sprite:
    """Draw a unit. The sprite serves until it turns or loses a model, and its parts for longer."""
    layers = _LAYERS[Footing.RANKED if in_one_block(piece) else piece.footing](piece, scale)
    if piece.commander:
        at, size = star_place(piece, scale)
        layers.append((_star(size), at))
    if piece.standard:
        half_width, half_depth = piece.block.width * scale / 2, piece.block.depth * scale / 2
        (at,) = Pen(turn=piece.block.facing).place([(half_width * 0.6, 10 - half_depth)])
        layers.append((_standard(star_place(piece, scale)[1]), at))
    return flattened(layers)


def star_place(piece: Piece, scale: float) -> tuple[Pixel, float]:
    """Place and size a commander's star, which is off the pointer, and beside a lone model."""
    if in_one_block(piece):
        rx, ry = piece.block.width * scale / 2, piece.block.depth * scale / 2
        size = min(max((rx * ry) ** 0.5 / 30, 0.62), 1)
        x = -rx * 0.6 if len(piece.bases) > 1 else -rx - max(15 * size - rx / 3, 0)
        (at,) = Pen(turn=piece.block.facing).place([(x, -ry + 11 * size)])
    else:
        lead, size = leading(piece, scale), 0.75
        (at,) = Pen(lead.at, lead.turn).place([(-lead.rx - 3, 0.5 * lead.ry)])
    return at, round(size, 2)


@cached_sprite
def _standard(size: float) -> Sprite:
    pen, edge = Pen(scale=size), 1.8 * size**0.5
    pen.line([(-10, -14), (-10, 14)], lit(GOLD, 0.5), 2.5, edge)
    pen.polygon([(-10, -14), (14, -14), (7, -6), (14, 2), (-10, 2)], GOLD, edge)
    return pen.sprite()


@cached_sprite
def _star(size: float) -> Sprite:
    pen = Pen(scale=size)
    pen.polygon(star(5, 15, 7), GOLD, edge=1.8 * size**0.5)
    pen.polygon(star(5, 7, 3.2), lit(GOLD, 0.5))
    return pen.sprite()
