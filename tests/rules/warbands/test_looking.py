"""Odds, previews, cards, plans, position files and `/resolve`."""

import random
import re
from collections import Counter

import pytest

from rules.core.chance.dice import LooseDice, ScriptedDice
from rules.core.game.answers import Action, Level
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.core.table.scene import Sign
from rules.play import plan_text, plans
from rules.play.plans import Plan
from rules.play.report import report
from rules.registry import index, run_position
from rules.warbands import glossary, odds, strikes, targets
from rules.warbands.armies.armoury import WarbandsArmoury
from tests.rules.warbands.invariants import RULES
from tests.rules.warbands.table import Game, NoDice, row, terrain, unit
from tests.support.paths import ROOT

RED = Side.RED
TRIALS = 1500


def agrees(spread, seen):
    """Within about four standard errors at every value."""
    counts = Counter(seen)
    values = {*counts, *dict(spread.items())}
    return all(abs(counts[n] / len(seen) - spread.exactly(n)) < 0.05 for n in values)


def taken(before, after):
    return before.pool.left - after.pool.left


@pytest.mark.parametrize(
    ("attacker", "phase", "order"),
    [("archers", "shoot", "R1 shoot B1"), ("wizard", "magic", "R1 cast Bolt on B1")],
)
def test_the_odds_from_afar_match_many_rolls_on_a_general(attacker, phase, order):
    target = unit("B1", "guard", 10, 15, models=2, damage=1, general=True)
    game = Game(unit("R1", attacker, 10, 5, bird=attacker == "archers"), target, phase=phase)
    dice = LooseDice(1)
    ends = [RULES.apply(game.battle, RED, order, dice).state.units["B1"] for _ in range(TRIALS)]
    spread = RULES.views.odds(game.battle, RED, "R1", "B1").distribution.map(
        lambda damage: min(damage, 3)
    )
    assert agrees(spread, [taken(game["B1"], end) for end in ends])


@pytest.mark.parametrize("enemy", ["guard", "spears"])
def test_the_odds_of_a_fight_and_its_morale_match_many_rolls(enemy):
    game = Game(row("R1", "spears", 10, 10, 8), row("B1", enemy, 10, 11, 5), phase="fight")
    red, blue, dice, seen = game["R1"], game["B1"], LooseDice(2), []
    for _ in range(TRIALS // 2):
        fought = RULES.proceed(game.battle, dice).state
        tested = RULES.proceed(fought, dice).state
        seen.append((taken(blue, fought.units["B1"]), red.models - tested.units["R1"].models))
    dealt, lost = zip(*seen, strict=True)
    assert agrees(odds.in_melee(red, blue).map(lambda damage: min(damage, blue.pool.left)), dealt)
    assert agrees(odds.lost(red, odds.in_melee(blue, red)), lost)


def test_the_odds_of_a_charge_count_cavalrys_initiative():
    game = Game(row("R1", "lancers", 10, 5, 5, across=2), row("B1", "guard", 10, 13.5, 5))
    ((_, lines),) = RULES.views.odds(game.battle, RED, "R1", "B1").card.sections
    assert lines[:2] == (
        "It needs 7 or more on two dice: 58%.",
        "R1 strikes first: Initiative 5 to 4.",
    )


def test_a_report_shows_every_roll_and_why():
    units = row("R1", "archers", 10, 5, 2), unit("B1", "lancers", 10, 15, models=2, moved=True)
    game = Game(*units, phase="shoot", terrain=[terrain("forest", 5, 12, 15, 18)])
    assert game.order("R1 shoot B1", 4, 5, 2).text.splitlines() == [
        "R1 Fen Bowmen shoots B1 Errant Lancers: 2 attacks",
        "  hit 5+ (weapon 4+, Cavalry on the move −1): 5 · 4 → 1 hit",
        "  save 3+ (Armor 3, in cover +1): 2 → 1 damage",
        "B1 Errant Lancers takes 1 damage: one model on 1 of 2 health.",
    ]


def test_a_preview_says_what_a_move_gains_and_what_a_retreat_costs():
    game = Game(unit("R1", "captain", 12, 12), unit("B1", "giant", 12, 24))
    lines = RULES.preview(game.battle, RED, "R1 to 12,17").lines
    assert "Red holds the objective at 12,18, by 3 to 0." in lines
    assert "It could charge B1 (83%)." in lines
    game = Game(unit("R1", "captain", 12, 12), unit("B1", "giant", 12, 14))
    assert "cannot cast, shoot or charge" in RULES.preview(game.battle, RED, "R1 retreat").lines[-1]


def test_options_offer_a_chest_in_reach_and_the_tower():
    game = Game(
        unit("R1", "spears", 6, 12), unit("R2", "tower", 30, 12), unit("R3", "archers", 30, 8)
    )
    assert any("takes the chest" in o.label for o in RULES.options(game.battle, RED, "R1")[:3])
    assert "R3 climb R2" in [option.order for option in RULES.options(game.battle, RED, "R3")]


def test_options_offer_every_spell_that_can_be_cast():
    friends = [unit(f"R{n}", "captain", 2 * n, 8, damage=n == 2) for n in range(2, 10)]
    game = Game(unit("R1", "wizard", 10, 5), *friends, unit("B1", "giant", 10, 20), phase="magic")
    spells = {option.ability for option in RULES.options(game.battle, RED, "R1")}
    assert spells == {"Bolt", "Mend", "Ward", None}
    assert not RULES.can(game.battle, RED, "R2", Action.ABILITY)


def test_the_computer_shoots_a_dying_general_and_does_not_charge_to_its_death():
    enemies = unit("B1", "giant", 10, 12), unit("B2", "wizard", 20, 12, general=True, damage=3)
    game = Game(unit("R1", "archers", 14, 5), *enemies, phase="shoot")
    assert RULES.computer.advise(game.battle, RED, Level.NORMAL, random.Random(0)) == "R1 shoot B2"
    game = Game(unit("R1", "wizard", 10, 6, general=True), enemies[0], phase="charge")
    assert RULES.computer.advise(game.battle, RED, Level.NORMAL, random.Random(0)) == "pass"


def test_the_scene_and_the_card_show_chests_wards_and_wounds():
    game = Game(unit("R1", "giant", 12, 18, chest=True, warded=True, damage=7), chests=[[4, 18]])
    scene = RULES.scene(game.battle, None)
    assert (scene.pieces[0].signs, scene.pieces[0].wounds) == ({Sign.LADEN, Sign.WARDED}, 7)
    assert (scene.chests, scene.markers[0].holder) == (((4, 18),), RED)
    lines = RULES.views.card(game.battle, None, "R1").sections[0][1]
    assert {'Move 4" (halved)', "Armor 4 (Ward +1)", "Weight 5"} <= set(lines)


def test_a_whole_turn_can_be_planned_while_the_enemy_plays():
    game = Game(row("R1", "archers", 10, 5, 2), row("B1", "spears", 10, 14, 5), to_act="blue")
    text = "R1 advance 5; shoot B1; charge B1; the rest hold"
    plan = plan_text.extend(RULES, game.battle, RED, Plan(), text)
    battle, dice, given = game.until(3, "red", "move").battle, LooseDice(1), []
    while plan.orders:
        order, plan = plans.follow(RULES, battle, RULES.decision(battle), RED, plan)
        battle = RULES.play(battle, RED, order, dice).state
        given.append(order)
    assert given == ["R1 advance 5", "pass", "R1 shoot B1", "R1 charge B1"]


def test_a_planned_move_stops_if_it_has_become_a_retreat():
    game = Game(
        unit("R1", "captain", 10, 10),
        unit("B1", "tower", 30, 30),
        unit("B2", "wizard", 10, 14),
        to_act="blue",
        phase="charge",
    )
    plan = plan_text.extend(RULES, game.battle, RED, Plan(), "R1 to 5,10")
    game.order("B2 charge R1", 6, 6).until(2, "blue", "fight").step(*[1] * 5).until(
        3, "red", "move"
    )
    order, plan = plans.follow(RULES, game.battle, RULES.decision(game.battle), RED, plan)
    assert order is None
    assert "R1 retreats" in plan.stopped


@pytest.mark.parametrize(
    ("text", "faces", "last"),
    [
        ("shoot 6 dice, hit 4, armor 3, health 2, moved", (1, 3, 4, 5, 5, 6, 2, 3, 4), "1 slain."),
        (
            "melee 1 dice, hit 3, damage 3, armor 0, health 6, general",
            (3, 2, 4, 5),
            "2 damage carried.",
        ),
        ("morale bravery 6, lost 4", (5,), "3 models flee"),
        ("charge distance 8", (4, 3), "failed"),
        ("cast bolt", (3, 3, 6), "3 damage"),
    ],
)
def test_resolve_rolls_by_the_battles_own_rules(text, faces, last):
    assert report(RULES.resolve(text, ScriptedDice(faces, NoDice())))[-1].endswith(last)


@pytest.mark.parametrize("text", ["melee 5 dice, hit 4", "morale lost 2", "cast", "cast bolt ward"])
def test_resolve_names_what_is_missing(text):
    with pytest.raises(Refusal, match=r"I need a number|Name one spell"):
        RULES.resolve(text, NoDice())


@pytest.mark.parametrize(
    ("units", "words"),
    [
        ([unit("R1", "spears", 0, 0)], "out of bounds"),
        ([unit("R1", "giant", 9, 9), unit("B1", "giant", 10, 9)], "overlap"),
        ([unit("R1", "giant", 9, 9), unit("r1", "giant", 20, 9)], "Two units"),
        ([unit("R1", "giant", 9, 9, damage=14)], "not less than its Health"),
        ([row("R1", "spears", 9, 9, 2, across=4)], "break its chain"),
        ([{"id": "R1", "at": [9, 9]}], "`stats`"),
        ([{"id": "R1", "entry": "Mangonel"}], "either `at`"),
    ],
)
def test_an_impossible_position_is_refused(units, words):
    with pytest.raises(Refusal, match=words):
        Game(*units)


def test_the_guides_position_file_and_pack_work():
    guide = (ROOT / "docs" / "playing-warbands.md").read_text(encoding="utf-8")
    _, outcome = run_position(re.search(r"```toml\n(.*?)```", guide, re.S)[1].encode())
    assert outcome.state.units["B1"].models == 4
    sheet = re.search(r"```csv\n(.*?)```", guide, re.S)[1]
    assert WarbandsArmoury().read_pack(sheet.encode(), "Marsh Folk.csv").name == "Marsh Folk"


def test_every_rule_number_has_an_entry_and_every_ruling_is_marked():
    for number in range(1, 34):
        assert index().for_rule("warbands", f"W{number}").rules[0] == f"W{number}"
    assert all("House rule:" in e.text for e in RULES.glossary() if e.kind == "ruling")


def test_the_glossary_follows_the_constants(monkeypatch):
    monkeypatch.setattr(targets, "GUARD_WITHIN", 7)
    monkeypatch.setattr(strikes, "MAGIC_ARMOR", 2)
    texts = {entry.key: entry.text for entry in WarbandsArmoury().rulebook(glossary.facts())}
    assert 'within 7"' in texts["warlord"]
    assert "Each 2+" in texts["magic-armor"]
