"""Sample battles on round bases and on stands, made without any ruleset."""

from itertools import cycle
from random import Random

from rules.core.sides import Side
from rules.core.table.geometry import Block, Point
from rules.core.table.scene import Base, Emblem, Footing, Marker, Piece, Sign, Stroke
from rules.core.table.terrain import Ground, Measure, Table, Terrain, Theme
from tests.rendering.scenes import arrow, blob, scene


def unit(name, emblem, x, y, facing, bases, footing, *signs, **parts):
    width = 2 * max(abs(base.right) + base.width / 2 for base in bases)
    depth = 2 * max(abs(base.ahead) + base.depth / 2 for base in bases)
    block, signs = Block(Point(x, y), facing, width, depth), frozenset(signs)
    return Piece(name, Side.of(name), block, bases, emblem, signs=signs, footing=footing, **parts)


def loose(name, emblem, x, y, facing=0, *signs, models=1, across=1, **parts):
    files, luck, pitch = min(models, 3 + (models > 6)), Random(name), across + 0.55
    ranks = -(-models // files)
    bases = tuple(
        Base(
            (n % files - (files - 1) / 2) * pitch + luck.uniform(-0.25, 0.25) * (models > 1),
            ((ranks - 1) / 2 - n // files) * pitch + luck.uniform(-0.25, 0.25) * (models > 1),
            across,
            across,
        )
        for n in range(models)
    )
    return unit(name, emblem, x, y, facing, bases, Footing.LOOSE, *signs, **parts)


def stands(name, emblem, x, y, facing=0, *signs, count=3, **parts):
    on_foot = emblem in (Emblem.FOOT, Emblem.SPEARS, Emblem.MISSILES, Emblem.BRUTES)
    width, depth = (4, 2) if on_foot else (2, 4)
    bases = tuple(Base((n - (count - 1) / 2) * width, 0, width, depth) for n in range(count))
    return unit(name, emblem, x, y, facing, bases, Footing.STANDS, *signs, **parts)


def slab(kind, x, y, width, depth, facing=0):
    return Terrain(kind=kind, outline=Block(Point(x, y), facing, width, depth).corners)


def yard(theme):
    terrain = (
        slab(Ground.BUILDING, 18, 24, 6, 4),
        slab(Ground.BUILDING, 41, 9, 3, 5),
        slab(Ground.ROCKS, 30, 12, 5, 4),
        slab(Ground.RUINS, 7, 11, 7, 5),
        slab(Ground.FOREST, 40, 26, 8, 6),
        slab(Ground.BROKEN, 6, 27, 7, 5),
        slab(Ground.RUINS, 29, 28, 5, 4),
    )
    return Table(name="Yard", width=48, depth=36, terrain=terrain, theme=theme)


def _markers():
    holders = ((12, Side.RED), (24, None), (36, Side.BLUE))
    return tuple(Marker(Point(x, 18), 3, holder) for x, holder in holders)


def firefight():
    pieces = (
        loose("R1", Emblem.TROOPERS, 8, 11, 20, Sign.ACTIVATED, models=5, wounds=1),
        loose("R2", Emblem.GUNNERS, 18, 12, 0, Sign.SHAKEN, models=3),
        loose("R3", Emblem.TANK, 25, 6, 10, across=2, wounds=3),
        loose("R4", Emblem.WALKER, 35, 12, 340, across=2),
        loose("R5", Emblem.AIRCRAFT, 44, 17, 320, models=2, across=2),
        loose("B1", Emblem.TROOPERS, 39, 25, 200, Sign.SHAKEN, Sign.ACTIVATED, models=6),
        loose("B2", Emblem.SKIMMER, 12, 24, 170, models=2, across=2),
        loose("B3", Emblem.GUNNERS, 29, 27, 190, models=4),
        loose("B4", Emblem.TANK, 22, 31, 180, across=2),
        loose("B5", Emblem.WALKER, 27, 20, 220, across=2, wounds=12),
    )
    arrows = (
        arrow(Stroke.SHOT, Side.BLUE, (27, 20), (18, 12)),
        arrow(Stroke.SHOT, Side.RED, (35, 12), (39, 25)),
        arrow(Stroke.MOVE, Side.RED, (5, 3), (8, 11)),
    )
    return scene(yard(Theme.SCIENCE_FICTION), pieces=pieces, arrows=arrows, markers=_markers())


def raid():
    def band(*details, **parts):
        return loose(*details, faces=False, **parts)

    pieces = (
        band("R1", Emblem.HERO, 21, 14, 0, Sign.WARDED, commander=True, wounds=2),
        band("R2", Emblem.SPEARS, 13, 16, 0, Sign.ENGAGED, models=10),
        band("R3", Emblem.MISSILES, 20, 6, 0, models=3),
        band("R4", Emblem.TOWER, 20, 6.4, 0, across=4),
        band("R5", Emblem.HORSE, 42, 15, 0, Sign.LADEN, models=3, across=2),
        band("R6", Emblem.ARTILLERY, 30, 4, 0, across=2),
        band("B1", Emblem.WIZARD, 25, 25, 180, commander=True),
        band("B2", Emblem.FOOT, 12, 20.6, 180, Sign.ENGAGED, Sign.ACTIVATED, models=8),
        band("B3", Emblem.MONSTER, 33, 21, 180, across=3, wounds=4),
        band("B4", Emblem.TOWER, 14, 31, 180, across=4),
        band("B5", Emblem.FLYER, 39, 31, 180, across=2),
    )
    parts = {"markers": _markers(), "chests": (Point(4, 18),), "clashes": (Point(12.4, 18.6),)}
    return scene(yard(Theme.FANTASY), pieces=pieces, **parts)


def province(theme=Theme.FANTASY):
    """Every kind of ground."""
    bends = [(118, -2), (112, 25), (121, 50), (116, 80), (128, 122)]
    stream = [*bends, *((x + 4, y) for x, y in reversed(bends))]
    terrain = (
        blob(Ground.HILL, 35, 85, 21, 14),
        blob(Ground.HILL, 33, 86, 10, 11).model_copy(update={"level": 2}),
        blob(Ground.HILL, 150, 25, 15, 12),
        blob(Ground.FOREST, 18, 38, 14, 12),
        blob(Ground.FOREST, 150, 95, 13),
        blob(Ground.VILLAGE, 92, 72, 13, 7),
        blob(Ground.MARSH, 135, 52, 10),
        blob(Ground.BROKEN, 62, 22, 9),
        blob(Ground.SCRUB, 72, 102, 10),
        blob(Ground.WATER, 168, 70, 9),
        blob(Ground.CLIFF, 8, 108, 9, 7),
        blob(Ground.ROCKS, 100, 12, 5),
        slab(Ground.RUINS, 100, 104, 14, 10, 15),
        Terrain(kind=Ground.STREAM, outline=stream),
        slab(Ground.ROAD, 90, 66, 184, 3, 356),
        slab(Ground.ROAD, 92, 35, 3, 62, 5),
        slab(Ground.BRIDGE, 120, 68.1, 10, 4.4, 356),
        slab(Ground.HEDGE, 45, 48, 22, 1.5, 10),
        slab(Ground.WALL, 70, 80, 18, 1, 340),
        slab(Ground.HIGH_WALL, 165, 48, 20, 2, 5),
        slab(Ground.BUILDING, 142, 76, 7, 5, 20),
    )
    measure = Measure.CENTIMETRES
    return Table(
        name="Province", width=180, depth=120, terrain=terrain, measure=measure, theme=theme
    )


def pitched_battle():
    """Thirty a side, in brigades, with a fight in the middle."""
    pieces, clashes = [], []
    kinds = cycle([Emblem.FOOT, Emblem.HORSE, Emblem.MISSILES, Emblem.SPEARS, Emblem.CHARIOT])
    for side, facing in ((Side.RED, 0), (Side.BLUE, 180)):
        names = (side.unit_id(number) for number in range(1, 31))
        for x, back, turn in (
            (22, 18, 10),
            (50, 24, 0),
            (105, 20, 350),
            (132, 28, 0),
            (160, 14, 0),
        ):
            emblem = next(kinds)
            frame = Block(Point(x, 55).step(facing, -back), facing + turn, 1, 1)
            size = stands("R1", emblem, 0, 0).block
            for right, ahead in ((-0.5, 0), (0.5, 0), (-0.5, -1), (0.5, -1)):
                at = frame.point(right * size.width, ahead * size.depth)
                signs = [Sign.ACTIVATED] * (x == 50) + [Sign.CONFUSED] * (x + ahead == 131)
                pieces.append(stands(next(names), emblem, *at, frame.facing, *signs))
            leader = Emblem.WIZARD if x == 50 else Emblem.HERO
            at, parts = frame.point(0, -11), {"faces": False, "commander": x == 105}
            pieces.append(loose(next(names), leader, *at, facing, across=2.5, **parts))
        for x in (66, 78):
            at = Point(x, 55).step(facing, -1)
            pieces.append(stands(next(names), Emblem.FOOT, *at, facing, Sign.ENGAGED, wounds=x % 4))
            clashes.append(Point(x, 55))
        at = Point(72, 55).step(facing, -3)
        pieces.append(stands(next(names), Emblem.SPEARS, *at, facing, Sign.ENGAGED))
        for x, emblem in ((80, Emblem.ARTILLERY), (38, Emblem.MACHINE)):
            at = Point(x, 55).step(facing, -42)
            pieces.append(stands(next(names), emblem, *at, facing, count=1 + (x > 50)))
    return scene(province(), pieces=tuple(pieces), clashes=tuple(clashes))
