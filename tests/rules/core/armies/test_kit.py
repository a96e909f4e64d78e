"""The shared army kit, through a small game that uses every part of it."""

import re
from enum import StrEnum

import pytest
from pydantic import Field

from rules.core.armies import editing
from rules.core.armies.armoury import Armoury
from rules.core.armies.catalogue import Catalogue
from rules.core.armies.factions import BaseEntry, Faction
from rules.core.armies.force_chart import Quota
from rules.core.armies.importers import list_text
from rules.core.armies.lists import ArmyList, Choice, PackForm
from rules.core.refusals import Malformed, Refusal
from rules.core.text.data_files import Data


class Role(StrEnum):
    LORD = "lord"
    TROOP = "troop"


class Stats(Data):
    move: int = Field(ge=0, le=20)
    save: int | None = None


class Entry(BaseEntry):
    role: Role
    stats: Stats
    keywords: tuple[str, ...] = ()

    @property
    def sections(self):
        return (self.role.title(),)

    @property
    def gear(self):
        return self.keywords


class Ranked(Entry):
    priced_per_model = True


class Toy(Armoury):
    ruleset, package, model = "toy", "rules.regiments", Faction[Entry]
    sizes, agreed_sizes, rule, chart_rule = (500,), range(100, 2001), "T1", "T2"
    example, currency = "10 Spears", "gold"
    chart = {"Troop": Quota(fewest=1, most=4)}  # noqa: RUF012
    columns = {"move": ("mv",)}  # noqa: RUF012
    equipment = {"Banner": "It flutters.", "Pike": "It is long."}  # noqa: RUF012

    @classmethod
    def catalogue(cls):
        return Catalogue({}, (), ())

    def stats(self, recruit):
        return {"Mv": recruit.entry.stats.move, "Sv": f"{recruit.entry.stats.save}+"}

    def muster(self, army, side):
        return []

    def piece(self, recruit, unit_id):
        return unit_id

    def may_be_general(self, entry):
        return entry.role is Role.LORD

    def entry_warnings(self, entry):
        return [f"{word} has no effect." for word in entry.keywords if word != "Spear"]

    def has_profiles(self, text):
        return " moves " in text

    def split_profiles(self, text):
        return {n: line for n, line in enumerate(text.splitlines(), 1) if line}

    def from_profile(self, profile):
        if not (found := re.fullmatch(r"(\w+) moves (\S+)", profile)):
            raise Malformed("That is no profile.")
        return {"name": found[1], "cost": 9, "role": "troop", "stats": {"move": found[2]}}


class RankedToy(Toy):
    model = Faction[Ranked]

    def widths(self, entry, models):
        return range(3, min(models, 10) + 1) if models > 2 else ()


CSV = """Unit,Role,Models,Gold,Mv,Save,Keywords,Limit,Options
Baron,LORD,,100,"5\"\"",3+,,30%,
Spears,Troops,10,80 gold,5,-,"Spear, Loud",0 to 3,"Banner 15, pike 5 replaces spear"
Scouts,troop,2,40,6,6+,,,
"""
TOML = """name = "Vale"
[[entry]]
Name = "Baron"
role = "Lord"
cost = 100
limit = "30%"
stats = { Move = 5, save = "3+" }
[[entry]]
name = "Spears"
role = "troop"
cost = 80
models = 10
limit = [0, 3]
keywords = ["Spear", "Loud"]
stats = { move = 5 }
options = [{ name = "banner", cost = 15 }, { name = "Pike", cost = 5, replaces = "Spear" }]
[[entry]]
name = "Scouts"
role = "troop"
cost = 40
models = "2"
stats = { move = 6, save = 6 }
"""


def with_pack(text, kind=Toy):
    return kind([kind().read_pack(text.encode(), "Vale.csv")])


TOY = with_pack(CSV)


def test_a_sheet_and_toml_give_the_same_faction():
    assert with_pack(TOML).faction("vale") == TOY.faction("Vale")
    assert TOY.entry("Vale", "baron").stats == Stats(move=5, save=3)
    assert TOY.entry("Vale", "Spears").options[1].replaces == "Spear"
    assert TOY.warnings("Vale") == ["Spears: Loud has no effect."]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("LORD", "duke", "role: “duke” is not one of lord or troop"),
        (",6,6+", ",fast,6+", "stats, move: “fast” is not a whole number"),
        (",2,40", ",2 to 4,40", "Line 4, Scouts: Its cost buys the whole unit"),
        (",2,40", ",61,40", "within 1 to 60"),
        ("0 to 3", "3-Mar", "“3-Mar” is not a limit"),
        ("Banner 15", "Baner 15", "Did you mean Banner?"),
        ("Banner 15", "Pike 1", "It has Pike twice"),
        ("Scouts", "spears", "Two things in the pack have this name"),
        ("Scouts", "@everyone", "has “@” in it"),
        ("Mv,", "Pace,", "These columns are missing: move"),
    ],
)
def test_a_faulty_pack_names_the_cause(old, new, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        with_pack(CSV.replace(old, new))


def test_a_pack_must_be_able_to_fill_the_chart():
    with pytest.raises(Refusal, match="1 to 4 from Troop, and no entry is one"):
        with_pack("\n".join(CSV.splitlines()[:2]))


def test_a_ruleset_may_have_a_pack_form_of_its_own():
    text = 'Faction: Hounds\nDogs moves 8"\n'
    assert Toy().pack_form(text) is PackForm.PROFILES
    assert with_pack(text).entry("Hounds", "Dogs").stats.move == 8
    with pytest.raises(Refusal, match="Line 3: That is no profile"):
        with_pack(text + "Cats sleep")


def test_a_list_is_in_the_game_s_own_money_and_survives_export():
    army = list_text.read(TOY, "Gold: 750\nBaron (general) [100 gold]\n10 Spears, Banner")
    text = list_text.write(TOY, army)
    assert text.endswith("Gold: 750\n\nBaron, General [100 gold]\nSpears (10), Banner [95 gold]\n")
    assert list_text.read(TOY, text) == list_text.read(TOY, text.replace("\n", " ")) == army
    assert [each.is_general for each in TOY.recruits(army)] == [True, False]


@pytest.mark.parametrize(
    ("line", "units"),
    [
        ("Spears", 1),
        ("Spears (10)", 1),
        ("10x Spears", 1),
        ("Spears (80)", 1),
        ("2x Spears", 2),
        ("3 Spears (10)", 3),
        ("Scouts (2)", 1),
        ("2x Scouts (2)", 2),
    ],
)
def test_a_small_count_of_a_fixed_size_entry_is_of_units(line, units):
    army = list_text.read(TOY, f"Faction: Vale\n{line}")
    assert army.units == (Choice(entry=re.search("S[a-z]+", line)[0]),) * units


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("2 Scouts", "Line 2: That could be one unit of 2, or 2 units"),
        ("8 Spears", "Spears has 10 models, not 8"),
        ("Spears, 5 wide", "Spears has no rank width"),
        ("4x Spears", "Spears: the army takes up to 3, and this has 4. (rule T2)"),
        ("Baron", "Troop: the army takes 1 to 4, and this has 0"),
        ("Spears; 2x Baron", "Baron: these cost 200, and 30% of 500 is 150"),
        ("Gold: 1000; Spears; 2x Baron, General", "The army has 2 generals"),
        ("Gold: 100; 2x Spears", "The army costs 160 gold; the limit is 100"),
        ("Gold: 50; Scouts", "An army is 100 to 2000 gold, not “50”"),
        ("Spears; 999999 Baron", "An army has at most 20 units"),
        ("Spears with Baron", "Put Baron on a line of its own"),
    ],
)
def test_a_faulty_list_names_the_cause(lines, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        list_text.read(TOY, f"Faction: Vale\n{lines}")


@pytest.mark.parametrize(
    ("written", "points", "meaning"),
    [
        ("2/–", 999, "any number"),
        ("2/–", 2999, "at least 4"),
        ("–/3", 500, "up to 3"),
        ("1-3", 2000, "2 to 6"),
        ("2+", 1000, "at least 2"),
        (1, 1999, "up to 1"),
    ],
)
def test_a_limit_grows_with_each_full_thousand(written, points, meaning):
    assert str(Quota.model_validate(written).scaled(points, 1000)) == meaning


def test_the_builder_offers_models_width_and_options():
    toy = with_pack(CSV.replace(",10,80 gold", ",4 to 12,8"), RankedToy)
    army = editing.add(toy, editing.begin(toy, "vale", 500), "Spears")
    assert army.units == (Choice(entry="Spears", models=4, width=4),)
    for menu, value in [("models", "12"), ("width", "10"), ("options", "Pike"), ("models", "6")]:
        army = editing.pick(toy, army, editing.Place(0), menu, [value])
    assert army.units == (Choice(entry="Spears", models=6, width=5, options=("Pike",)),)
    (exhibit,) = toy.parade(army)
    assert (exhibit.cost, exhibit.lines[0].gear) == (6 * (8 + 5), ("Loud", "Pike"))


def test_a_battle_s_army_needs_nothing_but_its_own_pack():
    army = ArmyList(name="A", faction="Vale", points=500, units=(Choice(entry="Scouts"),))
    assert "no faction called Vale" in str(Toy.of(army).faults(army)[0])
    assert Toy.of(army := TOY.packed(army)).faults(army) == []


def test_a_pack_s_entries_are_in_the_glossary_as_plain_text():
    faction, baron, *_ = entries = TOY.glossary()
    assert all(entry.from_pack for entry in entries)
    assert "- Troop (1 to 4): Spears and Scouts" in faction.text
    assert "- Mv 5, Sv 3+\n- Limit: up to 30% of the army's limit" in baron.text
    assert baron.key in faction.related
