"""Where skeletons may rise to join a fight (C62, F33)."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from rules.brigades.battle import Battle, Referee
from rules.brigades.mechanics.standing_orders import RAISE
from rules.brigades.mechanics.table import shapes
from rules.brigades.mechanics.table.footprints import Footprint
from rules.brigades.mechanics.table.pathfinding import Pathfinder
from rules.brigades.profiles import Kind, Profile, Sheet, Trait
from rules.brigades.unit import Unit
from rules.core.game.questions import Answer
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


class _Spot(NamedTuple):
    """A place for the risen, which starts from one edge of a unit."""

    footprint: Footprint
    unit: str
    edge: Edge

    def kind(self, side: Side) -> str:
        """Give the standing order that the place suits, for the side that raises."""
        if Side.of(self.unit) is side:
            return "support"
        return "flank" if self.edge.is_flank else self.edge


def recruit(battle: Battle, side: Side) -> Unit:
    number = 1 + max(int(unit.id[1:]) for unit in battle.units.values() if unit.side is side)
    unit = Unit.muster(side.unit_id(number), SKELETONS)
    unit.raised = True
    return unit


def place(battle: Battle, caster: Unit, engagement: Sequence[str]) -> Footprint | None:
    """Find the legal place that best suits the caster's standing order."""
    side, wish = caster.side, battle.wish(RAISE, caster)

    def find() -> Footprint | None:
        spots = _ranked(battle, side, engagement)
        spots.sort(key=lambda spot: spot.kind(side) != wish)
        legal = (s.footprint for s in spots if joins(battle, side, engagement, s.footprint))
        return next(map(battle.layout.numbered, legal), None)

    return battle.layout.recall(("raise", side, tuple(engagement), wish), find)


def as_chosen(referee: Referee, caster: Unit, engagement: Sequence[str]) -> Footprint:
    """Ask the caster's owner, who is offered the best legal place at each edge of each unit."""
    battle, side = referee.battle, caster.side
    foes, answers = _foes(battle, side, engagement), dict[Answer, Footprint]()
    for spot in _ranked(battle, side, engagement):
        friendly = Side.of(spot.unit) is side
        word = f"behind {spot.unit}" if friendly else f"{spot.unit} {spot.edge}"
        is_new = all(word != each.word for each in answers)
        if is_new and joins(battle, side, engagement, spot.footprint):
            stands = spot.footprint.stands
            fighting = sum(any(shapes.touching(s, foe) for foe in foes) for s in stands)
            label = f"Behind {spot.unit}" if friendly else f"At {spot.unit}'s {spot.edge}"
            detail = f"{fighting} in contact" if fighting else "in support"
            answers[Answer(word, label, stands, detail)] = battle.layout.numbered(spot.footprint)
    return referee.ask(RAISE, caster, "Where do the dead rise?", answers)


def _foes(battle: Battle, side: Side, engagement: Sequence[str]) -> list[Block]:
    return [s for unit in battle.each(engagement) if unit.side is not side for s in unit.stands]


def _ranked(battle: Battle, side: Side, engagement: Sequence[str]) -> list[_Spot]:
    """List the places with room, first those where most fight, on a flank or rear if they can."""
    pathfinder, layout = Pathfinder.of(battle, recruit(battle, side)), battle.layout
    foes = _foes(battle, side, engagement)

    def merit(footprint: Footprint) -> int:
        edges = [
            [shapes.edge_touched(foe, s) for foe in foes if shapes.touching(s, foe)]
            for s in footprint.stands
        ]
        flanking = sum(any(e not in (None, Edge.FRONT) for e in each) for each in edges)
        return 2 * sum(map(bool, edges)) + flanking

    distinct = {spot.footprint: spot for spot in _spots(battle, side, engagement)}.values()
    spots = (spot for spot in distinct if pathfinder.fits(*spot.footprint.stands))
    return sorted(spots, key=lambda s: (-merit(s.footprint), layout.remoteness(s.footprint.centre)))


def joins(battle: Battle, side: Side, engagement: Sequence[str], footprint: Footprint) -> bool:
    """Say whether every stand would fight or support in an engagement, and leave it whole."""
    what_if, risen = battle.copy(), recruit(battle, side)
    risen.footprint, what_if.units[risen.id] = footprint, risen
    layout = what_if.layout
    fighting = {c.stand for c in layout.contacts_of(risen.id) if c.enemy in engagement}
    supporting = {support.stand for support in layout.supports if support.unit == risen.id}
    whole = set(engagement) <= set(layout.engagement_of(risen.id))
    return whole and fighting | supporting >= set(footprint.stands)


def _spots(battle: Battle, side: Side, engagement: Sequence[str]) -> Iterator[_Spot]:
    """List the lines and huddles that start against an enemy stand or behind a friendly one."""
    mould, count = Block(Point(0, 0), 0, *SKELETONS.size), SKELETONS.stands
    for unit in battle.each(engagement):
        for stand, edge in product(unit.stands, [Edge.REAR] if unit.side is side else Edge):
            first = mould.flush_with(stand, edge)
            for start in range(1 - count, 1):
                line = (shapes.offset(first, (start + n) * mould.width, 0) for n in range(count))
                yield _Spot(Footprint(tuple(line)), unit.id, edge)
            for way in (-1, 1):
                huddle = (
                    shapes.offset(first, way * mould.width, 0),
                    shapes.offset(first, 0, -mould.depth),
                )
                yield _Spot(Footprint((first, *huddle)), unit.id, edge)
