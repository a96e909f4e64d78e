"""Random battles, with what must always be true checked after every order."""

import random
from collections import Counter
from functools import cache
from itertools import combinations

import pytest

from rules.core.chance.dice import LooseDice
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.core.table.geometry import Edge, turn_between
from rules.core.table.terrain import Ground
from rules.play.self_play import random_player, random_setup, self_play
from rules.registry import FLAGSHIP
from tests.support.game import NoDice

BATTLES = range(4)


def any_step(state, luck):
    x, y = luck.uniform(0, state.table.width), luck.uniform(0, state.table.depth)
    other = luck.choice(list(state.units))
    return luck.choice(
        [
            f"advance {luck.uniform(0, 8):.2f}",
            f"{luck.choice(['left', 'right'])} {luck.choice([luck.randint(0, 180), 45, 90])}",
            f"to {x:.1f},{y:.1f}",
            f"to {x:.1f},{y:.1f} facing {other}",
            f"toward {other}",
            f"toward {other} facing {luck.randint(0, 359)}",
            f"face {other}",
            f"shoot {other}",
        ]
    )


def any_deployment(state, side, luck):
    x, deep = luck.uniform(0, state.table.width), luck.uniform(0, 18)
    y = deep if side is Side.RED else state.table.depth - deep
    return f"deploy {x:.1f},{y:.1f} facing {luck.randint(0, 359)}"


def typist(ruleset, state, side, luck):
    """Types what it likes. When that is refused, it heads for the enemy or takes an option."""
    decision = ruleset.decision(state)
    id = luck.choice([id for id in decision.units if Side.of(id) is side])
    steps = "; ".join(any_step(state, luck) for _ in range(luck.randint(1, 3)))
    nearest = min(state.army(side.enemy), key=lambda e: e.block.gap(state.units[id].block))
    wishes = [any_deployment(state, side, luck)] if decision.secret else [steps]
    wishes += [f"toward {nearest.id}"]
    for wish in wishes:
        if luck.random() < 0.4 and is_legal(state, side, f"{id} {wish}"):
            return f"{id} {wish}"
    for option in ruleset.options(state, side, id) + ruleset.options(state, side):
        ruleset.apply(state, side, option.order, LooseDice(0))
    return random_player(ruleset, state, side, luck)


def is_legal(state, side, order):
    try:
        FLAGSHIP.apply(state, side, order, LooseDice(0))
    except Refusal:
        with pytest.raises(Refusal):
            FLAGSHIP.apply(state, side, order, NoDice())
        return False
    return True


def check_ground(state):
    table, standing = state.table, state.on_table()
    for unit in standing:
        inner = unit.block.shape.buffer(-0.01)
        left, bottom, right, top = inner.bounds
        assert 0 <= left < right <= table.width, unit
        assert 0 <= bottom < top <= table.depth, unit
        assert not any(inner.intersects(p.shape) for p in table.terrain if p.kind != Ground.FOREST)
        assert (unit.block.width, unit.block.depth) == pytest.approx(unit.size)
    for first, second in combinations(standing, 2):
        assert first.block.shape.intersection(second.block.shape).area < 0.02, (first, second)


def check_contacts(state):
    assert len({(c.unit, c.edge) for c in state.contacts}) == len(state.contacts)
    assert len({(c.unit, c.enemy) for c in state.contacts}) == len(state.contacts)
    for contact in state.contacts:
        unit, enemy = state.units[contact.unit], state.units[contact.enemy]
        assert contact.mirror in state.contacts
        assert unit.side is not enemy.side
        assert not unit.destroyed
        assert not unit.fleeing
        assert Edge.FRONT in (contact.edge, contact.enemy_edge)
        outwards = unit.block.outward(contact.edge), enemy.block.outward(contact.enemy_edge)
        assert abs(turn_between(*outwards)) == pytest.approx(180, abs=0.01)
        # Only casualties can open a gap (G4).
        shrunk = any(each.models < each.sheet.models for each in (unit, enemy))
        assert shrunk or unit.block.gap(enemy.block) < 0.02


def check_models(state, ledger, events):
    for event in events:
        match event.event:
            case "wounds":
                ledger[event.unit] -= event.slain
            case "heal":
                ledger[event.unit] += event.returned
            case "destroyed":
                ledger[event.unit] -= event.models
    for facts in FLAGSHIP.views.facts(state)["units"]:
        id = facts["id"]
        assert 0 <= facts["models"] == ledger[id] <= state.units[id].sheet.models
        assert 0 <= facts["wounds"] < facts["stats"]["wounds"]


def check_saving(state, side, order):
    saved = FLAGSHIP.save(state)
    loaded = FLAGSHIP.load(saved)
    assert loaded == state
    first, second = (FLAGSHIP.play(each, side, order, LooseDice(1)) for each in (state, loaded))
    assert first == second
    assert FLAGSHIP.save(state) == saved


@cache
def battle(seed):
    """Play and check one battle, and count what happened in it."""
    setup = random_setup(FLAGSHIP, FLAGSHIP.armoury().sizes[seed % 4], random.Random(seed))
    state = FLAGSHIP.start(setup).state
    ledger = {id: unit.models for id, unit in state.units.items()}
    happenings = Counter()
    for played in self_play(FLAGSHIP, setup, dict.fromkeys(Side, typist), seed):
        check_saving(state, played.side, played.order)
        state, events = played.outcome.state, played.outcome.events
        check_ground(state)
        check_contacts(state)
        check_models(state, ledger, events)
        happenings.update(getattr(event, "how", event.event) for event in events)
    assert state.result
    return happenings


@pytest.mark.parametrize("seed", BATTLES)
def test_a_random_battle_breaks_no_invariant_and_ends_once(seed):
    assert battle(seed)["end"] == 1


def test_the_battles_are_real_ones():
    happenings = sum(map(battle, BATTLES), Counter())
    assert {"charge", "melee", "fight", "flight", "shot", "spell", "destroyed"} <= set(happenings)
