"""What must hold of every position that a battle stops in."""

from itertools import combinations

from rules.brigades import shapes, turns
from rules.brigades.battle import Phase
from rules.brigades.command import MOST_ORDERS
from rules.brigades.profiles import Kind, Trait

SLACK = 3 * shapes.SKIN


def check(battle):
    troops = battle.troops()
    for unit in battle.units.values():
        assert len(unit.roles) <= unit.sheet.stands, unit.id
        assert not unit.stands or len(unit.stands) == len(unit.roles), unit.id
        assert 0 <= unit.hits < unit.profile.hits, unit.id
        assert unit.orders <= MOST_ORDERS, unit.id
        assert not (unit.confused and unit.has(Trait.UNDEAD)), unit.id
        if unit.joined and not battle.result:
            host = battle.units[unit.joined]
            assert host.absent or host.touches(unit), unit.id
    for unit in troops:
        check_ground(battle, unit)
    for one, other in combinations(troops, 2):
        if one.touches(other):
            for stand in one.stands:
                assert not stand.shrunk(SLACK).covers(other.footprint.shape), (one.id, other.id)
    if battle.phase is Phase.COMMAND and not battle.result:
        for unit in troops:
            assert battle.engaged(unit) or not (unit.hits or unit.exposed) or stranded(battle), (
                unit.id
            )
    if not battle.result:
        assert battle.phase is Phase.COMBAT or turns.on_offer(battle)


def stranded(battle):
    """A unit can be left alone in mid-turn, when its enemy fades or is shot down."""
    return any(unit.lost for unit in battle.units.values())


def check_ground(battle, unit):
    closed = (
        battle.land.closed(Kind.INFANTRY, column=True)
        if unit.flies
        else battle.land.closed(unit.kind, column=True)
    )
    for stand in unit.stands:
        body = stand.shrunk(SLACK)
        assert battle.table.holds(body), unit.id
        assert not any(body.covers(shape) for _, shape in closed), unit.id
        assert not any(body.overlaps(other) for other in unit.stands if other is not stand), unit.id
