"""Sample battles, made without any ruleset."""

from dataclasses import replace
from random import Random

from rules.core.sides import Side
from rules.core.table.geometry import Block, Edge, Point
from rules.core.table.scene import (
    Area,
    Arrow,
    Base,
    Emblem,
    Ghost,
    Marker,
    Piece,
    Scene,
    Shade,
    SideScore,
    Sign,
    Stroke,
    Zone,
)
from rules.core.table.terrain import Ground, Table, Terrain

# Base width and depth in mm, models, and files.
FORMATIONS = {
    Emblem.FOOT: (20, 20, 20, 5),
    Emblem.HORSE: (25, 50, 8, 4),
    Emblem.ARTILLERY: (50, 50, 1, 1),
    Emblem.SPEARS: (20, 20, 22, 6),
    Emblem.MONSTER: (50, 100, 1, 1),
    Emblem.MISSILES: (20, 20, 12, 6),
    Emblem.BRUTES: (40, 40, 6, 3),
    Emblem.CHARIOT: (50, 100, 1, 1),
    Emblem.BEASTS: (20, 40, 10, 5),
    Emblem.FLYER: (50, 50, 1, 1),
    Emblem.SWARM: (40, 40, 3, 3),
}


def piece(name, emblem, x, y, facing=0, *signs, commander=False, formation=None):
    width, depth, models, files = formation or FORMATIONS.get(emblem, (50, 50, 1, 1))
    width, depth, ranks = width / 25.4, depth / 25.4, -(-models // files)
    bases = tuple(
        Base(
            (n % files - (files - 1) / 2) * width,
            ((ranks - 1) / 2 - n // files) * depth,
            width,
            depth,
        )
        for n in range(models)
    )
    block = Block(Point(x, y), facing, files * width, ranks * depth)
    return Piece(name, Side.of(name), block, bases, emblem, commander, frozenset(signs))


def blob(kind, x, y, radius, points=9):
    random = Random(f"{x},{y}")
    outline = [
        Point(x, y).step(360 * n / points, radius * random.uniform(0.75, 1.15))
        for n in range(points)
    ]
    return Terrain(kind=kind, outline=outline)


def house(x, y, facing, width, depth):
    return Terrain(kind=Ground.BUILDING, outline=Block(Point(x, y), facing, width, depth).corners)


def table(width=60, depth=40):
    x, y = width / 60, depth / 40
    terrain = (
        blob(Ground.FOREST, 9 * x, 25 * y, 6.5, 11),
        blob(Ground.FOREST, 50 * x, 12 * y, 5.5),
        blob(Ground.WATER, 41 * x, 29 * y, 5, 12),
        blob(Ground.ROCKS, 19 * x, 12 * y, 3, 7),
        house(24 * x, 30 * y, 25, 5, 3.2),
        house(55 * x, 29 * y, 100, 4, 3),
    )
    return Table(name=f"Sample {width}", width=width, depth=depth, terrain=terrain)


def scene(ground=None, **parts):
    scores = (
        SideScore(Side.RED, "The Iron Margraves", 150, True),
        SideScore(Side.BLUE, "Wardens of the Everlasting Silver Marches", 1275, False),
    )
    plain = Scene(ground or table(), "Turn 3 of 7", "Strategic phase", scores, "A battle")
    return replace(plain, **parts)


def arrow(stroke, side, *path):
    return Arrow(stroke, side, tuple(Point(*point) for point in path))


def deployment():
    """Twelve a side, an inch apart, with their backs to the table's edge."""
    pieces, emblems = [], [*FORMATIONS, Emblem.FOOT]
    for side in Side:
        x = 8
        for number, emblem in enumerate(emblems if side is Side.RED else emblems[::-1], 1):
            unit = piece(side.unit_id(number), emblem, 0, 0, commander=number in (1, 6))
            width, depth = unit.block.width, unit.block.depth
            y, facing = (depth / 2, 0) if side is Side.RED else (48 - depth / 2, 180)
            pieces.append(replace(unit, block=unit.block.at(Point(x + width / 2, y), facing)))
            x += width + 1
    zones = (
        Zone(Side.RED, Block(Point(36, 5.75), 0, 72, 11.5), "Red deploys here"),
        Zone(Side.BLUE, Block(Point(36, 42.25), 180, 72, 11.5), "Blue deploys here"),
    )
    markers = tuple(Marker(Point(x, 24), 3.76) for x in (22, 36, 62))
    return scene(
        table(72, 48), pieces=tuple(pieces), zones=zones, markers=markers, title="Deployment"
    )


def midgame():
    pieces = (
        piece("R1", Emblem.FOOT, 29, 17, 10, Sign.ACTIVATED, commander=True),
        piece("R2", Emblem.HORSE, 12, 14, 340),
        piece("R3", Emblem.MISSILES, 50, 13, 335, Sign.ACTIVATED),
        piece("R4", Emblem.ARTILLERY, 36, 4, 0),
        piece("R5", Emblem.BRUTES, 39, 14, 0),
        piece("R6", Emblem.SPEARS, 6, 5, 200, Sign.FLEEING),
        piece("R7", Emblem.MONSTER, 22, 19, 20, formation=(100, 150, 1, 1)),
        piece("R8", Emblem.FOOT, 44, 6, 0, commander=True, formation=(20, 20, 1, 1)),
        piece("B1", Emblem.SPEARS, 32, 28, 185, commander=True),
        piece("B2", Emblem.MISSILES, 9, 25, 160),
        piece("B3", Emblem.HORSE, 49, 23, 215, Sign.ACTIVATED),
        piece("B4", Emblem.CHARIOT, 18, 29, 170, formation=(50, 100, 2, 2)),
        piece("B5", Emblem.FLYER, 40, 22, 200),
        piece("B6", Emblem.ARTILLERY, 30, 37, 180),
        piece("B7", Emblem.SWARM, 14, 35, 180),
        piece("B8", Emblem.BEASTS, 56, 20, 190),
    )
    arrows = (
        arrow(Stroke.MOVE, Side.RED, (26, 6), (28, 11), (29, 17)),
        arrow(Stroke.MOVE, Side.BLUE, (50, 36), (51, 27), (49, 23)),
        arrow(Stroke.CHARGE, Side.RED, (12, 14), (9, 25)),
        arrow(Stroke.FLIGHT, Side.RED, (5, 15), (6, 5)),
        arrow(Stroke.SHOT, Side.RED, (50, 13), (40, 22)),
        arrow(Stroke.SPELL, Side.BLUE, (32, 28), (39, 14)),
        arrow(Stroke.MOVE, Side.RED, (39, 13.7), (39, 14)),
    )
    holders = ((15, Side.RED), (33, None), (52, Side.BLUE))
    markers = tuple(Marker(Point(x, 20), 3.76, holder) for x, holder in holders)
    return scene(pieces=pieces, arrows=arrows, markers=markers)


def melee():
    """Four fights side by side, with charges to flank and rear."""
    pieces, clashes = [], []
    emblems = iter([*FORMATIONS, *FORMATIONS])
    numbers = {side: iter(range(1, 13)) for side in Side}
    fights = (
        (Side.BLUE, 24, 22, 180, list(Edge)),
        (Side.RED, 36, 23, 15, [Edge.FRONT, Edge.RIGHT, Edge.REAR]),
        (Side.BLUE, 49, 23, 200, [Edge.FRONT, Edge.LEFT]),
        (Side.RED, 29, 10, 350, [Edge.FRONT, Edge.LEFT, Edge.RIGHT]),
    )
    for side, x, y, facing, edges in fights:
        name = side.unit_id(next(numbers[side]))
        target = piece(name, Emblem.SPEARS, x, y, facing, Sign.ENGAGED, commander=True)
        pieces.append(target)
        for edge in edges:
            name = side.enemy.unit_id(next(numbers[side.enemy]))
            unit = piece(name, next(emblems), 0, 0, 0, Sign.ENGAGED, Sign.ACTIVATED)
            pieces.append(replace(unit, block=unit.block.flush_with(target.block, edge)))
            clashes.append(target.block.middle(edge))
    return scene(table(72, 48), pieces=tuple(pieces), clashes=tuple(clashes), phase="Combat phase")


def ghosts(unit, *places):
    """Numbered, each at an x, a y and a facing."""
    return tuple(
        Ghost(replace(unit, block=unit.block.at(Point(x, y), facing)), str(number))
        for number, (x, y, facing) in enumerate(places, 1)
    )


def rectangle(left, bottom, right, top):
    return Point(left, bottom), Point(right, bottom), Point(right, top), Point(left, top)


def choices():
    """A close-up of six moves that overlap, with both shades."""
    battle = midgame()
    places = (29, 23, 10), (29, 20, 10), (29, 17, 50), (29, 17, 340), (32, 22, 40), (29, 23, 10)
    moves = ghosts(battle.pieces[0], *places)
    areas = (
        Area(Shade.SIGHT, (Point(29, 19), Point(52, 40), Point(10, 40))),
        Area(Shade.THREAT, rectangle(26, 18, 44, 26), (rectangle(34, 20, 37, 23),)),
    )
    focus = tuple(corner for move in moves for corner in move.piece.block.corners)
    return replace(battle, ghosts=moves, areas=areas, focus=focus, arrows=())
