"""The picture of a battle."""

from PIL import Image

from rendering.canvas import png
from rendering.canvas.aside import ASIDE
from rendering.canvas.colours import GHOST_WASH, SIDE_COLOURS, SIGHT_WASH, Wash
from rendering.canvas.framing import view_of
from rendering.canvas.rulers import draw_rulers
from rendering.canvas.view import View
from rendering.labels.badges import draw_badges
from rendering.labels.plates import draw_labels, style_for
from rendering.layout import Layout, lay_out
from rendering.overlays.areas import KEY_HEIGHT, draw_areas, draw_key
from rendering.overlays.arrows import draw_head, draw_shaft
from rendering.overlays.choices import draw_choices
from rendering.overlays.strip import draw_strip
from rendering.overlays.zones import draw_zone
from rendering.scenery.backdrop import backdrop, palette
from rendering.units.ghosts import draw_previews
from rules.core.table.scene import Footing, Scene
from rules.core.table.terrain import Theme


def draw_board(scene: Scene) -> bytes:
    """Draw a scene as a PNG. The same scene gives the same bytes, and any thread may ask."""
    view = view_of(scene)
    ground = ASIDE.submit(backdrop, scene.table, view, KEY_HEIGHT if scene.areas else 0)
    layout = lay_out(view, scene)
    canvas = ground.result()
    whole = view == View.of(scene.table)
    if whole:
        draw_rulers(canvas, view)
    for zone in scene.zones:
        draw_zone(canvas, view, zone)
    draw_areas(canvas, view, scene.areas)
    _draw_battle(canvas, view, layout, scene.table.theme)
    # A pointer may overhang the table's edge, but a close-up's rulers cut off all that they cross.
    if not whole:
        draw_rulers(canvas, view)
    draw_labels(canvas, layout.labelled, layout.spots, style_for(view, layout.labelled))
    draw_badges(canvas, layout.badges)
    draw_strip(canvas, scene)
    draw_key(canvas, view, scene.areas, scene.table.theme)
    return png.encode(canvas, palette(scene.table, _washes(scene)))


def _draw_battle(canvas: Image.Image, view: View, layout: Layout, theme: Theme) -> None:
    for mark in layout.on_the_ground:
        mark.sprite.stamp(canvas, mark.at)
    # Shafts pass under units, since one would hide a whole stand or model.
    for arrow, path in layout.arrows:
        draw_shaft(canvas, arrow, path, theme)
        if arrow.earlier:
            draw_head(canvas, arrow, path)
    for sprite, at in layout.units:
        sprite.stamp(canvas, at)
    draw_previews(canvas, view, layout.previews)
    draw_choices(canvas, view, layout.choices)
    for arrow, path in layout.arrows:
        if not arrow.earlier:
            draw_head(canvas, arrow, path)
    for mark in layout.fighting:
        mark.sprite.stamp(canvas, mark.at)


def _washes(scene: Scene) -> tuple[Wash, ...]:
    """List the translucent colours that a scene lays over the ground."""
    washes = [side_colours.zone for side_colours in SIDE_COLOURS.values() if scene.zones]
    if any(piece.footing is Footing.LOOSE and len(piece.bases) > 1 for piece in scene.pieces):
        washes += [side_colours.patch for side_colours in SIDE_COLOURS.values()]
    return (*washes, SIGHT_WASH, GHOST_WASH) if scene.areas or scene.ghosts else tuple(washes)
