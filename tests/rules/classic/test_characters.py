"""Characters, leaders, standards and mounts (K7, K51 to K54)."""

import pytest

from rules.classic.mechanics import leadership, odds
from rules.classic.vocabulary import When
from rules.core.armies import editing
from rules.core.armies.editing import Place
from rules.core.armies.importers import list_text
from rules.core.armies.lists import PackForm
from rules.core.chance.dice import LooseDice
from rules.core.game.referee import Referee
from rules.core.refusals import Refusal
from rules.core.sides import Side
from tests.rules.classic.table import (
    CLASSIC,
    FAIL,
    SOLDIER,
    duel,
    facing_off,
    kills,
    shoot,
    unit,
)

ARMOURY = CLASSIC.armoury()
HERO = {
    "name": "Captain",
    "cost": 50,
    "stats": SOLDIER
    | {"toughness": 5, "wounds": 2, "initiative": 5, "attacks": 2, "leadership": 9},
}


def mustered(line, armoury=ARMOURY, faction="Marchwardens"):
    (regiment,) = armoury.muster(list_text.read(armoury, f"Faction: {faction}\n{line}"), Side.RED)
    return regiment


def clans(old="", new="", more=""):
    text = ARMOURY.template(PackForm.TOML).replace(old, new) + more
    return CLASSIC.armoury([ARMOURY.read_pack(text.encode(), "clans.toml")])


@pytest.mark.parametrize(
    "line", ["Warden, with 19 Levy, 5 wide, Standard", "19 Levy, Standard, 5 wide, led by Warden"]
)
def test_a_character_joins_a_regiment_in_a_list(line):
    levy = mustered(line)
    assert (levy.rows, levy.worth) == ((5, 5, 5, 5), pytest.approx(19 * 9 + 12 + 45))
    assert (CLASSIC.views.name(levy), leadership.nerve_of(levy).target) == ("Levy, with Warden", 9)


def test_a_character_stands_beside_a_single_rank():
    assert mustered("Banneret, with 5 Knights, 5 wide").rows == (6,)


def test_a_regiment_waits_for_a_slower_character():
    assert (mustered("Warden, with 5 Shepherds").move, mustered("5 Shepherds").move) == (3.5, 4)


@pytest.mark.parametrize(
    ("faction", "line", "cause"),
    [
        ("Marchwardens", "Warden, with 5 Knights", "Knights on a line of its own|not Knights"),
        ("Marchwardens", "Warden, with 4 Levy", "5 to 40 models"),
        ("Antlered Host", "Horn Bearer, with 5 Barrow Kin\n" * 3, "Barrow Kin.*2"),
    ],
)
def test_a_led_regiment_keeps_its_limits(faction, line, cause):
    with pytest.raises(Refusal, match=cause):
        mustered(line, faction=faction)


def test_the_builder_offers_a_character_his_regiments():
    army = editing.add(ARMOURY, editing.begin(ARMOURY, "Marchwardens", 600), "Banneret")
    menu = ARMOURY.unit_menus(army, army.units[0])[0]
    assert [item.value for item in menu.items] == ["-", "Knights", "Outriders"]
    for value, models in (("Outriders", 6), ("-", 1)):
        changed = editing.pick(ARMOURY, army, Place(0), menu.key, [value])
        assert (ARMOURY.faults(changed), ARMOURY.muster(changed, Side.RED)[0].models) == (
            [],
            models,
        )


def test_a_packs_character_lends_his_psychology_and_keeps_his_weapon():
    clan = mustered("Clan Mother, Cairn Splitter, with 9 Clansfolk", clans(), "Hill Clans")
    assert [rule.name for rule in clan.rules] == ["Hatred"]
    assert [rule.name for rule in clan.profile.character.rules] == ["Hatred", "Cairn Splitter"]


def test_a_pack_cannot_have_a_character_lead_other_bases():
    with pytest.raises(Refusal, match="Clan Mother cannot lead “Ram Riders”"):
        clans('rules = ["Hatred"]', 'leads = "Ram Riders"')


def test_a_packs_own_standard_takes_the_place_of_the_built_in_one():
    own = '[[rule]]\nname = "Standard"\neffects = [{ change = "leadership", by = 2 }]'
    clan = mustered("9 Clansfolk, Standard", clans(more=own), "Hill Clans")
    assert leadership.nerve_of(clan).target == 10


def test_he_strikes_at_his_own_initiative_in_place_of_one_model():
    game = duel(character=HERO, blue_initiative=4, dice=kills(1, of=2))
    assert [(roll.unit, len(roll.dice)) for roll in game.rolls("hit")] == [
        ("R1", 2),
        ("B1", 4),
        ("R1", 4),
    ]


def test_casualties_never_take_his_attacks():
    game = duel(character=HERO, blue_initiative=6, dice=kills(5, of=5))
    assert [len(roll.dice) for roll in game.rolls("hit", "R1")] == [2]


def test_wounds_beyond_the_last_of_his_troops_are_lost_and_he_then_stands_alone():
    game = shoot(blue_models=3, blue_character=HERO, dice=kills(5, of=5))
    alone = game["B1"]
    assert (alone.name, alone.models, alone.wounds, alone.worth) == ("Captain", 1, 0, 50)
    assert (alone.stats.toughness, alone.pool.left) == (5, 2)
    assert CLASSIC.load(CLASSIC.save(game.state)) == game.state


def test_a_report_counts_him_beside_the_troops_that_are_left():
    game = shoot(blue_models=10, blue_character=HERO, dice=kills(1, of=5))
    assert "1 slain (8 left, and the Captain). Ranks 5/4." in game.text


def test_a_regiment_with_a_character_is_never_wiped_out_in_one_round():
    state = facing_off(0, phase="combat", models=2, character=HERO, blue_attacks=9).state
    assert odds.Fight(state, state.units["R1"]).wiped_out(state.units["R1"]) == 0


def test_healing_gives_him_his_troops_back():
    game = shoot(blue_models=3, blue_character=HERO, dice=kills(5, of=5))
    assert CLASSIC.adjuster.heal(game.state, game["B1"])
    CLASSIC.adjuster.settle(Referee(game.state, LooseDice(0)))
    assert (game["B1"].models, game["B1"].profile.character.name) == (2, "Captain")


def test_a_lone_character_is_hard_to_hit_and_hides_near_a_regiment():
    def game(gap, x):
        others = [unit("B2", x, 8 + gap)]
        return facing_off(gap, ["bow"], ["character"], "shooting", others=others, blue_models=1)

    game(14, 30).refuses("R1 shoot B1", "K51", "B2")
    assert game(14, 36).allows("R1 shoot B1")
    assert game(10, 30).apply("R1 shoot B1").roll("hit").target == 5


def test_his_card_and_his_star_show_him():
    state = facing_off(9, character=HERO | {"rules": ["Crushing Blows"]}).state
    lines = dict(CLASSIC.card(state, None, "Captain").sections)["Led by the Captain"]
    assert ("T 5" in lines[0], "D3 wounds" in lines[-1]) == (True, True)
    assert CLASSIC.views.piece(state, state.units["R1"]).commander


def test_a_standard_scores_until_its_regiment_routs():
    assert duel(rules=["Standard"]).scores == (2, 1)
    assert duel(rules=["Standard"], has_routed=True).scores == (1, 1)


@pytest.mark.parametrize(("character", "led"), [({}, False), ({"blue_character": HERO}, True)])
def test_a_rout_loses_the_leader_the_standard_and_the_musician(character, led):
    game = facing_off(
        5, ["bow"], phase="shooting", blue_rules=["Standard", "Musician"], **character
    )
    before = leadership.nerve_of(game["B1"]).target
    assert leadership.nerve_of(game["B1"], When.DRILL).target == before + 1
    game.play("R1 shoot B1", dice=kills(3, of=5) + FAIL)
    assert "loses its standard and musician" in game.text
    assert leadership.nerve_of(game["B1"], When.DRILL).target == before - 1
    assert game["B1"].has_leader == led


def test_mounts_strike_with_their_own_strength_and_without_the_lance():
    keys = {"models": 5, "rules": ["Fighting Mounts"], "charged": True, "blue_wounds": 9}
    game = duel(["mount", "lance"], ["heavy armour"], [6] * 10 + [1] * 5 + [6] * 10, **keys)
    assert [roll.target for roll in game.rolls("wound", "R1")] == [2, 4]
    assert [roll.target for roll in game.rolls("save", "B1")] == [6, 5]


def test_a_character_does_not_calm_a_frenzy():
    game = duel(character=HERO, rules=["Frenzy"], charged=True, dice=[4, 4])
    assert (game.roll("frenzy").target, "is frenzied" in game.text) == (7, True)


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("20 Levy, drummer", "Choose from Standard or Musician."),
        ("19 Levy led by Warden, full command", "Choose from Trollbane, Standard or Musician."),
        ("Warden, Standard, with 19 Levy", "as in `Warden, with Levy, Standard`"),
    ],
)
def test_a_list_with_an_unknown_option_is_told_what_to_write(line, hint):
    with pytest.raises(Refusal) as refused:
        mustered(line)
    assert hint in str(refused.value)


def test_an_items_page_says_what_the_rules_that_it_gives_do():
    (page,) = (article for article in CLASSIC.glossary() if article.title == "Trollbane")
    assert "Crushing Blows: each unsaved hit causes D3 wounds" in page.text
