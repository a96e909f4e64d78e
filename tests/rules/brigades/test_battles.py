"""Whole battles, deployment, position files, odds and /resolve."""

import random
from collections import Counter

import pytest

from rules.brigades.battle import PhaseName, Referee
from rules.brigades.mechanics.fighting import volleys
from rules.brigades.mechanics.fighting.melee import Round
from rules.brigades.mechanics.table.shapes import Footprint
from rules.core.chance.dice import LooseDice, ScriptedDice
from rules.core.chance.events import FightScored, Roll
from rules.core.game.answers import Action, Level, Nudge, Setup
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.core.text import data_files
from rules.play import plan_text
from rules.play.plans import Plan
from rules.play.position_files import Script, play_position
from rules.play.self_play import PLAYERS, random_setup, self_play
from tests.rules.brigades.invariants import check
from tests.rules.brigades.table import (
    RULES,
    Game,
    bows,
    foot,
    general,
    hero,
    horse,
    levy,
    wheel,
)
from tests.support.game import Ones, terrain
from tests.support.paths import ROOT


@pytest.mark.parametrize(("seed", "red", "blue"), [(2, "random", "ai")])
def test_a_battle_keeps_its_invariants(seed, red, blue):
    setup = random_setup(RULES, 1000, random.Random(seed))
    for played in self_play(RULES, setup, {Side.RED: PLAYERS[red], Side.BLUE: PLAYERS[blue]}, seed):
        check(played.outcome.state)
    assert played.outcome.state.result


def deploying(scenario="pitched"):
    small, *_, large = sorted(RULES.armoury().armies_of(1000), key=lambda army: len(army.units))
    return Game.started(
        Setup({Side.RED: small, Side.BLUE: large}, RULES.armoury().maps(1000)[0], scenario)
    )


def test_c4_the_larger_army_deploys_first_then_each_in_turn_eighty_apart():
    game = deploying()
    assert game.side is Side.BLUE
    game.refuses("B1 deploy 90,100.9", "C4")
    assert game.play("B1 deploy 90,101").side is Side.RED
    assert game.play("auto deploy").side is Side.BLUE
    assert game.play("B2 deploy 90,110 in column").side is Side.BLUE
    game.play("auto deploy", dice=[2, 2, 3, 5])
    assert (game.state.phase, game.side) == (PhaseName.COMMAND, Side.BLUE)
    assert (
        min(
            red.gap(blue)
            for red in game.state.army(Side.RED)
            for blue in game.state.army(Side.BLUE)
        )
        >= 79.99
    )


@pytest.mark.parametrize(("face", "turns"), [(2, 6), (3, 7), (5, 8)])
def test_c49_a_random_limit(face, turns):
    assert (
        deploying("dusk").play("auto deploy").play("auto deploy", dice=[2, 1, face]).state.turns
        == turns
    )


def test_the_largest_armies_deploy_on_every_map():
    for army, table in zip(
        RULES.armoury().armies_of(2000) * 2, RULES.armoury().maps(2000), strict=False
    ):
        state = RULES.start(Setup(dict.fromkeys(Side, army), table, "pitched")).state
        for side in Side:
            state = RULES.apply(state, side, "auto deploy", Ones()).state
        assert all(unit.on_table for unit in state.units.values())


def test_the_example_position_plays():
    document = data_files.parse_toml((ROOT / "docs/examples/brigades-charge.toml").read_bytes())
    outcome = play_position(RULES, data_files.validate(Script, document), document)
    assert any("as much contact as it can" in event.text for event in outcome.events)
    assert any(isinstance(event, FightScored) for event in outcome.events)


@pytest.mark.parametrize(
    ("things", "cause"),
    [
        ([foot("R1", 50, 50), foot("B1", 50, 51)], "R1 is over B1"),
        ([foot("R1", 2, 50)], "off the table"),
        ([foot("R1")], "say where"),
        ([foot("R1", 50, 50, stands=4)], "starts with 3"),
        ([horse("R1", 50, 50), terrain("forest", 0, 0, 99, 99)], "over the forest"),
        ([foot("R1", 50, 50), terrain("ruins", 0, 0, 9, 9)], "no rule for ruins"),
        ([foot("R1", 50, 50), hero("B2", 50, 40, joined="R1")], "cannot join"),
        ([{"id": "R1", "at": [9, 9], "stats": {"attacks": -1}}], "attacks"),
    ],
)
def test_a_bad_position_names_its_fault(things, cause):
    with pytest.raises(Refusal, match=cause):
        Game(*things)


def test_the_odds_of_a_round_match_many_rolls():
    game = Game(
        wheel("R1", 50, 47, charged=True),
        foot("B1", 50, 50, stands=2),
        phase="combat",
        bystanders=False,
    )
    bout, dice, wins = Round.around(game.state, "R1"), LooseDice(1), Counter()
    for _ in range(400):
        events = RULES.proceed(game.state, dice).events
        wins.update(event.winner for event in events if isinstance(event, FightScored))
    margin = bout.margin(Side.RED)
    assert wins[Side.RED] / 400 == pytest.approx(margin.at_least(1), abs=0.06)
    assert wins[None] / 400 == pytest.approx(margin.exactly(0), abs=0.05)


def test_the_odds_of_a_volley_allow_for_cover_that_changes():
    units = (
        bows("R1", 50, 30, stats={"shots": 4}),
        levy("B1", 50, 50),
        terrain("marsh", 48, 45, 70, 60),
    )
    game = Game(*units, phase="shooting")
    (strike,) = volleys.volley(game.state, game["R1"])
    referee = Referee(game.state, LooseDice(1))
    mean = sum(strike.roll(referee) for _ in range(1500)) / 1500
    assert 4 < strike.hits.mean < 6
    assert mean == pytest.approx(strike.hits.mean, abs=0.12)


def line_of_battle():
    return Game(general("R9", 50, 20), foot("R1", 44, 30), foot("R2", 56, 30), foot("B1", 50, 62))


def test_options_and_previews_show_the_chance_of_an_order():
    state = line_of_battle().state
    first = RULES.options(state, Side.RED, "R1")[0]
    assert (first.text, first.label) == ("R1 R2 advance 20", "Advance 20 cm, with R2 · order 83%")
    following = RULES.options(state, Side.RED, "R1", first.order)[0]
    assert (following.action, following.label[-10:]) == (Action.CHARGE, "35% in all")
    preview = RULES.preview(state, Side.RED, f"{first.order}; {following.words}")
    assert "It needs 6 or less" in " ".join(preview.lines)
    assert len(preview.scene.ghosts) == 2


def test_a_nudge_keeps_the_brigade_and_its_commander():
    order = RULES.nudge(line_of_battle().state, Side.RED, "R1 R2 advance 10 by R9", Nudge.LEFT)
    assert str(order) == "R1 R2 to 48,40 facing 0 by R9"


def test_a_preview_warns_of_initiative_that_an_order_gives_up():
    game = Game(general("R9", 50, 20), foot("R1", 30, 30), foot("R2", 60, 30), foot("B1", 60, 45))
    assert tuple(RULES.dry_run(game.state, Side.RED, "R1 advance 5").cautions) == (
        "R2 will lose its initiative",
    )


def test_nobody_learns_the_enemys_standing_orders_from_a_preview():
    game = Game(foot("R1", 50, 30), bows("B1", 50, 45))
    before = RULES.preview(game.state, Side.RED, "R1 charge B1").lines
    game.state.standing = {"blue chargers": "hold"}
    assert RULES.preview(game.state, Side.RED, "R1 charge B1").lines == before


def test_the_computer_takes_a_good_charge_and_declines_a_bad_one():
    def advice(ours, theirs):
        state = Game(ours, theirs).state
        return str(RULES.computer.advise(state, Side.RED, Level.NORMAL, random.Random(1)))

    assert advice(horse("R1", 50, 30, stats={"armour": 4}), levy("B1", 50, 45)) == "R1 charge B1"
    assert advice(levy("R1", 50, 30, stands=1), horse("B1", 50, 45, stats={"armour": 4})) == "pass"


@pytest.mark.parametrize(
    ("text", "targets"),
    [
        ("order command 8, distance 41, third, enemy near, 1 lost", [2]),
        ("melee 4 dice, fortified, armour 5", [6, 5]),
        ("shoot 2 shots, defended", [5, None]),
    ],
)
def test_resolve(text, targets):
    events = RULES.resolve(text, ScriptedDice([6, 5, 6, 1], Ones()))
    assert [event.target for event in events if isinstance(event, Roll)] == targets


def test_a_waiting_player_can_plan_a_whole_turn():
    state = line_of_battle().state
    state.to_act = Side.BLUE
    text = "R1 R2 advance 20, then charge B1; the rest hold; characters follow; fight on"
    plan = plan_text.extend(RULES, state, Side.RED, Plan(), text)
    assert [(each.order, each.slot.moment.label) for each in plan.orders] == [
        ("R1 R2 advance 20; charge B1", "Red's Command phase"),
        ("the rest hold", "Red's Command phase"),
        ("characters follow", "Red's Character phase"),
        ("fight on", "Red's Combat phase"),
    ]
    with pytest.raises(Refusal, match="A plan cannot hold it"):
        plan_text.extend(RULES, state, Side.RED, Plan(), "R1 advance 5; with R2 advance 6")


def test_the_widest_army_that_a_pack_allows_has_room_to_deploy():
    wide = [
        bows(f"R{n + 1}", 10 + 16 * (n % 10), 30 + 3 * (n // 10), stats={"stands": 4})
        for n in range(39)
    ]
    state = Game(general("R40", 90, 60), *wide, foot("B1", 90, 110), bystanders=False).state
    state.turn, state.phase = 0, PhaseName.DEPLOYMENT
    for unit in state.army(Side.RED):
        unit.footprint = Footprint()
    state = RULES.apply(state, Side.RED, "auto deploy", Ones()).state
    assert all(unit.on_table for unit in state.units.values())


def test_a_unit_is_not_said_to_have_a_charge_at_an_enemy_behind_it():
    game = Game(general("R9", 50, 20), foot("R1", 50, 50), foot("R2", 50, 30), foot("B1", 50, 40))
    assert [RULES.can(game.state, Side.RED, id, Action.CHARGE) for id in ("R1", "R2")] == [
        False,
        True,
    ]
