"""A pack's own rules and equipment: who has them, what they cost, and how they are shown."""

import json
import re

import pytest

from rules.core.armies import editing
from rules.core.armies.editing import Place
from rules.core.armies.importers import list_text
from rules.core.armies.lists import Choice, Pack, PackForm
from rules.core.game.answers import Setup
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.registry import FLAGSHIP, RULESETS
from tests.support.paths import ROOT

PACK = """
name = "Vale"
army_rules = ["Oath"]

[[entry]]
name = "Reeve"
section = "Commanders"
cost = 50
stats = { skill = 4, power = 4, defense = 4, attacks = 2, wounds = 2, discipline = 8 }

[[entry]]
name = "Levy"
type = "Infantry"
models = [10, 20]
cost = 5
rules = ["levy", "Cudgel"]
stats = { skill = 3, power = 3, defense = 3, attacks = 1, wounds = 1, discipline = 7 }

[[rule]]
name = "Oath"
text = "It never yields."

[[rule]]
name = "Levy"
effects = [{ change = "discipline", by = -1 }]

[[rule]]
name = "Keen, Bright (Old/New)"
effects = [{ change = "Power", by = 1 }]

[[upgrade]]
name = "Cudgel"
effects = [{ change = "skill", by = 1 }]

[[upgrade]]
name = "Bill"
for = "Levy"
cost = 2
per = "model"
replaces = "cudgel"
rules = "keen bright old new"

[[item]]
name = "Horn"
for = "any"
cost = 10
costs = { commanders = 25 }
effects = [{ change = "discipline", by = 2 }]
text = "It calls the hounds."
partly = true

[[item]]
name = "Charm"
for = "any"
not_for = "Reeve"
most = 2
"""


def armoury_of(text, game=FLAGSHIP, name="Vale.txt"):
    return game.armoury([game.armoury().read_pack(text.encode(), name)])


VALE = armoury_of(PACK)


def recruit(entry, *options):
    return VALE.enlist("Vale", Choice(entry=entry, options=options))


def test_a_unit_has_the_rules_of_its_army_its_entry_and_what_it_kept_or_bought():
    assert [rule.name for rule in recruit("Levy").rules] == ["Oath", "Levy", "Cudgel"]
    armed = recruit("Levy", "Bill", "Horn")
    assert [rule.name for rule in armed.rules] == ["Oath", "Levy", "Keen, Bright (Old/New)", "Horn"]
    stats = [VALE.stats(each) for each in (recruit("Levy"), armed)]
    assert [(s["Skl"], s["Pow"], s["Dis"]) for s in stats] == [(4, 3, 6), (3, 4, 8)]


def test_the_price_and_the_offer_depend_on_the_bearer():
    assert recruit("Levy", "Bill", "Horn").cost == 10 * (5 + 2) + 10
    assert recruit("Reeve", "Horn").cost == 50 + 25
    assert VALE.offers("Vale")["Reeve"].options == ("Horn",)


@pytest.mark.parametrize(
    ("units", "fault"),
    [
        ("10 Levy, Horn; 10 Levy, Charm; 10 Levy, Charm", None),
        ("10 Levy, Horn, Charm", "2 options for its item"),
        ("10 Levy, Horn; 10 Levy, Horn", "Horn: the army takes up to 1, and this has 2"),
        ("10 Levy, Charm; 10 Levy, Charm; 10 Levy, Charm", "Charm: the army takes up to 2"),
    ],
)
def test_items_are_limited_for_a_unit_and_for_an_army(units, fault):
    faults = list_text.study(VALE, f"Faction: Vale; Reeve with 10 Levy; {units}").faults
    assert [fault in str(each) for each in faults] == ([True] if fault else [])


def test_many_items_fill_two_menus_and_a_new_pick_takes_the_old_ones_place():
    items = (f'[[item]]\nname = "Relic {chr(97 + n // 9)}{n}"\nfor = "Levy"\n' for n in range(30))
    armoury = armoury_of(PACK + "".join(items))
    army = editing.add(armoury, editing.begin(armoury, "Vale", 500), "Levy")
    first, second = (menu for menu in armoury.unit_menus(army, army.units[0]) if menu.many)
    assert len(first.items) + len(second.items) == 33
    army = editing.pick(armoury, army, Place(0), first.key, ["Bill", "Horn"])
    army = editing.pick(armoury, army, Place(0), second.key, [second.items[-1].value])
    assert army.units[0].options == ("Bill", "Relic d29")


def test_the_account_and_the_pages_say_what_is_refereed():
    assert VALE.account("Vale") == [
        "Fully refereed: 0 of 2 entries.",
        "Refereed: Levy; Keen, Bright (Old/New); Cudgel; Bill.",
        "Partly refereed: Horn.",
        "Only text: Oath, Charm.",
    ]
    pages = {article.title: article.text for article in VALE.glossary()}
    assert pages["Oath"].startswith("Not refereed.")
    assert pages["Oath"].endswith("It never yields.")
    assert pages["Levy (special rule)"].startswith("Refereed: Discipline −1.")
    assert "Reeve (25 points) and Levy (10 points)" in pages["Horn"]


def test_a_unit_carries_little_of_a_long_text_and_its_page_has_all():
    long = "It never yields. " * 200 + "Ever."
    armoury = armoury_of(PACK.replace("It never yields.", long))
    assert len(armoury.enlist("Vale", Choice(entry="Levy")).rules[0].text) == 400
    assert any(long in article.text for article in armoury.glossary())


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('["levy", ', '["levvy", ', "Levy: There is no rule called “levvy”. Did you mean Levy?"),
        ('"skill"', '"luck"', "Cudgel: There is no stat called “luck”"),
        ('for = "Levy"', "", "Bill: Say who may buy it"),
        ('for = "Levy"', 'for = "Navy"', "Bill: There is no entry, section or rule called “Navy”"),
        ('name = "Charm"', 'name = "Oath"', "Oath: Two things in the pack have this name."),
        ("models =", "modles =", "(Levy), modles: there is no such key here. Did you mean models?"),
        ("by = -1", "by = -1, wen = 1", "(Levy), effects 1, wen: there is no such key here. Did"),
        ("most = 2", "most = 99", "(Charm), most: “99” is too big. The most is 50"),
        ('"model"', '"rank"', "(Bill), per: “rank” is not one of model or unit"),
        ("partly = true", "partly = 7", "(Horn), partly: “7” is neither true nor false"),
        ('"It never yields."', "[1]", "(Oath), text: this list should be words"),
        ("cost = 5\n", "cost = 5.5\n", "(Levy): cost: “5.5” is not a whole number"),
        ("most = 2", f"most = 0x{'f' * 5000}", "this number is too big"),
    ],
    ids=range(13),
)
def test_a_fault_names_its_owner_in_plain_words(old, new, words):
    with pytest.raises(Refusal, match=re.escape(words)):
        armoury_of(PACK.replace(old, new, 1))


@pytest.mark.parametrize("game", RULESETS.values(), ids=RULESETS)
def test_no_wrong_value_gets_the_words_of_the_validation_library(game):
    template = game.armoury().template(PackForm.TOML)
    values = {found[1]: found for found in re.finditer(r"(?m)^(\w+) = (.*[^[\n])$", template)}
    refusals = []
    for value in values.values():
        for wrong in ("{ a = 1 }", "-7.25", "[true]"):
            try:
                armoury_of(template[: value.start(2)] + wrong + template[value.end(2) :], game)
            except Refusal as refusal:
                refusals.append(str(refusal))
    assert len(refusals) > len(values)
    assert not re.findall(r"Input|should have|a valid|Value error|function-", "".join(refusals))


@pytest.mark.parametrize("game", RULESETS.values(), ids=RULESETS)
def test_the_example_of_a_list_is_understood(game):
    armoury = game.armoury()
    army = list_text.study(armoury, armoury.example).army
    assert army.units
    assert not [fault for unit in army.units for fault in armoury.unit_faults(army, unit)]
    with pytest.raises(Refusal) as refusal:
        list_text.study(armoury, "hello")
    assert list_text.study(armoury, "\n".join(re.findall("`(.*?)`", str(refusal.value)))).army.units


def test_the_manuals_example_imports():
    example = re.search(r"(?s)```toml\n(.*?)```", (ROOT / "docs/special-rules.md").read_text())[1]
    entries = PACK[PACK.index("[[entry]]") : PACK.index("[[rule]]")].replace("rules = ", "# ")
    armoury = armoury_of(f'name = "Vale"\n{example}\n{entries}')
    assert armoury.account("Vale")[1:] == [
        "Refereed: Headlong, Black Banner.",
        "Only text: Stubborn.",
    ]


@pytest.mark.parametrize("game", RULESETS.values(), ids=RULESETS)
def test_in_every_game_a_rule_that_is_text_reaches_the_battle(game):
    ready = game.armoury().armies()[0]
    built_in = game.armoury().catalogue().factions[ready.faction]
    written = built_in.model_dump(mode="json", by_alias=True, exclude_unset=True)
    horn = {"name": "Horn", "text": "It calls the hounds.", "for": ["any"]}
    pack = written | {
        "name": "Vale",
        "army_rules": ["Oath"],
        "rule": [{"name": "Oath", "text": "It never yields."}, *written.get("rule", ())],
        "equipment": [horn, *written.get("equipment", ())],
    }
    armoury = game.armoury([Pack(ruleset=game.key, name="Vale", data=json.dumps(pack))])
    first, *others = ready.units
    units = first.model_copy(update={"options": (*first.options, "Horn")}), *others
    army = armoury.packed(ready.model_copy(update={"faction": "Vale", "units": units}))
    table, scenario = armoury.maps(army.points)[0], next(iter(game.scenarios))
    start = game.start(
        Setup(armies={Side.RED: army, Side.BLUE: ready}, table=table, scenario=scenario)
    )
    (bearer,) = re.findall(r"Oath: every unit; Horn: (R\d+)\.", str(start.events))
    battle = game.load(game.save(start.state))
    lines = dict(game.card(battle, Side.RED, bearer).sections)["Rules for you to apply"]
    assert lines[:2] == (
        "Oath (not refereed): It never yields.",
        "Horn (not refereed): It calls the hounds.",
    )


def test_a_spell_that_is_text_is_named_at_the_start():
    game = RULESETS["brigades"]
    pack = (
        game.armoury().template(PackForm.TOML)
        + """
        [[spell]]
        name = "Ebb"
        text = "The river runs dry for a turn."
        cast_on = 5
        [[entry]]
        name = "Dowser"
        type = "wizard"
        attacks = 0
        command = 7
        cost = 45
        spells = ["Ebb"]
    """
    )
    armoury = armoury_of(pack, game)
    army = armoury.packed(list_text.read(armoury, "Points: 1000; Doge; Dowser; 2x Militia"))
    armies, scenario = dict.fromkeys(Side, army), next(iter(game.scenarios))
    assert "Ebb: R4" in str(game.start(Setup(armies, armoury.maps(1000)[0], scenario)).events)
