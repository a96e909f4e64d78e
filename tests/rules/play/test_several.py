"""One text for several units: the first order is given, and the rest are planned."""

import pytest

from rules.core.chance.dice import LooseDice
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.play import plan_text, plans, several
from rules.play.plans import Plan
from rules.registry import FLAGSHIP
from tests.rules.regiments.table import Game, unit
from tests.support import battles

STATE = Game(unit("R1", 10, 5), unit("R2", 20, 5), unit("R3", 30, 5), unit("B1", 20, 30)).state


def begin(text, plan=None):
    now, plan = several.begin(FLAGSHIP, STATE, Side.RED, text, plan or Plan())
    return now, [each.order for each in plan.orders]


def test_each_unit_of_a_list_gets_all_of_the_steps():
    assert begin("R1 r3 left 10; advance 3; the rest hold") == (
        "R1 left 10; advance 3",
        ["R3 left 10; advance 3", "the rest hold"],
    )


def test_they_go_ahead_of_an_older_plan_and_replace_its_orders_for_the_same_units():
    plan = plan_text.extend(FLAGSHIP, STATE, Side.RED, Plan(), "R2 hold; R3 hold")
    assert begin("R1 advance 1; R3 advance 2", plan)[1] == ["R3 advance 2", "R2 hold"]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("R1 advance 3; R2 advance 30", "“R2 advance 30”"),
        ("R1 advance 3; R2 hold; R1 left 10", "would replace"),
        ("R1 advance 3; R2 charge B1", "Charge phase"),
        ("no charges", "/plan"),
        ("pass; R1 advance 3", "must come before"),
    ],
)
def test_none_is_given_if_one_would_be_refused(text, why):
    with pytest.raises(Refusal, match=why):
        begin(text)


def test_in_every_game_the_preview_shows_where_they_all_end(ruleset):
    state = next(each for each in battles.states(ruleset) if each.turn)
    decision = ruleset.decision(state)
    side = decision.sides[0]
    moves = [
        next((o.text for o in ruleset.options(state, side, id) if o.order[0].step.moves), None)
        for id in decision.units[:3]
    ]
    text = "; ".join([move for move in moves if move][:: 2 if ruleset.has_brigades else 1][:2])
    ghosts = several.preview(ruleset, state, side, text).scene.ghosts
    assert len({ghost.piece.id for ghost in ghosts}) >= 2
    if ruleset.has_brigades:  # Its orders can fail.
        return
    order, plan = several.begin(ruleset, state, side, text, Plan())
    while order:
        state = ruleset.apply(state, side, order, LooseDice(0)).state
        state.to_act = side  # The enemy stands still.
        order, plan = plans.follow(ruleset, state, ruleset.decision(state), side, plan)
    blocks = {piece.id: piece.block for piece in ruleset.scene(state, side).pieces}
    assert all(blocks[ghost.piece.id] == ghost.piece.block for ghost in ghosts)
