"""Units that stay off the table at deployment, and the places where they may come on."""

from collections.abc import Iterator, Sequence
from itertools import product

import shapely

from rules.brigades.battle import Battle, Referee
from rules.brigades.ground import EFFECTS
from rules.brigades.mechanics.table import shapes
from rules.brigades.mechanics.table.footprints import Footprint, Formation, centred, merged
from rules.brigades.mechanics.table.pathfinding import Pathfinder
from rules.brigades.mechanics.table.shapes import SKIN, apart
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn
from rules.core.chance.events import Declared
from rules.core.ranked import battle_line
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.table.geometry import Block, Point
from rules.core.text.words import centimetres as cm
from rules.core.text.words import count, listing

NEAR_EDGE = 3
"""A point this near an edge is taken to be on it."""
HERD_CLEAR = 1
RARE_PER = 1000
_UNSPENT = 100
"""A battle does not keep its agreed size, so an army this far short of a thousand counts as one."""
_KINDS = BuiltIn.AMBUSH, BuiltIn.HERD_AMBUSH, BuiltIn.RARE_AMBUSH


def require_may_hide(battle: Battle, unit: Unit) -> bool:
    if unit.is_character or not any(map(unit.has, _KINDS)):
        raise Illegal(f"{unit} has no rule that lets it wait in ambush.")
    if unit.stands or unit.hidden:
        raise Illegal(f"{unit.id} has been deployed.", "C4")
    army = battle.army(unit.side)
    alike = [each for each in army if each.name == unit.name]
    most = len(alike)
    if unit.has(BuiltIn.HERD_AMBUSH):
        most //= 2
    elif unit.has(BuiltIn.RARE_AMBUSH):
        most = max((sum(each.sheet.cost for each in army) + _UNSPENT) // RARE_PER, 1)
    if sum(each.hidden for each in alike) >= most:
        raise Illegal(f"This army may hide at most {count(most, 'unit')} of {unit.name}.")
    if all(each.hidden or each.is_character or each is unit for each in army):
        raise Illegal("An army must put at least one unit on the table.")
    return True


def hide(referee: Referee, unit: Unit) -> None:
    require_may_hide(referee.battle, unit)
    unit.hidden = True
    text = f"{unit} waits in ambush, off the table."
    referee.record(Declared(action="hide", unit=unit.id, text=text))


def places(
    battle: Battle, units: Sequence[Unit], point: Point, facing: float | None
) -> list[Footprint]:
    """Form units up round a point, or refuse it. They face the nearest enemy unless told."""
    if battle.table.margin(point) < -SKIN:
        raise Illegal(f"{point} is off the table.")
    in_cover = _is_dense(battle, point)
    inward = None if in_cover else _way_in(battle, units[0].side, point)
    enemy = min(
        (each.footprint.centre for each in battle.troops(units[0].side.enemy)),
        key=lambda centre: (apart(point, centre), *battle.layout.remoteness(centre)),
        default=battle.land.middle,
    )
    if facing is None:
        facing = round(point.bearing_to(enemy)) if inward is None else inward
    refusals = []
    for shape, abreast in product((Formation.LINE, Formation.COLUMN), (True, False)):
        formed = _formed(battle, units, Block(point, facing % 360, 0, 0), shape, abreast)
        if inward is not None:
            formed = _against_the_edge(battle, units[0], formed, inward)
        faults = (_fault(battle, *each, in_cover) for each in zip(units, formed, strict=True))
        if not (fault := next(filter(None, faults), None)):
            return [battle.layout.numbered(each) for each in formed]
        refusals.append(fault)
    raise Illegal(f"At {point}, {refusals[0]}.")


def likely_points(battle: Battle, side: Side) -> Iterator[tuple[str, Point]]:
    """List the dense terrain and the edges, those nearest to an enemy first."""
    enemies = [each.footprint for each in battle.troops(side.enemy)]
    level = sum(each.centre.y for each in enemies) / len(enemies) if enemies else None
    middle, width = battle.land.middle, battle.table.width
    found = [
        (f"in the {piece.kind}", Point(shape.centroid.x, shape.centroid.y).rounded())
        for piece, shape, effect in battle.land.pieces
        if effect.dense
    ]
    found += [("at the edge", Point(x, level or middle.y).rounded()) for x in (0, width)]

    def promise(each: tuple[str, Point]) -> tuple[float, ...]:
        gaps = (shapely.Point(each[1]).distance(enemy.shape) for enemy in enemies)
        return shapes.settled(min(gaps, default=0)), *battle.layout.remoteness(each[1])

    yield from sorted(found, key=promise)
    yield "at your own edge", Point(middle.x, _own_edge(battle, side))


def require_company(units: Sequence[Unit]) -> None:
    if placed := [unit.id for unit in units if not unit.hidden]:
        raise Illegal(f"{listing(placed)} did not wait in ambush, or came on before.")
    if len(units) > 1 and not all(unit.has(BuiltIn.HERD_AMBUSH) for unit in units):
        raise Illegal("These units come on one at a time, and not as a brigade.")


def _is_dense(battle: Battle, point: Point) -> bool:
    return any(EFFECTS[piece.kind].dense for piece in battle.land.at(point))


def _own_edge(battle: Battle, side: Side) -> float:
    near_zero = battle_line.zone(battle.table, side, 1).centre.y < battle.land.middle.y
    return 0 if near_zero else battle.table.depth


def _way_in(battle: Battle, side: Side, point: Point) -> float:
    """Give the heading into the table from the edge that a point is on."""
    own = _own_edge(battle, side)
    gaps = {180 if own else 0: abs(point.y - own), 90: point.x, 270: battle.table.width - point.x}
    if gaps[heading := min(gaps, key=gaps.__getitem__)] > NEAR_EDGE:
        raise Illegal(
            f"An ambush comes from dense terrain, or from any edge but the enemy's. {point} is "
            "neither."
        )
    return heading


def _formed(
    battle: Battle, units: Sequence[Unit], frame: Block, shape: Formation, abreast: bool
) -> list[Footprint]:
    """Put the first unit on the point, and the others to each side of it or else behind it."""
    formed: list[Footprint] = []
    ways = battle.layout.ways(frame)
    for index, unit in enumerate(units):
        own = centred(frame.centre, frame.facing, unit.size, len(unit.roles), shape)
        if formed:
            (left, right), (back, _) = merged(formed).extent(frame)
            across = right + own.bounds.width / 2
            if ways[(index - 1) % 2] < 0:
                across = left - own.bounds.width / 2
            if abreast:
                own = own.slid(frame.facing + 90, across)
            else:
                own = own.slid(frame.facing, back - own.bounds.depth / 2)
        formed.append(own)
    return formed


def _against_the_edge(
    battle: Battle, unit: Unit, formed: Sequence[Footprint], inward: float
) -> list[Footprint]:
    far = battle.land.middle.y
    within = merged(formed).slid(inward, far)
    distance = far - Pathfinder.of(battle, unit).room(within, inward + 180)
    return [each.slid(inward, distance) for each in formed]


def _fault(battle: Battle, unit: Unit, place: Footprint, in_cover: bool) -> str | None:
    pathfinder = Pathfinder.of(battle, unit)
    if obstacle := next(filter(None, map(pathfinder.obstruction, place.stands)), None):
        return f"{unit.id} would be over {obstacle}"
    if enemies := pathfinder.enemies_touching(place):
        return f"{unit.id} would touch {enemies[0].id}"
    if not unit.has(BuiltIn.HERD_AMBUSH):
        return None
    if any(place.within(HERD_CLEAR, enemy.footprint) for enemy in pathfinder.enemies):
        return f"{unit.id} would be within {cm(HERD_CLEAR)} of an enemy"
    if in_cover and not all(battle.land.dense([stand]) for stand in place.stands):
        return f"a stand of {unit.id} would be wholly outside the dense terrain"
    return None
