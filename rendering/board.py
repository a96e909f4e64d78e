"""The picture of a battle."""

from rendering.canvas.aside import ASIDE
from rendering.canvas.colours import GHOST_WASH, SIDE_COLOURS, SIGHT_WASH, Wash
from rendering.canvas.drawing import Drawing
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
from rendering.scenery.backdrop import painter_for, palette
from rendering.units.ghosts import draw_previews
from rules.core.table.scene import Footing, Scene
from rules.core.table.terrain import Theme


def draw_board(scene: Scene) -> bytes:
    """Draw a scene as a PNG, on any thread. Outside a series, it always gives the same bytes."""
    view = view_of(scene)
    foot = KEY_HEIGHT if scene.areas else 0
    painter = ASIDE.submit(painter_for, scene.table, view, foot)
    layout = lay_out(view, scene)
    drawing = Drawing(view.width, view.size[1] + foot)
    whole = view == View.of(scene.table)
    if whole:
        draw_rulers(drawing, view)
    for zone in scene.zones:
        draw_zone(drawing, view, zone)
    draw_areas(drawing, view, scene.areas)
    _draw_battle(drawing, view, layout, scene.table.theme)
    # A pointer may overhang the table's edge, but a close-up's rulers cut off all that they cross.
    if not whole:
        draw_rulers(drawing, view)
    draw_labels(drawing, layout.labelled, layout.spots, style_for(view, layout.labelled))
    draw_badges(drawing, layout.badges)
    draw_strip(drawing, scene)
    draw_key(drawing, view, scene.areas, scene.table.theme)
    return painter.result().paint(drawing.parts, palette(scene.table, _washes(scene)))


def _draw_battle(drawing: Drawing, view: View, layout: Layout, theme: Theme) -> None:
    for mark in layout.on_the_ground:
        drawing.stamp(mark.sprite, mark.at)
    # Shafts pass under units, since one would hide a whole stand or model.
    for arrow, path in layout.arrows:
        draw_shaft(drawing, arrow, path, theme)
        if arrow.earlier:
            draw_head(drawing, arrow, path)
    for sprite, at in layout.units:
        drawing.stamp(sprite, at)
    draw_previews(drawing, view, layout.previews)
    draw_choices(drawing, view, layout.choices)
    for arrow, path in layout.arrows:
        if not arrow.earlier:
            draw_head(drawing, arrow, path)
    for mark in layout.fighting:
        drawing.stamp(mark.sprite, mark.at)


def _washes(scene: Scene) -> tuple[Wash, ...]:
    """List the translucent colours that a scene lays over the ground."""
    washes = [side_colours.zone for side_colours in SIDE_COLOURS.values() if scene.zones]
    if any(piece.footing is Footing.LOOSE and len(piece.bases) > 1 for piece in scene.pieces):
        washes += [side_colours.patch for side_colours in SIDE_COLOURS.values()]
    return (*washes, SIGHT_WASH, GHOST_WASH) if scene.areas or scene.ghosts else tuple(washes)
