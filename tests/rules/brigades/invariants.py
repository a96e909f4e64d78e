"""What must hold of every position that a battle stops in."""

from functools import lru_cache
from itertools import combinations

from rules.brigades.battle import PhaseName
from rules.brigades.mechanics.table import shapes
from rules.brigades.phases.command.commanders import MOST_ORDERS
from rules.brigades.profiles import Kind
from rules.brigades.vocabulary import BuiltIn
from tests.rules.brigades.table import RULES

SLACK = 3 * shapes.SKIN


def check(battle):
    for unit in battle.units.values():
        assert len(unit.roles) <= unit.sheet.stands, unit.id
        assert not unit.stands or len(unit.stands) == len(unit.roles), unit.id
        assert 0 <= unit.hits < unit.stand_hits, unit.id
        assert unit.orders <= MOST_ORDERS, unit.id
        assert not (unit.confused and unit.has(BuiltIn.NEVER_CONFUSED)), unit.id
        if unit.joined and not battle.result:
            host = battle.units[unit.joined]
            assert host.absent or host.touches(unit), unit.id
    if battle.result:
        return
    assert battle.phase is PhaseName.COMBAT or RULES.decision(battle).units
    for unit in battle.troops():
        nimble = unit.flies or unit.has(BuiltIn.ENTERS_WOODS) or unit.has(BuiltIn.STORMS_WALLS)
        assert stands_fit(battle.land, Kind.INFANTRY if nimble else unit.kind, unit.footprint), (
            unit.id
        )
    for one, other in combinations(battle.troops(), 2):
        assert not (one.touches(other) and overlap(one.footprint, other.footprint)), (
            one.id,
            other.id,
        )


@lru_cache
def stands_fit(land, kind, footprint):
    bodies = [stand.shrunk(SLACK) for stand in footprint.stands]
    closed = land.closed(kind, column=True)
    return (
        all(map(land.table.holds, bodies))
        and not any(body.covers(shape) for body in bodies for _, shape in closed)
        and not any(one.overlaps(other) for one, other in combinations(bodies, 2))
    )


@lru_cache
def overlap(one, other):
    return any(stand.shrunk(SLACK).covers(other.shape) for stand in one.stands)
