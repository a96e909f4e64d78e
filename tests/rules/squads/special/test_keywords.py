import pytest

from rules.core.armies.lists import ArmyList, Choice, Pack
from rules.core.chance.dice import ScriptedDice
from rules.core.sides import Side
from rules.squads.special.keywords import Keyword
from tests.rules.squads.table import FAR_BLUE, FAR_RED, SQUADS, Game, unit
from tests.support.game import Ones, terrain
from tests.support.special_rules import refit

WALL, RUINS = terrain("building", 10, 12, 30, 13), terrain("ruins", 15, 20, 25, 26)
PROFILE = (
    "Ghosts (2)\nInfantry | Mv 5 | Atk 2/1 | Rng 8/16 | Wnd 2 | Crg 4 | Sv 5+ | stealth | 50 Pts"
)


def rifles(id, y, *keywords, **more):
    return unit(id, "Rifles", at=(20, y), keywords=keywords, **more)


def game(*units, **position):
    return Game(*units, FAR_RED, FAR_BLUE, **position)


def test_fearless():
    hits = [6] * 8 + [6] * 8
    assert game(rifles("R1", 10), rifles("B1", 16)).play("R1 shoot B1", dice=hits)["B1"].shaken
    steady = game(rifles("R1", 10), rifles("B1", 16, "Fearless"))
    assert not steady.play("R1 shoot B1", dice=hits)["B1"].shaken


@pytest.mark.parametrize(("order", "shaken"), [("R1 hold", True), ("R1 advance 4", False)])
def test_field_command_rallies_a_friend_that_ends_near_it(order, shaken):
    led = game(rifles("R1", 10, shaken=True), rifles("R2", 21, "Field Command"))
    assert ("rallies (Field Command)" not in " ".join(led.preview(order).lines)) is shaken
    assert led.play(order)["R1"].shaken is shaken


def test_hit_and_run_leaves_the_fight_that_it_starts():
    order = "R1 charge B1; to 20,8"
    for keywords, engaged in (((), True), (("Hit and Run",), False)):
        after = game(rifles("R1", 10, *keywords), rifles("B1", 16)).play(order)
        assert len(after.dice("hit")) == 2
        assert bool(after.state.engaged_with(after["R1"])) is engaged


def test_hit_and_run_breaks_away_and_still_acts():
    plain, quick = (game(rifles("R1", 10, *k), rifles("B1", 13)) for k in ((), ["Hit and Run"]))
    for order in ("R1 to 20,7; shoot B1", "R1 to 20,7; charge B1"):
        assert (plain.allows(order), quick.allows(order)) == (False, True)
    offered = SQUADS.options(quick.state, Side.RED, "R1")
    assert any(each.label.startswith("Break") and "and shoot B1" in each.label for each in offered)


@pytest.mark.parametrize(
    ("keyword", "order"), [("Indirect Fire", "R1 shoot B1"), ("Jump Packs", "R1 advance 5")]
)
def test_a_wall_is_no_obstacle(keyword, order):
    assert not game(rifles("R1", 10), rifles("B1", 22), terrain=[WALL]).allows(order)
    assert game(rifles("R1", 10, keyword), rifles("B1", 22), terrain=[WALL]).allows(order)


def test_infiltrators_deploy_forward_and_the_board_shows_where():
    setting_up = Game.between("Peacekeepers", "Raiders", "Glass Flats").play("go first", dice=[6])
    scouts = next(u.id for u in setting_up.state.army(Side.RED) if u.name == "Pathfinders")
    assert not setting_up.allows("R1 deploy 24,10")
    assert setting_up.allows(f"{scouts} deploy 24,10")
    labels = [zone.label for zone in SQUADS.views.zones(setting_up.state)]
    assert f"{scouts} may deploy here too" in labels
    spots = setting_up.play("auto deploy", "auto deploy")[scouts].bases.spots
    assert 6 < max(spot.y for spot in spots) <= 11.5


def test_overwatch_thins_and_shakes_a_charger_before_it_fights():
    met = game(rifles("R1", 10), rifles("B1", 16, "Overwatch"))
    lines = " ".join(met.preview("R1 charge B1").lines)
    assert "B1 shoots first: 8 dice at R1, hitting on 5+" in lines
    met.play("R1 charge B1", dice=[5] * 4)
    assert met.dice("hit") == [(8, 5), (4, 5), (4, 4)]


def test_overwatch_can_destroy_a_charger():
    met = game(rifles("R1", 10), rifles("B1", 16, "Overwatch")).play("R1 charge B1", dice=[5] * 8)
    assert met["R1"].destroyed
    assert met.dice("hit") == [(8, 5)]


@pytest.mark.parametrize(
    ("state", "others"), [({"facing": 0}, []), ({"shaken": True}, []), ({}, [rifles("R2", 19)])]
)
def test_overwatch_needs_a_free_and_steady_unit_that_faces_the_charger(state, others):
    met = game(rifles("R1", 10), rifles("B1", 16, "Overwatch", **state), *others)
    assert [dice for dice, _ in met.play("R1 charge B1").dice("hit")] == [6, 4]


@pytest.mark.parametrize(("y", "target"), [(21, 5), (22, 4)])
def test_a_shield_dome_shelters_friends_near_it(y, target):
    shielded = game(rifles("R1", 10), rifles("B1", 16), rifles("B2", y, "Shield Dome"))
    assert shielded.play("R1 shoot B1").dice("hit") == [(8, target)]


def test_stealth_hides_a_sheltered_unit_at_long_range_only():
    game(rifles("R1", 10), rifles("B1", 23, "Stealth"), terrain=[RUINS]).refuses(
        "R1 shoot B1", "Q27", 'has Stealth, so R1 must be within its short range of 8"'
    )
    assert game(rifles("R1", 10), rifles("B1", 23, "Stealth")).allows("R1 shoot B1")
    near = game(rifles("R1", 14), rifles("B1", 23, "Stealth"), terrain=[RUINS])
    assert near.allows("R1 shoot B1")


def test_a_spotter_takes_shelter_and_stealth_away():
    units = rifles("R1", 10), rifles("B1", 23, "Stealth"), rifles("R2", 33, "Spotter")
    assert game(*units, terrain=[RUINS]).play("R1 shoot B1").dice("hit") == [(8, 5)]


@pytest.mark.parametrize(("order", "shaken"), [("R1 shoot B1", True), ("R1 charge B1", False)])
def test_suppressive_shots_shake_with_half_the_hits(order, shaken):
    pinned = game(rifles("R1", 10, "Suppressive"), rifles("B1", 16)).play(order, dice=[6, 6])
    assert pinned["B1"].shaken is shaken


def test_resolve_takes_the_keywords_that_change_a_roll():
    text = "shoot 2 dice, save 4+, courage 4, suppressive, overwatch"
    events = SQUADS.resolve(text, ScriptedDice([5, 5], Ones()))
    assert events[1].target == 5
    assert "is Shaken" in events[2].text


def test_every_keyword_is_in_a_ready_made_army_and_is_a_house_rule():
    armoury = SQUADS.armoury()
    units = (each for army in armoury.armies() for each in armoury.muster(army, Side.RED))
    assert {word for each in units for word in each.profile.keywords} == set(Keyword)
    pages = {each.title: each.text for each in SQUADS.glossary()}
    assert all(pages[word].startswith("House rule:") for word in Keyword)


def mustered(pack):
    army = ArmyList(name="Test", faction=pack.name, points=500, units=[Choice(entry="Ghosts")])
    return SQUADS.armoury([pack]).muster(army, Side.RED)[0].profile


def test_an_import_gives_a_keyword_its_rule_and_says_so():
    pack = SQUADS.armoury().read_pack(PROFILE.encode(), "Haunt.txt")
    assert [rule.name for rule in mustered(pack).rules] == ["Stealth"]
    (warning,) = SQUADS.armoury([pack]).warnings("Haunt")
    assert warning.startswith("Stealth is a house rule here: cannot be shot at long range")


def test_a_word_in_an_older_pack_or_battle_stays_plain_text():
    data = SQUADS.armoury().read_pack(PROFILE.encode(), "Haunt.txt").data
    old = Pack(ruleset="squads", name="Haunt", data=data.replace('"rules":["Stealth"],', ""))
    profile = mustered(old)
    assert (profile.keywords, profile.rules) == (("Stealth",), ())
    live = game(rifles("R1", 10), rifles("B1", 23, "Stealth"), terrain=[RUINS])
    live = Game.at(SQUADS.load(SQUADS.save(refit(live, "B1", rules=()).state)))
    assert live.allows("R1 shoot B1")
    card = dict(SQUADS.views.card(live.state, None, "B1").sections)
    assert card["Keywords"][0].startswith("Stealth: no effect")


@pytest.mark.parametrize(("gap", "keywords"), [("\n", 2), ("\n\n", 1)])
def test_a_heading_is_not_taken_for_a_keyword(gap, keywords):
    text = f"{PROFILE}{gap}Spotters\n{PROFILE.replace('Ghosts', 'Eyes')}"
    assert (
        len(mustered(SQUADS.armoury().read_pack(text.encode(), "Haunt.txt")).keywords) == keywords
    )


@pytest.mark.parametrize(
    ("third", "ground", "told"),
    [
        (rifles("R2", 33, "Spotter"), [RUINS], "hit 4+ (4+, Spotter cancels shelter)"),
        (rifles("R2", 33, "Spotter"), [], "hit 4+:"),
        (rifles("B2", 26, "Shield Dome"), [], "hit 5+ (4+, shelter from Shield Dome +1)"),
    ],
)
def test_a_roll_names_the_keyword_that_gives_or_cancels_shelter(third, ground, told):
    shot = game(rifles("R1", 16), rifles("B1", 23), third, terrain=ground)
    assert told in shot.play("R1 shoot B1").report


def test_a_roll_names_anti_air():
    shot = Game(unit("R1", "Rocketeers", at=(20, 10)), unit("B1", "Reference Flyer", (20, 16)))
    assert "Anti-Air cancels Aerial" in shot.play("R1 shoot B1").report
