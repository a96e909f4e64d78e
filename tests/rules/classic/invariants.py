"""What is true of every Classic battle, whenever it waits for a player."""

from itertools import combinations

from rules.classic.battle import TURNS
from rules.core.chance.events import Destroyed, Wounded
from rules.core.ranked import ranks
from rules.core.table.geometry import Edge


def check(state):
    assert 0 <= state.turn <= TURNS
    standing = state.on_table()
    for unit in standing:
        assert 0 < unit.models <= unit.starting
        assert 0 <= unit.wounds < unit.stats.wounds
        assert list(unit.rows) == sorted(unit.rows, reverse=True), f"{unit}: {unit.rows}"
        assert min(unit.rows) > 0
        size = ranks.footprint(unit.rows, unit.profile.base)
        assert (unit.block.width, unit.block.depth) == size
        assert not state.among().obstruction(unit.block), f"{unit} is off the ground"
        assert not (unit.fleeing and (state.engaged(unit) or unit.unformed))
        assert state.engaged(unit) or not (unit.following_up or unit.has_fought)
        edges = [contact.edge for contact in state.contacts_of(unit)]
        assert len(edges) == len(set(edges)), f"{unit} has two enemies on one face"
    for first, second in combinations(standing, 2):
        assert not first.block.overlaps(second.block), f"{first} is over {second}"
    for contact in state.contacts:
        unit, enemy = state.units[contact.unit], state.units[contact.enemy]
        assert contact.mirror in state.contacts
        assert unit.side is not enemy.side
        assert not unit.destroyed
        assert Edge.FRONT in (contact.edge, contact.enemy_edge)


def check_every_model_is_accounted_for(state, events):
    for unit in state.units.values():
        own = [event for event in events if getattr(event, "unit", None) == unit.id]
        slain = sum(event.slain for event in own if isinstance(event, Wounded))
        fled = sum(event.models for event in own if isinstance(event, Destroyed))
        assert unit.models + slain + fled == unit.starting
