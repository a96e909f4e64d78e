"""Where skeletons may rise to join a fight (C62, F33)."""

from collections.abc import Iterator, Sequence
from itertools import product

from rules.brigades.battle import Battle
from rules.brigades.mechanics.table import shapes
from rules.brigades.mechanics.table.pathfinding import Pathfinder
from rules.brigades.mechanics.table.shapes import Footprint
from rules.brigades.profiles import Kind, Profile, Sheet, Trait
from rules.brigades.unit import Unit
from rules.core.sides import Side
from rules.core.table.geometry import Block, Edge, Point

SKELETONS = Sheet(
    profile=Profile(
        name="Risen Dead",
        type=Kind.INFANTRY,
        attacks=2,
        hits=3,
        armour=6,
        stands=3,
        traits=(Trait.UNDEAD,),
    )
)


def recruit(battle: Battle, side: Side) -> Unit:
    number = 1 + max(int(unit.id[1:]) for unit in battle.units.values() if unit.side is side)
    unit = Unit.muster(side.unit_id(number), SKELETONS)
    unit.raised = True
    return unit


def place(battle: Battle, side: Side, engagement: Sequence[str]) -> Footprint | None:
    """Find the legal place where most of the risen fight, on a flank or rear if they can."""

    def find() -> Footprint | None:
        pathfinder = Pathfinder.of(battle, recruit(battle, side))
        foes = [s for unit in battle.each(engagement) if unit.side is not side for s in unit.stands]

        def merit(footprint: Footprint) -> int:
            edges = [
                [shapes.edge_touched(foe, s) for foe in foes if shapes.touching(s, foe)]
                for s in footprint.stands
            ]
            flanking = sum(any(e not in (None, Edge.FRONT) for e in each) for each in edges)
            return 2 * sum(map(bool, edges)) + flanking

        distinct = dict.fromkeys(_spots(battle, side, engagement))
        spots = [spot for spot in distinct if pathfinder.fits(*spot.stands)]
        layout = battle.layout
        spots.sort(key=lambda spot: (-merit(spot), layout.remoteness(spot.centre)))
        legal = (spot for spot in spots if joins(battle, side, engagement, spot))
        return next(map(layout.numbered, legal), None)

    return battle.layout.recall(("raise", side, tuple(engagement)), find)


def joins(battle: Battle, side: Side, engagement: Sequence[str], footprint: Footprint) -> bool:
    """Say whether every stand would fight or support in an engagement, and leave it whole."""
    what_if, risen = battle.copy(), recruit(battle, side)
    risen.footprint, what_if.units[risen.id] = footprint, risen
    layout = what_if.layout
    fighting = {c.stand for c in layout.contacts_of(risen.id) if c.enemy in engagement}
    supporting = {support.stand for support in layout.supports if support.unit == risen.id}
    whole = set(engagement) <= set(layout.engagement_of(risen.id))
    return whole and fighting | supporting >= set(footprint.stands)


def _spots(battle: Battle, side: Side, engagement: Sequence[str]) -> Iterator[Footprint]:
    """List the lines and huddles that start against an enemy stand or behind a friendly one."""
    mould, count = Block(Point(0, 0), 0, *SKELETONS.size), SKELETONS.stands
    for unit in battle.each(engagement):
        for stand, edge in product(unit.stands, [Edge.REAR] if unit.side is side else Edge):
            first = mould.flush_with(stand, edge)
            for start in range(1 - count, 1):
                yield Footprint(
                    tuple(shapes.offset(first, (start + n) * mould.width, 0) for n in range(count))
                )
            for way in (-1, 1):
                huddle = (
                    shapes.offset(first, way * mould.width, 0),
                    shapes.offset(first, 0, -mould.depth),
                )
                yield Footprint((first, *huddle))
