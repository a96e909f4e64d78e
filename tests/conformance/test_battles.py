"""What every ruleset promises about orders, saves and self-play."""

import json
import random
from contextlib import suppress

import pytest

from rules.core.chance.dice import LooseDice
from rules.core.chance.events import EVENTS, Ended, Result, Roll
from rules.core.game.answers import Action, Level, Setup
from rules.core.refusals import OutOfTurn, Refusal
from rules.core.sides import Side
from rules.core.table.terrain import Measure
from rules.play import plans
from rules.play.report import report
from rules.play.self_play import random_player, random_setup
from tests.support.battles import CountedDice, history, offered, positions, smallest, states

SHORT_COMMANDS = (Action.MOVE, Action.CHARGE, Action.SHOOT, Action.ABILITY, Action.RALLY)


def test_a_battle_reaches_a_result_and_says_so_once(ruleset):
    _, played = history(ruleset)
    last = played[-1].outcome.state
    events = [event for each in played for event in each.outcome.events]
    assert ruleset.decision(last) is None
    assert [e.winner for e in events if isinstance(e, Ended)] == [last.result.winner]
    assert all(state.result is None for state in states(ruleset)[:-1])
    with pytest.raises(OutOfTurn):
        ruleset.apply(last, Side.RED, "pass", LooseDice(0))


def test_every_ready_made_army_is_legal_on_every_map_of_its_size(ruleset):
    assert len(ruleset.armoury().armies_of(ruleset.armoury().default_points)) >= 2
    for points in ruleset.armoury().sizes:
        assert ruleset.armoury().armies_of(points)
        assert ruleset.armoury().maps(points)
    for army in ruleset.armoury().armies():
        for table in ruleset.armoury().maps(army.points):
            assert ruleset.faults(army, table) == []


def test_an_illegal_army_cannot_start(ruleset):
    setup = random_setup(ruleset, smallest(ruleset), random.Random(1))
    army = setup.armies[Side.RED]
    doubled = army.model_copy(update={"units": army.units * 2})
    with pytest.raises(Refusal):
        ruleset.start(Setup({**setup.armies, Side.RED: doubled}, setup.table, setup.scenario))


def test_a_battle_played_from_its_saves_goes_the_same_way_and_shows_every_die(ruleset):
    state, played = history(ruleset)
    dice = CountedDice("dice 1")
    for each in played:
        saved, before = ruleset.save(state), dice.rolled
        loaded = ruleset.load(saved)
        assert loaded == state
        outcome = ruleset.play(loaded, each.side, each.order, dice)
        assert ruleset.save(loaded) == saved
        assert outcome == each.outcome
        assert EVENTS.validate_json(EVENTS.dump_json(outcome.events)) == outcome.events
        assert report(outcome.events), each.order
        if dice.rolled > before:
            assert any(isinstance(event, Roll) for event in outcome.events), each.order
        state = outcome.state


def test_time_only_runs_forward(ruleset):
    moments = [d.moment for d in map(ruleset.decision, states(ruleset)) if d and not d.reaction]
    assert moments == sorted(moments)


def test_every_option_is_legal_and_fits_a_menu(ruleset):
    for state, decision, side in positions(ruleset):
        assert ruleset.options(state, side)
        assert all(ruleset.options(state, side, unit) for unit in decision.units[:3])
        for option in offered(ruleset, state, decision, side):
            ruleset.apply(state, side, option.order, LooseDice(0))
            assert option.label
            assert len(option.text) <= 100
            if option.unit in decision.units and option.action in SHORT_COMMANDS:
                assert ruleset.can(state, side, option.unit, option.action), option


def test_no_unit_is_offered_one_order_twice(ruleset):
    for state, decision, side in positions(ruleset):
        for unit in (None, *decision.units[:2]):
            orders = [option.order for option in ruleset.options(state, side, unit)]
            assert len(orders) == len(set(orders))


def test_only_the_side_to_act_can_act(ruleset):
    for state, decision, side in positions(ruleset):
        if side.enemy not in decision.sides:
            with pytest.raises(OutOfTurn):
                ruleset.apply(state, side.enemy, ruleset.late_order(state, side), LooseDice(0))


def test_any_order_is_carried_out_or_refused_with_no_dice_rolled(ruleset):
    luck = random.Random(1)
    examples = [verb.example for verb in ruleset.verbs]
    phrases = [phrase for verb in ruleset.verbs for phrase in verb.phrases]
    refused = []
    for state, decision, side in positions(ruleset):
        saved, ids = ruleset.save(state), [line.id for line in ruleset.views.roster(state, side)]
        rests = ["", "0", "3", "9999", "0,0", "20,15", "-5,900", "20,15 facing 90", *ids]
        good = [option.order for option in offered(ruleset, state, decision, side, 1)]
        for _ in range(25):
            step = f"{luck.choice(phrases)} {luck.choice(rests)}"
            unit = luck.choice([*decision.units[:2] * 6, *ids, ""])
            order = luck.choice(
                [f"{unit} {step}", f"{luck.choice(good)}; {step}", luck.choice(examples)]
            )
            dice = CountedDice(luck.random())
            try:
                ruleset.play(state, side, order, dice)
            except Refusal as refusal:
                refused.append((order, dice.rolled, refusal.rule))
            else:
                with suppress(Refusal):
                    plans.schedule(ruleset, state, side, order)
                ruleset.preview(state, side, order)
        assert ruleset.save(state) == saved
    rules = {rule for entry in ruleset.glossary() for rule in (entry.key, *entry.rules)}
    assert refused
    assert [order for order, rolled, _ in refused if rolled] == []
    assert {rule for *_, rule in refused if rule} <= rules


def test_a_length_in_the_wrong_measure_is_refused_and_not_misread(ruleset):
    state, decision, side = next(e for e in positions(ruleset) if e[1].moment.turn and e[1].units)
    wrong = "cm" if ruleset.scene(state, None).table.measure is Measure.INCHES else "in"
    with pytest.raises(Refusal, match="centimetres"):
        ruleset.apply(state, side, f"{decision.units[0]} to 20{wrong},9{wrong}", LooseDice(0))


def test_a_battle_of_late_orders_comes_to_an_end(ruleset):
    state, dice = states(ruleset)[0], LooseDice(1)
    for _ in range(300):
        if decision := ruleset.decision(state):
            side = decision.sides[0]
            state = ruleset.play(state, side, ruleset.late_order(state, side), dice).state
    assert state.result


def test_a_battle_can_be_ended_at_any_point(ruleset):
    result = Result(winner=Side.BLUE, reason="Red concedes")
    for state, _, _ in positions(ruleset, 1):
        ended = ruleset.end(state, result).state
        assert (ended.result, ruleset.decision(ended)) == (result, None)
        assert ruleset.scene(ended, None).alt_text
        assert json.loads(json.dumps(ruleset.views.facts(ended)))["result"]["winner"] == "blue"


@pytest.mark.parametrize("level", Level)
def test_the_computer_gives_a_legal_order_at_every_kind_of_decision(ruleset, level):
    for state, _, side in positions(ruleset):
        order = ruleset.computer.advise(state, side, level, random.Random(1))
        assert ruleset.allows(state, side, order), order


def test_standing_orders_are_secret_use_up_nothing_and_let_a_battle_finish(ruleset):
    state, dice, luck = states(ruleset)[0], LooseDice(2), random.Random(2)
    if not ruleset.standing(state, Side.RED):
        assert not any("standing" in verb.phrases for verb in ruleset.verbs)
        return
    for _ in range(3000):
        if not (decision := ruleset.decision(state)):
            break
        side = decision.sides[0]
        if luck.random() < 0.3:
            option, _ = luck.choice(ruleset.standing(state, side))
            outcome = ruleset.play(state, side, option.order, dice)
            state = outcome.state
            assert all(event.secret for event in outcome.events)
            assert (option, True) in ruleset.standing(state, side)
            assert ruleset.decision(state) == decision
        state = ruleset.play(state, side, random_player(ruleset, state, side, luck), dice).state
    assert state.result
