"""The rules have no left or right: a mirrored position gives the mirrored result."""

import random
import re
from dataclasses import fields, is_dataclass, replace
from itertools import product

from rules.core.chance.dice import LooseDice
from rules.core.chance.events import Roll
from rules.core.game.answers import Action
from rules.core.refusals import Refusal
from rules.core.table.geometry import Block, Edge, Point, turn_between
from rules.core.table.terrain import Measure, Table, Terrain
from tests.support.battles import offered, states

_OTHER = {Edge.LEFT: Edge.RIGHT, Edge.RIGHT: Edge.LEFT, "left": "right", "right": "left"}
_NUMBER = r"-?[0-9]+(?:\.[0-9]+)?"
CLOSE = 0.06
DUELS = 30


def mirrored(thing, width):
    """Any part of a battle, reflected across the middle of the table."""
    match thing:
        case Point(x, y):
            return Point(round(width - x, 9), y)
        case Block():
            return thing._replace(centre=mirrored(thing.centre, width), facing=-thing.facing % 360)
        case Edge():
            return _OTHER.get(thing, thing)
        case Table() | Terrain():
            return thing.model_copy(update={k: mirrored(v, width) for k, v in thing})
        case dict():
            return {key: mirrored(value, width) for key, value in thing.items()}
        case tuple() if type(thing) is tuple:
            return tuple(mirrored(each, width) for each in thing)
        case _ if is_dataclass(thing):
            parts = {f.name: mirrored(getattr(thing, f.name), width) for f in fields(thing)}
            if "facing" in parts:
                parts["facing"] = -parts["facing"] % 360
            return replace(thing, **parts)
    return thing


def mirrored_order(order, width):
    order = re.sub(f"({_NUMBER})(?=,{_NUMBER})", lambda x: f"{width - float(x[0]):.6f}", order)
    order = re.sub(
        rf"\b(facing|face|veer) ({_NUMBER})(?![0-9.,])",
        lambda aim: f"{aim[1]} {-float(aim[2]) % 360:.6f}",
        order,
    )
    return re.sub(r"\b(left|right)\b", lambda way: _OTHER[way[0]], order)


def played(ruleset, state, side, order, seed):
    try:
        return ruleset.play(state, side, order, LooseDice(seed))
    except Refusal as refusal:
        return refusal


def rolls(outcome):
    return [
        (event.unit, event.purpose, event.target, event.dice)
        for event in outcome.events
        if isinstance(event, Roll)
    ]


def bases(ruleset, state):
    return {
        piece.id: [
            Block(piece.block.point(base.right, base.ahead), piece.block.facing + base.turn, 0, 0)
            if piece.faces
            else Block(piece.block.point(base.right, base.ahead), 0, 0, 0)
            for base in piece.bases
        ]
        for piece in ruleset.scene(state, None).pieces
    }


def alike(one, other):
    turned = abs(turn_between(one.facing, other.facing))
    return one.centre.distance_to(other.centre) < CLOSE and turned < 1.1


def check(ruleset, state, twin, side, order, seed):
    """Give an order in a position and in its mirror image, and return both outcomes."""
    width = state.table.width
    one = played(ruleset, state, side, order, seed)
    other = played(ruleset, twin, side, mirrored_order(order, width), seed)
    assert isinstance(one, Refusal) == isinstance(other, Refusal), (order, one, other)
    if isinstance(one, Refusal):
        return None
    assert rolls(one) == rolls(other), order
    assert one.state.result == other.state.result, order
    here, there = bases(ruleset, one.state), bases(ruleset, other.state)
    assert {id: len(each) for id, each in here.items()} == {
        id: len(each) for id, each in there.items()
    }, order
    for id, places in here.items():
        for place in places:
            assert any(alike(mirrored(place, width), each) for each in there[id]), (order, id)
    if decision := ruleset.decision(one.state):
        assert ruleset.decision(other.state).units == decision.units, order
    return one.state, other.state


def test_each_order_of_a_real_battle_mirrors(ruleset):
    luck, checked = random.Random(1), set()
    for state in states(ruleset)[:-1]:
        decision = ruleset.decision(state)
        if not decision.moment.turn:
            continue  # An automatic line is filled from one end, and the player may refuse it.
        side, twin = decision.sides[0], mirrored(state, state.table.width)
        by_action = {o.action: o for o in offered(ruleset, state, decision, side, 1)}
        for option in luck.sample(list(by_action.values()), min(2, len(by_action))):
            assert check(ruleset, state, twin, side, option.text, luck.random())
            checked.add(option.action)
    assert checked >= {Action.MOVE, Action.PASS}


def duel(ruleset, luck):
    """A position file with three units at close quarters, and its mirror image."""
    table = states(ruleset)[0].table
    scale = 2.5 if table.measure is Measure.CENTIMETRES else 1
    entries = sorted({unit.entry for army in ruleset.armoury().armies() for unit in army.units})
    units = [
        {
            "id": id,
            "entry": luck.choice(entries),
            "at": [round(scale * (middle + luck.uniform(-7, 7)), 2) for middle in (21, 18)],
            "facing": luck.choice([0, 90, 180, 270, luck.randrange(360)]),
        }
        for id in ("R1", "B1", luck.choice(["R2", "B2"]))
    ]
    if not any(piece.faces for piece in ruleset.scene(states(ruleset)[-2], None).pieces):
        units = [{k: v for k, v in unit.items() if k != "facing"} for unit in units]
    state = ruleset.position({"unit": units})
    for unit in units:
        unit["at"][0] = state.table.width - unit["at"][0]
        unit.update({"facing": -unit["facing"] % 360} if "facing" in unit else {})
    return state, ruleset.position({"unit": units})


def settled(ruleset, state):
    dice = LooseDice(0)
    while outcome := ruleset.proceed(state, dice):
        state = outcome.state
    return state


def test_a_fight_at_close_quarters_mirrors(ruleset):
    checked = set()
    for seed in range(DUELS):
        luck = random.Random(seed)
        try:
            state, twin = (settled(ruleset, each) for each in duel(ruleset, luck))
        except Refusal:
            continue  # They overlap.
        for _ in range(8):
            if not (decision := ruleset.decision(state)):
                break
            side = decision.sides[0]
            # Orders that are not on offer must be refused from both sides alike.
            for unit, enemy in product(decision.units, state.army(side.enemy)):
                for verb in ("charge", "shoot"):
                    if check(ruleset, state, twin, side, f"{unit} {verb} {enemy.id}", seed):
                        checked.add(verb)
            options = offered(ruleset, state, decision, side, 1)
            charges = [option for option in options if option.action is Action.CHARGE]
            order = luck.choice(charges or options).text
            state, twin = check(ruleset, state, twin, side, order, luck.random())
    assert checked == {"charge", "shoot"} & {verb.phrases[0] for verb in ruleset.verbs}
