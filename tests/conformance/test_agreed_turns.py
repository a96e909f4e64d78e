"""A battle lasts as many turns as its players have agreed."""

import random
from dataclasses import replace

import pytest

from rules.core.chance.dice import LooseDice
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.play.self_play import random_setup
from tests.support.battles import smallest
from tests.support.club import text_of


@pytest.mark.parametrize("turns", [3, 9])
def test_the_board_the_plans_and_the_end_follow_the_agreed_turns(ruleset, turns):
    setup = random_setup(ruleset, smallest(ruleset), random.Random(1))
    setup = replace(setup, scenario=next(iter(ruleset.scenarios)), turns=turns)
    dice = LooseDice(1)
    state = ruleset.load(ruleset.save(ruleset.play_on(ruleset.start(setup), dice).state))
    while decision := ruleset.decision(state):
        side, last = decision.sides[0], state
        state = ruleset.play(state, side, ruleset.late_order(state, side), dice).state
    assert state.turn == turns
    assert ruleset.scene(last, None).title.endswith(f"{turns} of {turns}")
    over = last.copy()
    over.turn += 1
    with pytest.raises(Illegal, match=f"a battle has {turns}"):
        ruleset.turns.schedule(over, Side.RED, next(iter(ruleset.turns.blankets)))


async def test_the_turns_are_a_term_that_a_rematch_keeps(club):
    await club.slash(club.red, "battle start", opponent=club.blue, army="Gate Watch", turns=4)
    challenge = club.post
    assert "It lasts 4 turns, in place of the usual 7." in text_of(challenge)
    page = (await club.red.click(challenge, label="Terms")).response
    await club.red.click(page, label="Turns")
    await club.choose(club.red, page, "10")
    await club.blue.click(club.posts[0], label="Accept")
    await club.choose(club.blue, challenge, "Border Wardens")
    assert (await club.session()).state.turns == 10
    await club.concede(club.red)
    await club.red.click(club.post, label="Rematch")
    assert "It lasts 10 turns" in text_of(club.post)
