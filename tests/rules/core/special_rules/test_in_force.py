from dataclasses import dataclass, replace

import pytest

from rules.core.refusals import Refusal
from rules.core.special_rules.in_force import UnderRules
from rules.core.special_rules.rule import Rule
from rules.core.special_rules.vocabulary import Vocabulary
from rules.core.text import data_files

WORDS = Vocabulary(
    {"move": "Move", "armor": "Armour"},
    {"misses": "re-rolls misses"},
    {"dispel": "dispels on {value}+", "flight": "flies"},
    {"charging": " when charging", "shooting": " when shooting"},
    types=("Monster",),
)


def rule(name, *effects):
    return data_files.validate(Rule, {"name": name, "effects": effects})


@dataclass
class Troops(UnderRules):
    rules: tuple = ()
    facts: tuple = ()
    opponent: object = None

    def holds(self, condition):
        return condition in self.facts

    def is_a(self, name):
        return name in self.facts


def test_a_stat_is_set_then_added_to_then_multiplied_whatever_the_order_of_the_rules():
    rules = [
        rule("Mired", {"change": "move", "times": 0.5}),
        rule("Swift", {"change": "move", "by": 1}),
        rule("Wings", {"change": "move", "becomes": 20}),
    ]
    for each in (rules, rules[::-1]):
        steps = Troops(each).modifiers("move", 6)
        assert [(s.name, s.by) for s in steps] == [("Wings", 14), ("Swift", 1), ("Mired", -10)]


def test_every_condition_must_hold():
    rules = [
        rule(
            "Lance",
            {"reroll": "misses", "when": ("charging", "shooting"), "unless": "Slow"},
        )
    ]
    assert Troops(rules, ("charging", "shooting")).rerolls("misses") == "Lance"
    assert not Troops(rules, ("charging",)).rerolls("misses")
    assert not Troops(rules, ("charging", "shooting", "Slow")).rerolls("misses")


def test_an_effect_can_fall_on_the_opponent_who_may_be_immune():
    gun = rule("Gun", {"change": "armor", "by": -1, "affects": "opponent", "when": "shooting"})
    shooter = Troops([gun], ("shooting",))
    assert shooter.value("armor") == 0
    assert Troops(opponent=shooter).value("armor") == -1
    assert Troops(opponent=Troops([gun])).value("armor") == 0
    assert Troops([rule("Plate", {"ignore": "Gun"})], opponent=shooter).value("armor") == 0


def test_an_effect_can_be_against_one_kind_of_opponent():
    rules = [rule("Slayer", {"change": "move", "by": 1, "against": "Monster"})]
    opponents = (None, Troops(), Troops(facts=("Monster",)))
    assert [Troops(rules, opponent=each).value("move") for each in opponents] == [0, 0, 1]


def test_a_rule_is_respelt_and_put_into_words():
    written = rule(
        "Ward",
        {"change": "ARMOUR", "by": 1, "affects": "friends", "range": 6, "against": "monsters"},
        {"grant": "Dispel", "value": 4, "when": "Charging"},
    )
    assert WORDS.describe(WORDS.spelt(written, ()).effects) == (
        'each friend within 6": Armour +1 against Monster; dispels on 4+ when charging'
    )


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ({"change": "mvoe", "by": 1}, "no stat called “mvoe”. Did you mean move?"),
        ({"change": "move"}, "needs `by`"),
        ({"change": "move", "by": 11}, "at most 10"),
        ({"grant": "dispel"}, "needs a `value`"),
        ({"grant": "flight", "value": 2}, "takes no `value`"),
        ({"grant": "flight", "affects": "enemies"}, "has a `range`"),
        ({"grant": "flight", "when": "raining"}, "no condition called"),
        ({"ignore": "Fear"}, "no rule or spell called"),
    ],
)
def test_a_slip_is_refused_by_name(effect, words):
    with pytest.raises(Refusal) as refusal:
        WORDS.spelt(rule("Odd", effect), ())
    assert words in refusal.value.message


@pytest.mark.parametrize(
    ("printed", "plain", "result"), [(7, 0, 5), (6, 0, 5), (4, 0, 4), (6, -1, 5)]
)
def test_a_limited_change_comes_last_and_never_sets_a_stat_back(printed, plain, result):
    ward = rule("Ward", {"change": "armor", "by": -2, "limit": 5})
    shield = rule("Shield", {"change": "armor", "by": plain})
    assert Troops([ward, shield]).value("armor", printed) == result


def test_a_rule_lasts_until_an_ending_that_the_game_knows():
    banner = rule("Banner", {"change": "armor", "by": -1, "limit": 3})
    banner = banner.model_copy(update={"until": ("It Flees",)})
    words = replace(WORDS, endings=("it flees",), rolls_needed=("armor",))
    said = words.describe(banner.effects, words.spelt(banner, ()).until)
    assert said == "Armour 1 better (as far as 3), until it flees"
    with pytest.raises(Refusal, match="takes no `until`"):
        WORDS.spelt(banner, ())
