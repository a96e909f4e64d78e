"""What a Regiments pack may say about rules, spells and items."""

import json

import pytest

from rules.core.armies.importers import list_text
from rules.core.armies.lists import PackForm
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.registry import FLAGSHIP

TOML = FLAGSHIP.armoury().template(PackForm.TOML)
ARMY = "Marsh Reeve on Fen Lurker\n10 Reed Spearmen"
BOGWISE = '{ grant = "woodcraft" }'


def read(text):
    return FLAGSHIP.armoury().read_pack(text.encode(), "fenfolk.toml")


def spearmen(pack, options=""):
    armoury = FLAGSHIP.armoury([pack])
    return armoury.muster(list_text.read(armoury, ARMY + options), Side.RED)[1]


@pytest.mark.parametrize("table", ["property", "rule"])
def test_a_packs_own_rule_takes_the_place_of_a_built_in_one(table):
    own = f'[[{table}]]\nname = "heavy armour"\neffects = [{{ change = "defense", by = 3 }}]'
    assert spearmen(read(f"{TOML}\n{own}"), ", Heavy Armor").body.stat("defense") == 7
    assert spearmen(read(TOML), ", Heavy Armor").body.stat("defense") == 5


def test_an_entry_may_share_a_name_with_the_weapon_that_it_carries():
    text = TOML.replace("Eel Hunters", "Longbow").replace('["Harpoons"', '["Longbow"')
    armoury = FLAGSHIP.armoury([read(text)])
    army = list_text.read(armoury, f"{ARMY}\n10 Longbow")
    assert list_text.read(armoury, list_text.write(armoury, army)).units == army.units
    assert armoury.muster(army, Side.RED)[2].body.profile.weapon.range == 30


def test_properties_and_rules_are_named_in_either_place():
    old = 'properties = ["Spear and Shield", "Bogwise"]'
    unit = spearmen(read(TOML.replace(old, 'rules = ["Bogwise", "Swift"]')))
    assert (unit.move, unit.body.has("woodcraft")) == (9, "Bogwise")
    unit = spearmen(read(TOML.replace(old, 'properties = ["False Lights"]')))
    assert [(each.name, each.is_refereed) for each in unit.rules] == [("False Lights", False)]


def test_a_pack_that_was_stored_with_properties_still_plays():
    pack = read(TOML)
    data = json.loads(pack.data)
    data["property"], data["rule"] = data["rule"][:1], data["rule"][1:]
    stored = pack.model_copy(update={"data": json.dumps(data)})
    assert spearmen(stored).body.has("woodcraft") == "Bogwise"


def test_an_entry_lists_a_banner_among_its_options_at_its_own_price():
    banner = '[[item]]\nname = "Eel Flag"\neffects = [{ change = "saves", by = 1 }]'
    unit = spearmen(read(f"{TOML.replace('War Banner', 'Eel Flag')}\n{banner}"), ", Eel Flag")
    assert (unit.sheet.cost, unit.body.value("saves")) == (85, 1)


def test_a_caster_may_pick_one_spell_or_none():
    armoury = FLAGSHIP.armoury([read(TOML.replace("spells = [", "most_spells = 1\nspells = ["))])
    army = list_text.read(armoury, ARMY)
    witch = armoury.new_choice(army, "Mist Witch")
    for picked, kept in (([], ()), (["Sucking Mud", "Marsh Fire"], ("Marsh Fire",))):
        choice = armoury.pick(army, witch, "spells", picked)
        assert (choice.spells, armoury.unit_faults(army, choice)) == (kept, [])
    both = witch.model_copy(update={"spells": ("Sucking Mud", "Marsh Fire")})
    assert "at most 1 spell" in armoury.unit_faults(army, both)[0].message


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ('change = "move", by = 1, against = "Cavalry"', "no part of an attack"),
        ('change = "power", by = 1, when = "shooting"', "from its weapon"),
        ('change = "saves", becomes = 3', "change it with `by`"),
        ('change = "attacks", becomes = 99', "become 12"),
        ('grant = "ambush", affects = "army"', "the unit's own"),
    ],
)
def test_an_effect_that_could_not_work_is_refused(effect, words):
    with pytest.raises(Refusal, match=words):
        read(TOML.replace(BOGWISE, f"{{ {effect} }}"))
