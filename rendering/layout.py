"""Where everything on a board goes. None of this needs the picture, which is made meanwhile."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from shapely import Polygon

from rendering.canvas.sprites import Layer, Pixel, Sprite
from rendering.canvas.view import View
from rendering.labels.badges import Badge, place_badges
from rendering.labels.obstacles import Obstacles
from rendering.labels.placement import Spot, place_labels
from rendering.labels.plates import grave, style_for
from rendering.overlays.choices import Choice, choices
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
from rendering.overlays.zones import caption
from rendering.units.footprints import silhouette
from rendering.units.groups import grouped
from rendering.units.pieces import piece_layers, themed
from rules.core.table.scene import Arrow, Piece, Scene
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


class Mark(NamedTuple):
    sprite: Sprite
    at: Pixel
    rx: float
    ry: float
    """Labels keep this far from it, across and down."""


class Layout(NamedTuple):
    """The parts of a board, from the ground up."""

    on_the_ground: list[Mark]
    arrows: list[tuple[Arrow, list[Pixel]]]
    units: list[Layer]
    previews: list[Piece]
    choices: list[Choice]
    fighting: list[Mark]
    labelled: list[Piece]
    spots: list[Spot]
    badges: list[Badge]


def lay_out(view: View, scene: Scene) -> Layout:
    offered, scene = choices(view, scene), _as_shown(view, scene)
    labelled = _labelled(view, scene)
    previews = [ghost.piece for ghost in scene.ghosts if not ghost.label]
    arrows, paths = laid_out(view, scene.arrows, labelled, grouped(previews))
    on_the_ground = [*_objectives(view, scene), *_captions(view, scene)]
    fighting = list(_fighting(view, scene))

    obstacles = _obstacles(view, scene, labelled, paths, offered)
    for mark in (*on_the_ground, *fighting):
        obstacles.add_mark(mark.at, mark.rx, mark.ry)
    # Badges choose first, and may stand on ghosts, which labels should not.
    numbered = [(each.label, each.colour, each.path) for each in offered if each.label]
    badges = place_badges(view, numbered, obstacles)
    obstacles.add_ghosts([ghost.piece.block for ghost in scene.ghosts])
    taken = [(each.spot, each.radius) for each in badges]
    spots = place_labels(view, labelled, obstacles, taken, scene.series)

    drawn, units = list(zip(arrows, paths, strict=True)), piece_layers(view, scene.pieces)
    return Layout(on_the_ground, drawn, units, previews, offered, fighting, labelled, spots, badges)


def _as_shown(view: View, scene: Scene) -> Scene:
    """Leave out the units that are not in view, and suit the others to the table's theme."""
    theme = scene.table.theme
    pieces = [themed(piece, theme) for piece in scene.pieces if view.shows(piece.block)]
    ghosts = [replace(ghost, piece=themed(ghost.piece, theme)) for ghost in scene.ghosts]
    return replace(scene, pieces=tuple(pieces), ghosts=tuple(ghosts))


def _labelled(view: View, scene: Scene) -> list[Piece]:
    """List all that gets a label: units, groups where units are small, and the fallen."""
    units = grouped(scene.pieces) if style_for(view, scene.pieces).brief else scene.pieces
    graves = (grave(unit, 0.4 * CROSS_RADIUS / view.scale) for unit in scene.fallen)
    return [*units, *(each for each in graves if view.shows(each.block))]


def _obstacles(
    view: View,
    scene: Scene,
    labelled: Sequence[Piece],
    paths: Sequence[Sequence[Pixel]],
    offered: Sequence[Choice],
) -> Obstacles:
    """Map the units, the terrain, and the arrows with their heads."""
    lines = [*paths, *(choice.path for choice in offered)]
    obstacles = Obstacles(view, labelled, lines, scene.table.pieces(*_LANDMARKS))
    for path in paths:
        obstacles.add_mark(path[-1], 14, 14)
    for choice in offered:
        obstacles.add_mark(choice.path[-1], 20, 20)
    return obstacles


def _objectives(view: View, scene: Scene) -> Iterator[Mark]:
    for marker in scene.markers:
        at, radius = view.pixel(marker.at), marker.radius * view.scale
        if view.holds(at, -radius - FLAG_RADIUS):
            sprite = marker_sprite(radius, marker.holder, scene.table.theme)
            yield Mark(sprite, at, FLAG_RADIUS, FLAG_RADIUS)
    for at in map(view.pixel, scene.chests):
        if view.holds(at, -CHEST_RADIUS):
            yield Mark(chest_sprite(), at, CHEST_RADIUS, CHEST_RADIUS)


def _captions(view: View, scene: Scene) -> Iterator[Mark]:
    for zone in scene.zones:
        pieces = *scene.pieces, *(ghost.piece for ghost in scene.ghosts)
        taken = [Polygon(silhouette(view, piece)) for piece in pieces]
        far = zone.block.centre.y > scene.table.depth / 2
        if zone.label and (placed := caption(view, zone, taken, far)):
            words, at = placed
            yield Mark(words, at, words.image.width / 2, words.image.height / 2)


def _fighting(view: View, scene: Scene) -> Iterator[Mark]:
    for clash in scene.clashes:
        at, radius = view.pixel(clash), clash_radius(clash, scene.pieces, view.scale)
        if view.holds(at):
            yield Mark(clash_sprite(radius), at, radius, radius)
    for unit in scene.fallen:
        yield Mark(cross_sprite(unit.side), view.pixel(unit.at), CROSS_RADIUS, CROSS_RADIUS)
