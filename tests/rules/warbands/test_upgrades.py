"""The factions' upgrades, in play, in lists and in packs."""

import pytest

from rules.core.armies.lists import ArmyList, Choice
from rules.core.sides import Side
from tests.rules.warbands.invariants import RULES, check
from tests.rules.warbands.table import Game, row, stats, unit
from tests.support.game import terrain

ARMOURY = RULES.armoury()
WALL, WOOD = terrain("building", 10, 13, 30, 14), terrain("forest", 14, 15, 26, 25)


def pair(red, blue, phase, y=19, **position):
    """Set out two units, each written as its entry and then any upgrades, with `+` between."""
    (own, *bought), (theirs, *their_own) = red.split("+"), blue.split("+")
    units = unit("R1", own, 20, 9, upgrades=bought), unit("B1", theirs, 20, y, upgrades=their_own)
    return Game(*units, phase=phase, **position)


def first_attack(game, by):
    """Give the dice, the score to hit and the score to save of one unit's attack."""
    hit = next(roll for roll in game.rolls("hit") if roll.unit == by)
    save = next(roll for roll in game.rolls("save") if roll.unit != by)
    return len(hit.dice), hit.target, save.target


@pytest.mark.parametrize(
    ("red", "blue", "ground", "expected"),
    [
        ("archers", "spears", [], (10, 4, 5)),
        ("archers", "spears+Pavises", [], (10, 4, 3)),
        ("archers+Crossbows", "spears", [], (10, 3, 6)),
        ("archers", "Thorn Spears+Shadow Cloaks", [WOOD], (10, 6, 4)),
        ("archers", "Thorn Spears+Shadow Cloaks", [], (10, 4, 5)),
        ("Dusk Archers+Seeking Arrows", "spears", [WALL, WOOD], (10, 4, 5)),
        ("catapult+Ranging Scouts", "guard", [WALL], (2, 4, 6)),
        ("Hart Riders+Saddle Bows", "spears", [], (5, 3, 5)),
        ("Skull Flinger+Bone Shards", "spears", [WOOD], (8, 4, 5)),
    ],
)
def test_a_shot(red, blue, ground, expected):
    game = pair(red, blue, "shoot", terrain=ground).apply("R1 shoot B1", [6])
    assert first_attack(game, "R1") == expected


def test_crossbows_are_worse_after_a_move():
    game = pair("archers+Crossbows", "spears", "move").play("R1 advance 1", "pass")
    assert game.apply("R1 shoot B1").roll("hit").target == 4


@pytest.mark.parametrize(
    ("red", "blue", "first", "by", "expected"),
    [
        ("lancers", "spears", "R1", "B1", (10, 4, 4)),
        ("lancers", "spears+Pikes", "B1", "B1", (10, 4, 6)),
        ("Orc Pikers+Mad Mushrooms", "catapult", "R1", "R1", (20, 4, 5)),
        ("Orc Pikers+Great Cleavers", "Charnel Hulk", "R1", "R1", (10, 4, 6)),
        ("Scarred Guard+Great Cleavers", "spears", "B1", "R1", (10, 3, None)),
        ("Warchief+War Boar", "guard", "R1", "R1", (5, 3, 5)),
        ("guard", "Goblin Stingers+Nets", "R1", "R1", (10, 4, None)),
        ("Glade Captain+Giantsbane", "giant", "R1", "R1", (4, 3, 6)),
        ("guard", "Cairn Guard+Grave Chill", "B1", "B1", (10, 3, 5)),
    ],
)
def test_a_charge(red, blue, first, by, expected):
    game = pair(red, blue, "charge", y=16).apply("R1 charge B1", [6, 6])
    while game.state.phase != "fight":
        game.proceed()
    hits = Game.at(game.state).proceed()
    assert hits.strikers[0] == first
    misses_before = sum(len(r.dice) for r in hits.rolls("hit")[: hits.strikers.index(by)])
    assert first_attack(game.proceed([1] * misses_before + [6]), by) == expected


@pytest.mark.parametrize(
    ("red", "ground", "y"),
    [
        ("captain+Warhorse", [], 19),
        ("Glade Captain+Great Eagle", [WALL], 21),
        ("Pale Riders+Ghost Steeds", [WALL], 19),
    ],
)
def test_a_mount_goes_where_its_rider_could_not(red, ground, y):
    mounted, plain = (
        pair(each, "spears", "move", y=30, terrain=ground).play(f"R1 to 20,{y}")["R1"].bases.centre
        for each in (red, red.partition("+")[0])
    )
    assert (mounted.y, plain.y < 15) == (pytest.approx(y), True)


@pytest.mark.parametrize("red", ["Moon Guard+Blade Dance", "Hart Riders+Saddle Bows"])
def test_elves_leave_a_fight_and_charge_again(red):
    game = pair(red, "giant", "charge", y=16).apply("R1 charge B1", [6, 6])
    assert not game.until(3, "move", Side.RED).apply("R1 retreat")["R1"].winded


def test_war_drums_give_a_friend_a_second_try_at_a_charge():
    drums = unit("R2", "Orc Pikers", 27, 9, upgrades=["War Drums"])
    game = Game(unit("R1", "Crag Troll", 20, 9), drums, unit("B1", "giant", 20, 19), phase="charge")
    assert game.order("R1 charge B1", 1, 1, 6, 6).state.engaged_with(game["R1"])


@pytest.mark.parametrize(
    ("near", "left"),
    [
        (unit("R2", "captain", 20, 16), 4),
        (unit("R2", "captain", 20, 16, upgrades=["Company Colors"]), 6),
        (unit("B2", "Barrow Lord", 20, 16, upgrades=["Dread Banner"]), 2),
    ],
)
def test_a_banner_changes_morale(near, left):
    game = Game(row("R1", "spears", 20, 10, 6, lost=4), near, phase="morale")
    card = dict(RULES.card(game.state, None, "R1").sections)
    assert [line.partition(":")[0] for line in card.get("From other units", ())] == near.get(
        "upgrades", []
    )
    assert game.proceed([4])["R1"].models == left


@pytest.mark.parametrize(
    ("red", "order", "changed"),
    [
        ("wizard+Smith's Almanac", "Rust on B1", lambda game: game["B1"].armor == 0),
        ("Starweaver+Briar Staff", "Entangle on B1", lambda game: game["B1"].move == 3),
        ("Gravecaller+Book of Names", "Wither on B1", lambda game: not game["B1"].weight(10)),
        ("Bog Shaman+Skull Totem", "Red Rage on R1", lambda game: game["R1"].spellbook.lasting),
    ],
)
def test_an_item_teaches_a_spell(red, order, changed):
    assert not pair(red.partition("+")[0], "spears", "magic").allows(f"R1 cast {order}")
    game = pair(red, "spears", "magic")
    spell, _, target = order.partition(" on ")
    assert spell in dict(RULES.views.odds(game.state, None, "R1", target).card.sections)
    assert changed(game.apply(f"R1 cast {order}", [4, 4]))


@pytest.mark.parametrize(("side", "damage"), [("red", 3), ("blue", 5)])
def test_troll_blood_heals_in_its_own_turn(side, damage):
    troll = unit("R1", "Crag Troll", 20, 9, upgrades=["Troll Blood"], damage=5)
    assert Game(troll, phase="morale", to_act=side).proceed()["R1"].damage == damage


@pytest.mark.parametrize(("models", "after"), [(5, 7), (9, 10)])
def test_restless_bones_rise_behind_the_rest_and_count_at_once(models, after):
    bones = row("R1", "Bone Spears", 22, 18, models, upgrades=["Restless Bones"], general=True)
    game = Game(bones, unit("B1", "giant", 22, 20.5, general=True), phase="morale").proceed()
    assert (game["R1"].models, game.all("heal")[0].returned) == (after, after - models)
    assert max(spot.y for spot in game["R1"].bases.spots) <= 18
    check(game.state)


def test_a_surrounded_unit_is_not_asked_to_move():
    def ringed(*places):
        wide = {"type": "Behemoth", "stats": stats(health=9)}
        giants = ({"id": f"B{n}", "at": at, **wide} for n, at in enumerate(places, 1))
        return RULES.decision(Game(unit("R1", "captain", 20, 10), *giants).state).units

    ring = [20, 12.2], [22.2, 10], [17.8, 10], [20, 7.8]
    assert (ringed(*ring), ringed(*ring[:3])) == (("R20",), ("R1", "R20"))


def test_every_upgrade_is_a_house_rule_that_a_ready_made_army_has():
    pages = {each.title: each.text for each in RULES.glossary()}
    bought = {name for army in ARMOURY.armies() for each in army.units for name in each.options}
    for faction in ARMOURY.catalogue().factions.values():
        for rule in (*faction.equipment, *faction.spells):
            assert ARMOURY.vocabulary.spelt(rule, []).effects == rule.effects
            assert pages[rule.name].startswith("Refereed")
            assert "House rule" in pages[rule.name]
        assert {each.name for each in faction.equipment} <= bought


def test_a_unit_takes_one_kit_and_an_army_each_item_once():
    def faults(*units):
        core = [Choice(entry="Hedge Mage"), *[Choice(entry="Town Spears")] * 3]
        army = ArmyList(name="Test", faction="Humans", points=1650, units=[*core, *units])
        return RULES.faults(army)

    colors = Choice(entry="Oath Guard", options=("Company Colors",))
    assert not faults(colors, Choice(entry="Town Spears", options=("Pikes", "Bird of prey")))
    assert faults(colors, colors)
    (fault,) = faults(Choice(entry="Town Spears", options=("Pikes", "Pavises")))
    assert "take just one: Pikes or Pavises" in str(fault)


def test_a_pack_offers_our_upgrades_by_name_at_its_own_price():
    sheet = (
        "name,type,models,move,health,armor,initiative,bravery,melee,wizard,gold,options\n"
        "Witch,Warlord,1,5,4,1,4,7,1/4+/0/1,yes,150,briar staff 40\n"
        'Mob,Troop,10,5,1,2,3,6,1/4+/0/1,,150,"Restless Bones 35, Pikes 10"\n'
    )
    armoury = RULES.armoury([ARMOURY.read_pack(sheet.encode(), "Coven.csv")])
    units = (
        Choice(entry="Witch", options=["Briar Staff"]),
        Choice(entry="Mob", options=["Restless Bones"]),
    )
    witch, mob = armoury.muster(
        ArmyList(name="A", faction="Coven", points=650, units=units), Side.RED
    )
    assert (witch.sheet.cost, witch.spellbook.names) == (190, ("Entangle",))
    assert (mob.sheet.cost, mob.regeneration) == (185, 2)
    assert armoury.describe_option("Coven", "Briar Staff").startswith("knows Entangle; ")


def test_the_preview_of_a_charge_names_what_changes_the_order_of_blows():
    first, _, order, *_ = pair("lancers", "spears+Pikes", "charge").preview("R1 charge B1").lines
    assert first.endswith("%.")  # A preview of several orders shows this line alone.
    assert order.startswith("B1 strikes first")
    assert "R1: Pikes −3" in order


def test_the_builder_marks_upgrades_as_house_rules():
    entries = {entry.name: entry for entry in ARMOURY.faction("Humans").entries}
    assert "Its upgrades are house rules" in ARMOURY.notes(entries["Town Spears"])
    assert "Its upgrades are house rules" not in ARMOURY.notes(entries["Watchtower"])


def card_of(game):
    return dict(RULES.card(game.state, None, "R1").sections)


def test_a_card_lists_upgrades_as_such_even_if_they_leave_no_rule():
    card = card_of(pair("captain+Warhorse+Company Colors", "spears", "move"))
    assert [line.partition(":")[0] for line in card["Upgrades"]] == ["Warhorse", "Company Colors"]
    assert "Special rules" not in card


def test_a_card_names_the_rules_that_change_move_and_bravery():
    stats = card_of(pair("spears+Pavises", "Barrow Lord+Dread Banner", "move", y=15))["Stats"]
    assert {'Move 4" (Pavises −1)', "Bravery 4 (Dread Banner −2)"} <= set(stats)


def test_a_morale_test_names_the_banner():
    banner = unit("B1", "Barrow Lord", 20, 16, upgrades=["Dread Banner"])
    game = Game(row("R1", "spears", 20, 10, 6, lost=1), banner, phase="morale").proceed([4])
    assert "on 3 or less (Bravery 6, Dread Banner −2, losses −1)" in game.report
