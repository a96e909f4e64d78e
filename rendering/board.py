"""The picture of a battle."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from PIL import Image

from rendering.canvas import png
from rendering.canvas.aside import ASIDE
from rendering.canvas.colours import GHOST_WASH, SIDE_COLOURS, SIGHT_WASH, Wash
from rendering.canvas.framing import view_of
from rendering.canvas.rulers import draw_rulers
from rendering.canvas.sprites import Layer, Pixel
from rendering.canvas.view import View
from rendering.labels.badges import draw_badges, place_badges
from rendering.labels.obstacles import Obstacles
from rendering.labels.placement import place_labels
from rendering.labels.plates import draw_labels, grave, style_for
from rendering.overlays.areas import KEY_HEIGHT, draw_areas, draw_key
from rendering.overlays.arrows import draw_head, draw_shaft
from rendering.overlays.choices import Choice, choices, draw_choices
from rendering.overlays.marks import (
    CHEST_RADIUS,
    CROSS_RADIUS,
    FLAG_RADIUS,
    chest_sprite,
    clash_radius,
    clash_sprite,
    cross_sprite,
    marker_sprite,
)
from rendering.overlays.paths import laid_out
from rendering.overlays.strip import draw_strip
from rendering.overlays.zones import caption, draw_zone
from rendering.scenery.backdrop import backdrop, palette
from rendering.units.footprints import silhouette
from rendering.units.ghosts import draw_previews
from rendering.units.groups import grouped
from rendering.units.pieces import piece_layers, themed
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


class _Layout(NamedTuple):
    """All that can be worked out before there is a picture to draw on."""

    units: list[Layer]
    previews: list[Piece]
    labelled: list[Piece]
    arrows: list[tuple[Arrow, list[Pixel]]]
    obstacles: Obstacles


def draw_board(scene: Scene) -> bytes:
    """Draw a scene as a PNG. The same scene gives the same bytes, and any thread may ask."""
    view = view_of(scene)
    ground = ASIDE.submit(backdrop, scene.table, view, KEY_HEIGHT if scene.areas else 0)
    offered, scene = choices(view, scene), _as_shown(view, scene)
    layout = _lay_out(view, scene, offered)
    canvas = ground.result()
    whole = view == View.of(scene.table)
    if whole:
        draw_rulers(canvas, view)
    for zone in scene.zones:
        draw_zone(canvas, view, zone)
    draw_areas(canvas, view, scene.areas)
    _draw_battle(canvas, view, scene, layout, offered)
    # A pointer may overhang the table's edge, but a close-up's rulers cut off all that they cross.
    if not whole:
        draw_rulers(canvas, view)
    _draw_names(canvas, view, scene, layout, offered)
    draw_strip(canvas, scene)
    draw_key(canvas, view, scene.areas, scene.table.theme)
    return png.encode(canvas, palette(scene.table, _washes(scene)))


def _as_shown(view: View, scene: Scene) -> Scene:
    """Leave out the units that are not in view, and suit the others to the table's theme."""
    theme = scene.table.theme
    pieces = [themed(piece, theme) for piece in scene.pieces if view.shows(piece.block)]
    ghosts = [replace(ghost, piece=themed(ghost.piece, theme)) for ghost in scene.ghosts]
    return replace(scene, pieces=tuple(pieces), ghosts=tuple(ghosts))


def _lay_out(view: View, scene: Scene, offered: Sequence[Choice]) -> _Layout:
    labelled = _labelled(view, scene)
    previews = [ghost.piece for ghost in scene.ghosts if not ghost.label]
    arrows, paths = laid_out(view, scene.arrows, labelled, grouped(previews))
    lines = [*paths, *(choice.path for choice in offered)]
    obstacles = Obstacles(view, labelled, lines, scene.table.pieces(*_LANDMARKS))
    units = piece_layers(view, scene.pieces)
    return _Layout(units, previews, labelled, list(zip(arrows, paths, strict=True)), obstacles)


def _labelled(view: View, scene: Scene) -> list[Piece]:
    """List all that gets a label: units, groups where units are small, and the fallen."""
    units = grouped(scene.pieces) if style_for(view, scene.pieces).brief else scene.pieces
    graves = (grave(unit, 0.4 * CROSS_RADIUS / view.scale) for unit in scene.fallen)
    return [*units, *(each for each in graves if view.shows(each.block))]


def _washes(scene: Scene) -> tuple[Wash, ...]:
    """List the translucent colours that a scene lays over the ground."""
    washes = [side_colours.zone for side_colours in SIDE_COLOURS.values() if scene.zones]
    if any(piece.footing is Footing.LOOSE and len(piece.bases) > 1 for piece in scene.pieces):
        washes += [side_colours.patch for side_colours in SIDE_COLOURS.values()]
    return (*washes, SIGHT_WASH, GHOST_WASH) if scene.areas or scene.ghosts else tuple(washes)


def _draw_battle(
    canvas: Image.Image, view: View, scene: Scene, layout: _Layout, offered: Sequence[Choice]
) -> None:
    """Draw all that has a fixed place, and add it to the obstacles that labels should avoid."""
    obstacles = layout.obstacles
    _draw_objectives(canvas, view, scene, obstacles)
    _draw_captions(canvas, view, scene, obstacles)
    # Shafts pass under units, since one would hide a whole stand or model.
    for arrow, path in layout.arrows:
        draw_shaft(canvas, arrow, path, scene.table.theme)
        if arrow.earlier:
            draw_head(canvas, arrow, path)
    for sprite, at in layout.units:
        sprite.stamp(canvas, at)
    draw_previews(canvas, view, layout.previews)
    draw_choices(canvas, view, offered)
    for arrow, path in layout.arrows:
        if not arrow.earlier:
            draw_head(canvas, arrow, path)
        obstacles.add_mark(path[-1], 14, 14)
    for choice in offered:
        obstacles.add_mark(choice.path[-1], 20, 20)
    _draw_fighting(canvas, view, scene, obstacles)


def _draw_captions(canvas: Image.Image, view: View, scene: Scene, obstacles: Obstacles) -> None:
    for zone in scene.zones:
        taken = [silhouette(view, p) for p in (*scene.pieces, *(g.piece for g in scene.ghosts))]
        far = zone.block.centre.y > scene.table.depth / 2
        if zone.label and (placed := caption(view, zone, taken, far)):
            words, at = placed
            words.stamp(canvas, at)
            obstacles.add_mark(at, words.image.width / 2, words.image.height / 2)


def _draw_fighting(canvas: Image.Image, view: View, scene: Scene, obstacles: Obstacles) -> None:
    for clash in scene.clashes:
        at, radius = view.pixel(clash), clash_radius(clash, scene.pieces, view.scale)
        if view.holds(at):
            clash_sprite(radius).stamp(canvas, at)
            obstacles.add_mark(at, radius, radius)
    for unit in scene.fallen:
        cross_sprite(unit.side).stamp(canvas, view.pixel(unit.at))
        obstacles.add_mark(view.pixel(unit.at), CROSS_RADIUS, CROSS_RADIUS)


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


def _draw_names(
    canvas: Image.Image, view: View, scene: Scene, layout: _Layout, offered: Sequence[Choice]
) -> None:
    labelled, obstacles = layout.labelled, layout.obstacles
    # Badges choose first, and may stand on ghosts, which labels should not.
    numbered = [(each.label, each.colour, each.path) for each in offered if each.label]
    badges = place_badges(view, numbered, obstacles)
    obstacles.add_ghosts([ghost.piece.block for ghost in scene.ghosts])
    taken = [(badge.spot, badge.radius) for badge in badges]
    spots = place_labels(view, labelled, obstacles, taken)
    draw_labels(canvas, labelled, spots, style_for(view, labelled))
    draw_badges(canvas, badges)
