"""Plans: when their orders are due, and when they stop."""

import pytest

from rules.core.chance.dice import LooseDice
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.play import plan_text, plans
from rules.play.plans import Plan
from rules.registry import FLAGSHIP

STATS = {"skill": 3, "power": 3, "defense": 3, "attacks": 1, "wounds": 1, "discipline": 7}


def unit(id, x, y, **more):
    return {"id": id, "at": [x, y], "models": 10, "width": 5, "stats": STATS} | more


def battle(*units, **keys):
    return FLAGSHIP.position({"unit": [*units, unit("R9", 55, 2), unit("B9", 55, 38)], **keys})


def planned(state, text, side=Side.RED, plan=None):
    return plan_text.extend(FLAGSHIP, state, side, plan or Plan(), text)


def play(state, *orders):
    for order in orders:
        state = FLAGSHIP.play(state, FLAGSHIP.decision(state).sides[0], order, LooseDice(0)).state
    return state


def follow(state, plan, side=Side.RED):
    return plans.follow(FLAGSHIP, state, FLAGSHIP.decision(state), side, plan)


def test_typed_lines_are_grouped_by_unit_and_sorted_by_phase():
    state = battle(unit("R1", 20, 15), unit("R2", 10, 5), unit("B1", 20, 22))
    text = (
        "No charges this turn; R1 charge B1; The rest hold\nR2 advance 2 then left 10; r2 advance 1"
    )
    assert [(o.slot.moment.turn, o.order) for o in planned(state, text).orders] == [
        (2, "R2 advance 2; left 10; advance 1"),
        (2, "the rest hold"),
        (3, "R1 charge B1"),
        (3, "no charges"),
    ]


@pytest.mark.parametrize("joint", [", ", " and ", ". ", ", and ", " "])
def test_an_order_to_the_whole_army_never_swallows_the_one_beside_it(joint):
    plan = planned(battle(), joint.join(["R9 advance 2.5", "The rest hold", "no charges."]))
    assert [each.order for each in plan.orders] == ["R9 advance 2.5", "the rest hold", "no charges"]


def test_an_order_is_checked_after_those_planned_before_it():
    state = battle(unit("R1", 20, 10), unit("B1", 20, 24))
    with pytest.raises(Refusal, match=r'“R1 charge B1”: B1 is 12\.4" away'):
        planned(state, "R1 charge B1")
    assert len(planned(state, "R1 advance 8; R9 hold; R1 charge B1").orders) == 3
    assert len(planned(state, "R1 advance 8, then charge B1").orders) == 2


def test_a_new_order_for_a_unit_replaces_its_old_one():
    state = battle(unit("R1", 20, 10))
    plan = planned(state, "R1 advance 3", plan=planned(state, "R1 advance 8"))
    assert [each.order for each in plan.orders] == ["R1 advance 3"]


def test_an_activated_units_order_waits_for_the_next_turn():
    state = battle(unit("R1", 20, 10, activated=True))
    plan = planned(state, "R1 advance 3")
    assert follow(state, plan) == (None, plan)
    assert follow(play(state, "pass", "pass", "B9 hold"), plan)[0] == "R1 advance 3"
    with pytest.raises(Refusal, match="turn 8"):
        planned(battle(unit("R1", 20, 10, activated=True), turn=7), "R1 advance 3")


@pytest.mark.parametrize(
    ("order", "enemy_order", "reason"),
    [
        ("R1 shoot B1", "B1 to 5,26", "cannot see"),
        ("R1 advance 8", "B1 to 20,16", "R1 is stopped by B1"),
        ("R1 hold; R9 hold", "B2 to 32,10 facing 270", "B2 could charge R1 in the right flank"),
        ("the rest hold", "B2 to 32,10 facing 270", "B2 could charge R1 in the right flank"),
    ],
)
def test_a_plan_stops_when_an_order_is_illegal_or_its_premise_changed(order, enemy_order, reason):
    wood = {"kind": "rocks", "outline": [[2, 18], [14, 18], [14, 22], [2, 22]]}
    horse = {"type": "Cavalry"}
    state = battle(
        unit("R1", 20, 10, properties=["Longbow"]),
        unit("B1", 17, 27, facing=270, models=5, **horse),
        unit("B2", 42, 10, facing=270, models=5, **horse),
        to_act="blue",
        terrain=[wood],
    )
    plan = planned(state, order)
    assert follow(play(state, "B9 hold"), plan)[0]
    given, left = follow(play(state, enemy_order), plan)
    assert given is None
    assert reason in left.stopped


def test_no_charges_stops_when_a_new_charge_opens_up():
    state = battle(unit("R1", 20, 10), unit("B1", 20, 24))
    plan = planned(state, "no charges")
    order, left = follow(play(state, "pass", "B1 advance 6", "pass"), plan)
    assert order is None
    assert "R1 could charge B1" in left.stopped


def test_a_charge_whose_phase_was_skipped_is_reported():
    state = battle(unit("R1", 20, 15), unit("B1", 20, 22))
    plan = planned(state, "R1 charge B1")
    _, left = follow(play(state, "pass", "B1 to 27,24", "pass", "pass"), plan)
    assert left == Plan(stopped="The chance for `R1 charge B1` never came.")


def test_a_unit_that_is_lost_before_its_order_stops_no_plan():
    state = battle(unit("R1", 20, 15), unit("B1", 20, 22))
    plan = planned(state, "R1 charge B1")
    later = play(state, "pass", "B1 to 27,24", "pass", "pass")
    later.units["R1"].models = 0
    assert follow(later, plan) == (None, Plan())


@pytest.mark.parametrize(
    ("text", "keys", "answer"),
    [
        ("if charged flee", {}, "B1 flee"),
        ("if charged flee; B1 when charged: counter", {}, "B1 charge R1"),
        ("B1 if charged flee; if charged hold", {}, "B1 flee"),
        ("if charged flee; B1 if charged ask", {}, None),
        ("if charged flee", {"properties": ["Frenzy"]}, None),
        ("if charged flee, otherwise hold", {"properties": ["Frenzy"]}, "B1 hold"),
        ("if charged hold", {"fleeing": True}, None),
    ],
)
def test_standing_reactions(text, keys, answer):
    state = battle(unit("R1", 20, 15), unit("B1", 20, 22, **keys), phase="charge")
    plan = planned(state, text, Side.BLUE)
    assert follow(play(state, "R1 charge B1"), plan, Side.BLUE)[0] == answer


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ; ", "empty"),
        ("B9 if charged flee", "not yours"),
        ("if charged panic", "hold, counter-charge, flee or ask"),
        ("B9 advance 1", "is Blue's"),
        ("R9 hold; the rest hold; R9 advance 1", "would replace `R9 hold`"),
        ("R9 advance 1 the rest hold please", "no order in “please”"),
        ("advance 1", "Start with the unit"),
        ("R9 hold; " * 200, "1000 characters"),
    ],
)
def test_a_bad_plan_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        planned(battle(), text)
