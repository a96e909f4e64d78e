"""Modifiers to wound, hits that cause several wounds or beat an N, and who falls (K2, K3, K7)."""

import pytest

from rules.classic.mechanics import missiles
from rules.core.chance.dice import ScriptedDice
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.play.report import report
from tests.rules.classic.table import CLASSIC, about, duel, facing_off, kills, shoot
from tests.support.game import NoDice
from tests.support.special_rules import change, ruled


@pytest.mark.parametrize(
    ("rule", "toughness", "needs"),
    [
        ("Poisoned Weapons", 4, 4),
        ("Poisoned Weapons", 7, None),
        ("Giant Killers", 7, 5),
        ("Giant Killers", 5, 5),
        ("Giant Killers", 3, 4),
    ],
)
def test_rules_change_the_roll_to_wound(rule, toughness, needs):
    game = duel(rules=[rule], initiative=5, blue_toughness=toughness, dice=[6])
    assert game.roll("wound", "R1").target == needs


@pytest.mark.parametrize(
    ("effect", "wounds", "faces", "caused", "mean"),
    [
        ({"grant": "D3 wounds"}, 3, [6, 3], 5, 2),
        ({"grant": "D6 wounds"}, 3, [6, 1], 4, 2.5),
        ({"grant": "D6 wounds"}, 1, [], 2, 1),
        (change("wounds for each hit", 2), 2, [], 4, 2),
    ],
)
def test_a_hit_causes_several_wounds_up_to_those_of_one_model(effect, wounds, faces, caused, mean):
    game = ruled(facing_off(5, ["bow"], phase="shooting", blue_wounds=wounds), "R1", effect)
    assert missiles.aim(game.state, game["R1"], game["B1"]).wounds.mean == about(5 / 4 * mean)
    pool = game.apply("R1 shoot B1", kills(2, of=5) + faces)["B1"].pool
    assert pool.left == 10 * wounds - caused


@pytest.mark.parametrize(
    ("text", "faces", "said"),
    [
        ("wound 2 hits, S 5 v 5, wounds 3, D3 wounds", [6, 6, 5, 1], "1 slain, with 1 wound"),
        ("wound 2 hits, S 5 v 5, wounds 2, wounds per hit 2", [6, 6], "2 slain"),
        ("wound 1 hits, S 3 v 9, always wounds on 5+", [5], "1 slain"),
        ("melee 1 attacks, WS 3 v 3, S 3 v 3, frenzied, hatred", [3, 3], "1 slain"),
        ("fear Ld 7", [4, 4], "failed"),
    ],
)
def test_resolve_knows_them(text, faces, said):
    assert said in "\n".join(report(CLASSIC.resolve(text, ScriptedDice(faces, NoDice()))))


def test_resolve_needs_a_models_wounds_to_roll_several():
    with pytest.raises(Refusal, match="give its Wounds"):
        CLASSIC.resolve("wound 2 hits, S 5 v 5, D3 wounds", NoDice())


@pytest.mark.parametrize(
    ("answer", "ranks"), [("rear", (5, 5, 1)), ("mix 1", (5, 4, 2)), ("sides", (4, 4, 3))]
)
def test_the_defender_may_ask_to_choose_casualties(answer, ranks):
    game = shoot(blue_models=15, blue_standing={"casualties": "ask"}, dice=kills(4, of=5))
    assert (game.side, len(game.options())) == (Side.BLUE, 3)
    assert game.apply(f"choose {answer}")["B1"].rows == ranks


def test_a_routing_unit_is_not_asked_for_its_casualties():
    keys = {"blue_models": 15, "blue_standing": {"casualties": "ask"}, "blue_fleeing": True}
    game = shoot(dice=kills(4, of=5), **keys)
    assert (game["B1"].rows, game.state.pause) == ((5, 5, 1), None)


def test_nobody_is_asked_where_there_is_no_choice():
    game = shoot(blue_models=15, blue_standing={"casualties": "ask"}, dice=kills(1, of=5))
    assert game["B1"].rows == (5, 5, 4)


@pytest.mark.parametrize(("files", "bonus"), [(5, 1), (3, 0)])
def test_a_way_to_lose_casualties_promises_only_the_rank_bonus_that_it_would_score(files, bonus):
    blue = {"blue_models": 15, "blue_standing": {"casualties": "ask"}}
    game = duel(width=files, initiative=9, dice=kills(3, of=files), **blue)
    assert game.state.pause.question.answers[0].detail == f"5/5/2, rank bonus {bonus}"
    assert game.state.pause.question.answer_meant_by("take them off the back").word == "rear"
