from itertools import combinations

import numpy as np
import pytest
import shapely

from rendering.canvas.view import STRIP, WIDTH, View
from rendering.labels.obstacles import Obstacles
from rendering.labels.placement import place_labels
from rendering.labels.plates import label_sprite, style_for
from rendering.units.footprints import silhouette
from rendering.units.groups import grouped
from rules.core.table.scene import Emblem
from tests.rendering import scenes
from tests.rendering.skirmishes import firefight, pitched_battle, raid

BATTLES = [scenes.deployment, scenes.midgame, scenes.melee, firefight, raid, pitched_battle]


def huddle():
    """Far more labels than fit around their units, in a corner of the table."""
    lone = (20, 20, 1, 1)
    pieces = [
        scenes.piece(
            f"R{n + 1}", Emblem.FOOT, 0.4 + n % 6 * 0.8, 0.4 + n // 6 * 0.8, formation=lone
        )
        for n in range(36)
    ]
    return scenes.scene(pieces=tuple(pieces))


def laid_out(scene):
    """The view, and each piece with its spot and its label's rectangle."""
    view = View.of(scene.table)
    pieces = grouped(scene.pieces)
    spots = place_labels(view, pieces, Obstacles(view, pieces, []))
    placed = []
    for piece, spot in zip(pieces, spots, strict=True):
        half = np.array(label_sprite(piece, style_for(view, scene.pieces)).image.size) / 2
        area = shapely.box(*(spot.centre - half), *(spot.centre + half))
        placed.append((piece, spot, area))
    return view, placed


@pytest.mark.parametrize("scene", [*BATTLES, huddle])
def test_labels_are_apart_and_inside_the_picture(scene):
    view, placed = laid_out(scene())
    areas = [area for *_, area in placed]
    assert all(shapely.box(0, STRIP, *view.size).covers(area) for area in areas)
    assert not any(one.intersection(other).area for one, other in combinations(areas, 2))


@pytest.mark.parametrize("scene", BATTLES)
def test_labels_are_pinned_to_their_units_and_hide_little(scene):
    view, placed = laid_out(scene())
    labels = shapely.union_all([area for *_, area in placed])
    for piece, spot, area in placed:
        unit = shapely.Polygon(silhouette(view, piece))
        assert unit.distance(shapely.Point(spot.pin)) < 1
        assert unit.distance(area) < 110
        assert unit.intersection(labels).area < 0.15 * unit.area


def test_ids_are_tall_enough_for_a_phone():
    image = label_sprite(scenes.piece("R8", Emblem.FOOT, 0, 0)).image
    digit = np.asarray(image.convert("L"))[4:-8, image.width - 30 : -12]
    # A digit stands about two thirds as tall as its type.
    assert (digit > 200).any(axis=1).sum() >= 0.64 * 0.027 * WIDTH


def test_the_sides_labels_differ_in_shape_and_lightness():
    red, blue = (label_sprite(scenes.piece(name, Emblem.FOOT, 0, 0)).image for name in ("R1", "B1"))
    assert (red.getpixel((4, 4))[3], blue.getpixel((4, 4))[3]) == (255, 0)
    dark, pale = (image.convert("L").getpixel((20, 4)) for image in (red, blue))
    assert pale - dark > 100


def test_every_troop_type_has_its_own_mark():
    labels = {label_sprite(scenes.piece("R1", emblem, 0, 0)).image.tobytes() for emblem in Emblem}
    assert len(labels) == len(Emblem)
