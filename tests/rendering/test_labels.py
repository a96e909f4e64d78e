from dataclasses import replace
from itertools import combinations
from random import Random

import numpy as np
import pytest
import shapely

from rendering.canvas.view import STRIP, WIDTH, View
from rendering.labels.crowding import Label
from rendering.labels.memory import Memory
from rendering.labels.obstacles import Obstacles
from rendering.labels.placement import place_labels
from rendering.labels.plates import label_sprite, style_for
from rendering.units.footprints import silhouette
from rendering.units.groups import grouped
from rules.core.table.scene import Emblem, Sign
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


def laid_out(scene, series=None):
    """The view, and each piece with its spot and its label's rectangle."""
    view = View.of(scene.table)
    pieces = grouped(scene.pieces)
    spots = place_labels(view, pieces, Obstacles(view, pieces, []), series=series)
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
    assert_pinned_and_hiding_little(*laid_out(scene()))


def assert_pinned_and_hiding_little(view, placed):
    labels = shapely.union_all([area for *_, area in placed])
    for piece, spot, area in placed:
        unit = shapely.Polygon(silhouette(view, piece))
        assert unit.distance(shapely.Point(spot.pin)) < 1
        assert unit.distance(area) < 110
        assert unit.intersection(labels).area < 0.15 * unit.area


def moved(scene, index, distance):
    pieces = list(scene.pieces)
    pieces[index] = replace(pieces[index], block=pieces[index].block.advanced(distance))
    return replace(scene, pieces=tuple(pieces))


def spots_of(scene, series=None):
    return {piece.id: spot for piece, spot, _ in laid_out(scene, series)[1]}


def test_in_a_series_a_label_moves_aside_for_a_unit_and_does_not_jump_back_for_nothing():
    lone = (20, 20, 1, 1)
    unit, far = (scenes.piece(id, Emblem.FOOT, x, 20) for id, x in (("R1", 30), ("R2", 8)))
    alone, series = scenes.scene(pieces=(unit, far)), object()
    first = spots_of(alone, series)
    view = View.of(alone.table)
    x, y = first["R1"].centre
    under = (x - view.left) / view.scale, (view.bottom - y) / view.scale
    enemy = scenes.piece("B1", Emblem.FOOT, *under, formation=lone)
    joined = replace(alone, pieces=(unit, far, enemy))

    second = spots_of(joined, series)
    assert second["R1"] != first["R1"]
    assert second["R2"] == first["R2"]
    assert spots_of(alone, series)["R1"] == second["R1"]
    assert spots_of(alone) == spots_of(alone, object()) == first


@pytest.mark.parametrize("battle", BATTLES)
def test_labels_stay_apart_and_pinned_all_through_a_series(battle):
    luck, scene, series = Random(0), battle(), object()
    for _ in range(25):
        scene = moved(scene, luck.randrange(len(scene.pieces)), luck.uniform(-1, 2))
        view, placed = laid_out(scene, series)
        areas = [area for *_, area in placed]
        assert not any(one.intersection(other).area for one, other in combinations(areas, 2))
        for piece, spot, _ in placed:
            assert shapely.Polygon(silhouette(view, piece)).distance(shapely.Point(spot.pin)) < 1


@pytest.mark.parametrize("battle", BATTLES)
def test_labels_hide_little_when_a_unit_arrives_among_those_that_stay(battle):
    scene = battle()
    for late in range(len(scene.pieces)):
        series, others = object(), scene.pieces[:late] + scene.pieces[late + 1 :]
        laid_out(replace(scene, pieces=others), series)
        assert_pinned_and_hiding_little(*laid_out(scene, series))


def test_a_label_thinks_again_when_its_neighbour_needs_a_place_and_a_far_one_does_not():
    places = {"R1": 30, "R2": 33, "R3": 8}
    lone = (20, 20, 1, 1)
    pieces = [scenes.piece(id, Emblem.FOOT, x, 20, formation=lone) for id, x in places.items()]
    view, series, half = View.of(scenes.table()), object(), 30 + 15j
    obstacles = Obstacles(view, pieces, [])
    pins = [complex(*view.pixel(piece.block.centre)) for piece in pieces]
    labels = [Label(pin + 40j, pin, half) for pin in pins]
    Memory(series, view, pieces, [half] * 3, obstacles).remember(labels)

    assert Memory(series, view, pieces, [half] * 3, obstacles).staying() == dict(enumerate(labels))
    grown = Memory(series, view, pieces, [2 * half, half, half], obstacles)
    assert grown.staying() == {2: labels[2]}


def test_a_label_that_grows_makes_room_for_itself():
    scene, series = huddle(), object()
    laid_out(scene, series)
    pieces = list(scene.pieces)
    pieces[::5] = [replace(each, signs=frozenset({Sign.FLEEING})) for each in pieces[::5]]
    areas = [area for *_, area in laid_out(replace(scene, pieces=tuple(pieces)), series)[1]]
    assert not any(one.intersection(other).area for one, other in combinations(areas, 2))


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
