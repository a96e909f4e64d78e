"""The picture of a battle."""

from collections.abc import Sequence

from PIL import Image

from rendering import png
from rendering.arrows import draw_arrow, visible_path
from rendering.backdrop import backdrop
from rendering.clutter import Clutter
from rendering.labels import draw_leader, label_sprite
from rendering.marks import CLASH_RADIUS, FLAG_RADIUS, clash_sprite, marker_sprite
from rendering.pieces import piece_sprite, silhouette
from rendering.placement import place_labels
from rendering.strip import draw_strip
from rendering.view import View
from rendering.zones import caption
from rules.core.scene import Piece, Scene, Sign


def draw_board(scene: Scene) -> bytes:
    """A scene as a PNG. The same scene gives the same bytes, and any thread may ask."""
    empty_table = backdrop(scene.table, scene.zones)
    canvas = empty_table.convert("RGB")
    _draw_battle(canvas, View.of(scene.table), scene)
    draw_strip(canvas, scene)
    return png.encode(png.indexed(canvas, empty_table))


def _draw_battle(canvas: Image.Image, view: View, scene: Scene) -> None:
    units = [silhouette(view, piece) for piece in scene.pieces]
    arrows = [arrow for arrow in scene.arrows if arrow.path]
    paths = [visible_path(list(map(view.pixel, arrow.path)), units) for arrow in arrows]
    clutter = Clutter(view, scene.pieces, paths)

    for marker in scene.markers:
        at = view.pixel(marker.at)
        marker_sprite(marker.radius * view.scale, marker.holder).stamp(canvas, at)
        clutter.add_mark(at, FLAG_RADIUS, FLAG_RADIUS)
    for zone in scene.zones:
        if zone.label:
            words, at = caption(view, zone, units)
            words.stamp(canvas, at)
            clutter.add_mark(at, words.image.width / 2, words.image.height / 2)
    # Engaged units go first, since the pointers of the rest stand out beyond their trays.
    for piece in sorted(scene.pieces, key=lambda piece: Sign.ENGAGED not in piece.signs):
        piece_sprite(piece, view.scale).stamp(canvas, view.pixel(piece.block.centre))
    for arrow, path in zip(arrows, paths, strict=True):
        draw_arrow(canvas, arrow.stroke, arrow.side, path)
        clutter.add_mark(path[-1], 14, 14)
    for at in map(view.pixel, scene.clashes):
        clash_sprite().stamp(canvas, at)
        clutter.add_mark(at, CLASH_RADIUS, CLASH_RADIUS)
    _draw_labels(canvas, view, scene.pieces, clutter)


def _draw_labels(
    canvas: Image.Image, view: View, pieces: Sequence[Piece], clutter: Clutter
) -> None:
    placed = list(zip(pieces, place_labels(view, pieces, clutter), strict=True))
    for piece, spot in placed:
        draw_leader(canvas, piece.side, spot.centre, spot.pin)
    for piece, spot in placed:
        label_sprite(piece).stamp(canvas, spot.centre)
