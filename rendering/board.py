"""The picture of a battle."""

from collections.abc import Sequence
from dataclasses import replace

import shapely
from PIL import Image
from shapely import Polygon

from rendering.canvas import png
from rendering.canvas.colours import GHOST_WASH, SIDE_COLOURS, SIGHT_WASH, Wash
from rendering.canvas.framing import frame
from rendering.canvas.rulers import draw_rulers
from rendering.canvas.view import View
from rendering.labels.badges import draw_badges, place_badges
from rendering.labels.obstacles import Obstacles
from rendering.labels.placement import place_labels
from rendering.labels.plates import draw_labels, style_for
from rendering.overlays.areas import KEY_HEIGHT, draw_areas, draw_key
from rendering.overlays.arrows import draw_head, draw_shaft, visible_path
from rendering.overlays.marks import (
    CHEST_RADIUS,
    FLAG_RADIUS,
    chest_sprite,
    clash_radius,
    clash_sprite,
    marker_sprite,
)
from rendering.overlays.strip import draw_strip
from rendering.overlays.zones import caption, draw_zone
from rendering.scenery.backdrop import backdrop, palette
from rendering.units.footprints import POINTER, silhouette
from rendering.units.ghosts import draw_ghosts, nested, wash_footprints
from rendering.units.pieces import draw_pieces, themed
from rules.core.table.geometry import TOUCH, Point
from rules.core.table.scene import Arrow, Footing, Piece, Scene
from rules.core.table.terrain import Ground

_LANDMARKS = (
    Ground.BUILDING,
    Ground.ROCKS,
    Ground.WALL,
    Ground.HIGH_WALL,
    Ground.HEDGE,
    Ground.BRIDGE,
)
"""This terrain is small enough for a label to hide."""


def draw_board(scene: Scene) -> bytes:
    """Draw a scene as a PNG. The same scene gives the same bytes, and any thread may ask."""
    view = frame(scene.table, scene.focus)
    whole = view == View.of(scene.table)
    theme = scene.table.theme
    pieces = [themed(piece, theme) for piece in scene.pieces if whole or view.shows(piece.block)]
    ghosts = [replace(ghost, piece=themed(ghost.piece, theme)) for ghost in scene.ghosts]
    scene = replace(scene, pieces=tuple(pieces), ghosts=nested(view, ghosts))
    canvas = backdrop(scene.table, view, KEY_HEIGHT if scene.areas else 0)
    for zone in scene.zones:
        draw_zone(canvas, view, zone)
    draw_areas(canvas, view, scene.areas)
    obstacles = _draw_battle(canvas, view, scene)
    # A pointer may overhang the table's edge, but a close-up's rulers cut off all that they cross.
    if not whole:
        draw_rulers(canvas, view)
    _draw_names(canvas, view, scene, obstacles)
    draw_strip(canvas, scene)
    draw_key(canvas, view, scene.areas, theme)
    return png.encode(png.indexed(canvas, palette(scene.table, _washes(scene))))


def _washes(scene: Scene) -> tuple[Wash, ...]:
    """List the translucent colours that a scene lays over the ground."""
    washes = [side_colours.zone for side_colours in SIDE_COLOURS.values() if scene.zones]
    if any(piece.footing is Footing.LOOSE and len(piece.bases) > 1 for piece in scene.pieces):
        washes += [side_colours.patch for side_colours in SIDE_COLOURS.values()]
    return (*washes, SIGHT_WASH, GHOST_WASH) if scene.areas or scene.ghosts else tuple(washes)


def _draw_battle(canvas: Image.Image, view: View, scene: Scene) -> Obstacles:
    """Draw all that has a fixed place, and return it as the obstacles that labels should avoid."""
    ends = [arrow.path[end] for arrow in scene.arrows if arrow.path for end in (0, -1)]
    units = [silhouette(view, p) for p in scene.pieces if scene.zones or _near(view, p, ends)]
    ghosts = [silhouette(view, ghost.piece) for ghost in scene.ghosts if scene.zones]
    arrows = [arrow for arrow in scene.arrows if _worth_drawing(view, arrow, units, scene)]
    paths = [visible_path(list(map(view.pixel, arrow.path)), units) for arrow in arrows]
    obstacles = Obstacles(view, scene.pieces, paths, scene.table.pieces(*_LANDMARKS))

    wash_footprints(canvas, view, scene.ghosts)
    _draw_objectives(canvas, view, scene, obstacles)
    for zone in scene.zones:
        far = zone.block.centre.y > scene.table.depth / 2
        if zone.label and (placed := caption(view, zone, units + ghosts, far)):
            words, at = placed
            words.stamp(canvas, at)
            obstacles.add_mark(at, words.image.width / 2, words.image.height / 2)
    # Shafts pass under units, since one would hide a whole stand or model.
    for arrow, path in zip(arrows, paths, strict=True):
        draw_shaft(canvas, arrow, path, scene.table.theme)
    draw_pieces(canvas, view, scene.pieces)
    draw_ghosts(canvas, view, scene.ghosts)
    for arrow, path in zip(arrows, paths, strict=True):
        draw_head(canvas, arrow, path)
        obstacles.add_mark(path[-1], 14, 14)
    for clash in scene.clashes:
        at, radius = view.pixel(clash), clash_radius(clash, scene.pieces, view.scale)
        if view.holds(at):
            clash_sprite(radius).stamp(canvas, at)
            obstacles.add_mark(at, radius, radius)
    return obstacles


def _draw_objectives(canvas: Image.Image, view: View, scene: Scene, obstacles: Obstacles) -> None:
    for marker in scene.markers:
        at, radius = view.pixel(marker.at), marker.radius * view.scale
        if view.holds(at, -radius - FLAG_RADIUS):
            marker_sprite(radius, marker.holder, scene.table.theme).stamp(canvas, at)
            obstacles.add_mark(at, FLAG_RADIUS, FLAG_RADIUS)
    for at in map(view.pixel, scene.chests):
        if view.holds(at, -CHEST_RADIUS):
            chest_sprite().stamp(canvas, at)
            obstacles.add_mark(at, CHEST_RADIUS, CHEST_RADIUS)


def _near(view: View, piece: Piece, points: Sequence[Point]) -> bool:
    reach = piece.block.radius + POINTER / view.scale
    return any(piece.block.centre.distance_to(point) <= reach for point in points)


def _worth_drawing(view: View, arrow: Arrow, units: Sequence[Polygon], scene: Scene) -> bool:
    """Skip an arrow to a ghost that has not left its unit, since both would hide the arrow."""
    if not arrow.path:
        return False
    to_a_ghost = any(g.piece.block.centre.distance_to(arrow.path[-1]) < TOUCH for g in scene.ghosts)
    return not (to_a_ghost and shapely.contains_xy(units, *view.pixel(arrow.path[-1])).any())


def _draw_names(canvas: Image.Image, view: View, scene: Scene, obstacles: Obstacles) -> None:
    # Badges choose first, and may stand on ghosts, which labels should not.
    badges = place_badges(view, scene.ghosts, obstacles)
    obstacles.add_ghosts([ghost.piece.block for ghost in scene.ghosts])
    taken = [(badge.spot, badge.radius) for badge in badges]
    spots = place_labels(view, scene.pieces, obstacles, taken)
    draw_labels(canvas, scene.pieces, spots, style_for(view, scene.pieces))
    draw_badges(canvas, badges)
