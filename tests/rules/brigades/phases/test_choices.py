"""The small choices that a standing order makes, or puts to the player."""

import pytest

from rules.brigades.mechanics import stand_names
from rules.brigades.mechanics.table.footprints import Footprint
from rules.core.sides import Side
from rules.core.table.geometry import Block, Point
from tests.rules.brigades.table import (
    RULES,
    SKIRMISHER,
    Game,
    bows,
    foot,
    general,
    hero,
    hits,
    levy,
    ruled,
    trolls,
    wizard,
)
from tests.support.game import NoDice, terrain


def told(game, **standing):
    """Give both armies the same standing orders."""
    game.state.standing = {f"{s} {topic}": each for topic, each in standing.items() for s in Side}
    return game


def answers(game):
    return {option.words.removeprefix("choose "): option.label for option in game.options()}


def test_stands_are_named_by_where_they_are_as_the_unit_faces():
    stands = (Block(Point(x, y), 180, 4, 2) for x, y in ((0, 0), (4, 0), (8, 0), (4, 2)))
    names = ["front right", "front centre", "front left", "rear"]
    assert stand_names.of(Footprint(tuple(stands))) == names


def shot(policy, *more, target=levy):
    game = Game(bows("R1", 50, 30), target("B1", 50, 50), *more, phase="shooting")
    return told(game, casualties=policy).apply("R1 shoot", [6, 6, 6])


def xs(game, id):
    return [x for x, *_ in game.stands(id)]


def test_c2_the_owner_picks_which_end_stand_is_lost():
    assert (xs(shot("left"), "B1"), xs(shot("right"), "B1")) == ([46, 50], [50, 54])
    game = shot("ask")
    assert (game.side, game.decision.prompt) == (Side.BLUE, f"Which stand does {game['B1']} lose?")
    assert set(answers(game)) == {"left", "right"}
    assert xs(game.apply("choose left", NoDice()), "B1") == [46, 50]


def test_c25_a_stand_in_the_open_is_lost_first_whatever_its_owner_wishes():
    cover = terrain("marsh", 48, 45, 60, 55)
    for policy in ("left", "ask"):
        assert xs(shot(policy, cover), "B1") == [50, 54]


def test_c55_a_skirmisher_is_named_among_the_stands_to_lose():
    game = shot("ask", target=lambda *where: levy(*where, skirmisher=SKIRMISHER))
    assert sum("skirmisher" in label for label in answers(game).values()) == 1


def between_two(policy):
    enemies = levy("B1", 44, 50), foot("B2", 56, 50, hits=2, stats={"points": 30})
    game = Game(foot("R1", 50, 48, stands=1), *enemies, phase="combat")
    return told(game, target=policy)


def test_f18_a_stand_that_touches_two_enemies_strikes_the_one_that_its_owner_picks():
    assert between_two("weakest").proceed().targets("R1") == ["B2"]
    assert between_two("costliest").proceed().targets("R1") == ["B1"]
    for enemy in ("B1", "B2"):
        game = between_two("ask").proceed(NoDice())
        assert set(answers(game)) == {"B1", "B2"}
        assert game.apply(f"choose {enemy}").targets("R1") == [enemy]


def test_f18_the_odds_follow_a_players_own_choice_of_target_and_hide_the_enemys():
    def odds(viewer):
        games = map(between_two, ("weakest", "costliest"))
        return {RULES.views.odds(game.state, viewer, "R1", "B1").card for game in games}

    assert (len(odds(Side.RED)), len(odds(Side.BLUE))) == (2, 1)


def test_f18_a_front_edge_leaves_no_choice():
    game = Game(foot("R1", 50, 48), foot("B1", 50, 50), foot("B2", 62, 50), phase="combat")
    assert told(game, target="ask").proceed().targets("R1") == ["B1"]


@pytest.mark.parametrize(("answer", "dice"), [("shoot", [(3, 4)]), ("hold", [])])
def test_f19_a_charged_unit_is_asked_whether_to_shoot_at_this_charger(answer, dice):
    game = told(Game(foot("R1", 50, 30), bows("B1", 50, 45)), chargers="ask")
    game.apply("R1 charge B1", [1, 1])
    assert (game.side, game.foes("R1"), game.attack("B1")) == (Side.BLUE, ["B1"], [])
    assert game.apply(f"choose {answer}").attack("B1") == dice
    assert game.side is Side.RED


def pursuing(policy):
    game = Game(levy("R1", 50, 48), levy("B1", 50, 50, stands=1), phase="combat")
    return told(game, spare=policy).proceed(hits(1, 9)).apply("R1 pursue")


SPARE_STANDS = {
    "flank": [(47, 50, 90), (50, 49, 0), (53, 50, 270)],
    "line": [(46, 49, 0), (50, 49, 0), (54, 49, 0)],
    "support": [(50, 45, 0), (50, 47, 0), (50, 49, 0)],
}


@pytest.mark.parametrize("policy", SPARE_STANDS)
def test_f24_spare_pursuers_go_where_their_owner_says(policy):
    game, asked = pursuing(policy), pursuing("ask")
    assert game.stands("R1") == SPARE_STANDS[policy]
    assert asked.apply(f"choose {policy}", NoDice()).stands("R1") == game.stands("R1")


def test_f24_each_answer_says_where_the_stands_go_and_ends_differently():
    game = pursuing("ask")
    ends = {tuple(Game.at(game.state).apply(o.order).stands("R1")) for o in game.options()}
    assert len(ends) == len(answers(game)) == 4
    assert answers(game)["contact"] == "1 · On B1's rear and right flank"
    assert answers(game)["support"] == "3 · Behind their own"


def test_f25_spare_stands_obey_in_an_indirect_pursuit_too():
    def facings(policy):
        game = Game(levy("R1", 50, 48), levy("B1", 50, 50, stands=1), phase="combat")
        told(game, spare=policy).proceed(hits(1, 9))
        game["B1"].footprint = Footprint((Block(Point(60, 57), 180, 4, 2),))
        assert "not straight ahead" in game.apply("R1 pursue").text
        return {facing for *_, facing in game.stands("R1")}

    assert len(facings("support")) == 1 < len(facings("flank"))


def caught(policy):
    friends = levy("B1", 50, 60, stands=1), levy("B2", 70, 55), levy("B3", 25, 50)
    red = general("R9", 50, 20), foot("R1", 50, 30), levy("R2", 25, 48)
    return told(Game(*red, hero("B9", 50, 40), *friends), caught=policy)


def test_f13_a_caught_character_joins_the_unit_that_its_owner_picks():
    for policy, host in {"safe": "B1", "strongest": "B2", "fighting": "B3"}.items():
        assert caught(policy).apply("R1 advance 15")["B9"].joined == host
    game = caught("ask").apply("R1 advance 15")
    assert (game.side, set(answers(game))) == (Side.BLUE, {"B1", "B2", "B3"})
    assert game.apply("choose B3")["B9"].joined == "B3"


def test_f13_a_preview_does_not_show_where_the_enemy_would_send_its_character():
    assert len({caught(each).preview("R1 advance 15").lines for each in ("safe", "fighting")}) == 1


def raising(policy):
    game = Game(wizard("R9", 50, 30), foot("R1", 50, 48), foot("B1", 50, 50), phase="shooting")
    return told(game, **{"raise": policy}).apply("R9 cast raise dead on B1", [6])


def test_f33_the_dead_rise_where_their_caster_says():
    assert raising("rear").centre("R94") == (50, 52)
    assert raising("support").centre("R94") == (50, 46)
    game = raising("ask")
    assert {"B1 rear", "behind R1"} <= set(answers(game))
    assert game.apply("choose behind R1", NoDice()).centre("R94") == (50, 46)


def foreseeing(*units, **keys):
    game = told(Game(*units, **keys), foresight="ask")
    game.state.foresight = (Side.RED,)
    return game


def test_f37_the_owner_sees_a_failure_and_then_says_whether_foresight_is_spent_on_it():
    game = foreseeing(general("R9", 50, 30), foot("R1", 50, 40)).apply("R1 advance 10", [6, 4])
    assert (game.roll("order").dice, list(answers(game))) == ((6, 4), ["reroll", "keep"])
    kept = Game.at(game.state).apply("choose keep", NoDice())
    assert (kept.state.foresight, kept["R1"].finished) == ((Side.RED,), True)
    game.apply("choose reroll", [2])
    assert (game.roll("order re-roll").dice, game.centre("R1")) == ((2,), (50, 50))
    assert not game.state.foresight


def test_f37_foresight_is_kept_by_default_at_a_miss():
    game = foreseeing(bows("R1", 50, 30), levy("B1", 50, 50), phase="shooting")
    assert list(answers(game.apply("R1 shoot", [6, 6, 1]))) == ["keep", "reroll"]
    assert len(game.apply("choose reroll", [6])["B1"].stands) == 2


@pytest.mark.parametrize(("answer", "shocked"), [("keep", True), ("reroll", False)])
def test_f37_a_one_that_was_rolled_again_does_not_count_towards_a_misfire(answer, shocked):
    gun = bows("R1", 50, 30, **ruled("backfires"))
    game = foreseeing(gun, levy("B1", 50, 50), phase="shooting").apply("R1 shoot", [3, 1, 1])
    assert game.apply(f"choose {answer}", [3])["R1"].confused == shocked


def wiped_out(beyond, **standing):
    units = levy("R1", 50, 48), levy("B1", 50, 50, stands=1), beyond
    game = Game(*units, levy("R2", 100, 48), levy("B5", 100, 50), phase="combat")
    told(game, **standing).state.pressing = ("R1",)
    return game.play("fight on", dice=[6, 6, 6])


def test_c40_fight_on_stops_to_ask_before_an_advance_into_a_much_stronger_enemy():
    game = wiped_out(trolls("B2", 50, 62))
    assert (game.side, game.decision.units) == (Side.RED, ("R1",))
    assert "R1 would probably lose if it advanced into B2." in game.decision.prompt
    assert "advances" in Game.at(game.state).apply("R1 advance").text
    late = game.play(RULES.late_order(game.state, Side.RED))
    assert "R1 Infantry holds its ground." in late.text
    assert "advances" in wiped_out(levy("B2", 50, 62)).text
    assert "advances" in wiped_out(trolls("B2", 50, 62), advance="always").text


def test_c40_an_advance_in_the_enemys_turn_holds_nobody_up():
    units = levy("R1", 50, 48), levy("B1", 50, 50, stands=1), trolls("B2", 50, 62)
    game = Game(*units, phase="combat", to_act="blue").proceed([6, 6, 6]).proceed()
    assert "advances" in game.text


def test_c14_a_failed_brigade_is_said_only_once_to_go_on_at_half_pace():
    units = general("R9", 50, 20), *(foot(f"R{n}", 38 + 12 * n, 30) for n in (1, 2, 3))
    game = Game(*units).apply("R1 R2 R3 advance 20", [6, 5])
    assert (game.text.count("half pace"), len(game.all("move"))) == (1, 3)
