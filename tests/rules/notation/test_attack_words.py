"""Attacks as they are said. Each is set against the same attack written out in full."""

import random

import pytest

from rules.core.chance.dice import LooseDice, ScriptedDice
from rules.core.refusals import Refusal
from rules.notation import describe, parse, roll

PLAIN = "20 attacks, hit 3+, wound 4+, save 5+"
SAME = {
    PLAIN: """
        20 attacks 3+ 4+ save 5+
        20 shots 3+/4+/5+
        Twenty attacks hitting on threes, wounding on 4's, saved on fives
        20 attacks 3 up to hit 4 or better to wound 5+ armour
        20 attacks hit 3 wound 4 save 5
        20 attacks 3+ hit 4+ wound 5+ save
        20 attacks - hit 3+ - wound 4+ - save 5+
        save 5+, 20 attacks 3s and 4s
        20d6 hit 3+ wound 4+ save 4+ ap-1
        20 dice 4+ +1 to hit, S4 vs T4, 3+ save, rend -2
        10 marines with 2 attacks each, WS3+ S4 AP0 vs T4 5+
        5 x 4 shots hit 2+ -1 to hit for cover, wound 4+, 2+/5++ AP 4
        my boyz have 20 S4 attacks hitting on 3s into guardsmen, T4 with a 5+ save
    """,
    f"{PLAIN}, lethal hits": """
        20d6 3+ lethal > 4+ > save 5+
        20 attacks 3+ lethal 4+ save 5+
        20 poisoned attacks 3+ 4+ 5+
        20 attacks 3+ S4vT4 6+ or 5++, critical hits auto wound
        20 attacks 3+ 4+ 5+ crit (auto-wound)
        20 attacks 3+ 4+ 5+, sixes to hit wound automatically
    """,
    f"{PLAIN}, sustained hits 2, critical hits on 5+": """
        20 attacks 3+ crit 5+ sus2 wound 4+ save 5+
        20 attacks 3+ 4+ 5+ sustained hits (2) on 5+
        20 attacks 3+ 4+ 5+, 5s and 6s add 2 hits
    """,
    f"{PLAIN}, devastating wounds": """
        20 attacks 3+ 4+ dev wounds 5+ save
        20 attacks 3+ 4+ 5+, 6s to wound ignore saves
        20 attacks 3+ 4+ 5+, mortals on 6s to wound
    """,
    f"{PLAIN}, reroll 1s to hit, reroll wounds": """
        20 attacks 3+ r1 4+ twin-linked save 5+
        20 attacks hitting on 3s rerolling 1s, wounding on 4s rerolling, 5+ save
        20 attacks 3+ 4+ 5+, re-roll hit rolls of 1 and failed wounds
    """,
    f"{PLAIN}, damage 2, fnp 6+, 3 wounds each": """
        A20 BS3 S4 AP1 D2 T4 SV4 W3 6+++
        20 attacks 3+ 4+ 5+ save 6+ feel no pain 2 damage against 3-wound models
        20 attacks 3+ 4+ save 5+ shrug 6+ dmg 2 wounds 3
    """,
    "20 attacks, hit 3+, wound 4+, save 4+, rend 1, damage d3": """
        20 attacks 3+/4+/-1/D3 vs 4+ save
        Atk 20 Hit 3+ Wnd 4+ Rnd 1 Dmg D3 save 4+
    """,
}
PAIRS = [(full, said.strip()) for full in SAME for said in SAME[full].strip().splitlines()]


@pytest.mark.parametrize(("full", "said"), PAIRS)
def test_an_attack_can_be_said_in_many_ways(full, said):
    assert parse(said).rolls == parse(full).rolls


def test_any_rule_can_stand_anywhere_and_changes_the_attack():
    rules = [
        *("lethal hits", "sustained hits d3", "devastating wounds", "twin-linked", "ap-1"),
        *("+1 to hit", "-1 to wound", "reroll 1s to hit", "anti-infantry 2+", "damage d3"),
        *("5+ feel no pain", "2 wounds each", "3+ invuln"),
    ]
    chance = random.Random(1)
    for _ in range(80):
        *others, last = chance.sample(rules, chance.randint(1, 5))
        pieces = [*PLAIN.split(", "), *others, last]
        meant = parse(", ".join(pieces)).rolls
        outdone = {"anti-infantry 2+", "3+ invuln"} & set(others)
        assert outdone or meant != parse(", ".join(pieces[:-1])).rolls
        chance.shuffle(pieces)
        for joint in (", ", " "):
            text = joint.join(pieces)
            try:
                assert parse(text).rolls == meant, text
            except Refusal:
                assert joint == " ", text


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("10 attacks 3+ S4 T4 AP-1 D3", "“damage 3” or “damage d3”"),
        ("10 attacks 3+ exploding 6s", "“sustained hits 1” for the hit, or “e6”"),
        ("20d6 attacks 3+", "“20 attacks” or “20 x d6 attacks”"),
        ("10 attacks 3+ 4+ save 5+ reroll 1s", "Which roll"),
        ("10 attacks to hit 3+ reroll 1s to wound 4+", "could mean"),
        ("10 attacks 3+ 4+ lethal 5+", "could mean"),
        ("10 attacks 3+ > 4+ > 5+", "“5+”"),
        ("10 attacks 3+ 4+ ap-3 on 6s", "“6+”"),
        ("10 attacks 3+ 4+ 6s do 2 damage", "“6s do 2”"),
        ("10 attacks 4+ defence 5+", "“kow” or “opr”"),
        ("10 shots BS4 S3 T3", "4+ in 40k, and on 3+ in The Old World"),
        ("10 attacks 4+ S5 T3 ward 5+", "3+ in 40k, and on 2+ in The Old World"),
        ("10 shots 3+ 4+ stealth -1 to hit", "“stealth”"),
        ("10 shots 4+ 4+ heavy", "“stationary”"),
        ("10 shots 3+ S3 T9 anti-infantry 4+ vs vehicle", "“vehicle”"),
        ("10 models with 2 attacks 3+", "each, or in all"),
        ("10 attacks 3+ 4+ born soldiers", "“born”"),
        ("10 attacks 3+ 4+ sustianed hits", "“sustianed”"),
        ("10 attacks 3+ 4+ no lethal hits", "“no”"),
        ("10 attacks 3+ 4+ fnp 4+ against mortals", "“mortals”"),
        ("10 attacks 3+ 4+ reroll one hit", "“reroll 1 hit”"),
        ("10 attacks 3+ twin-linked", "roll to wound"),
        ("10 attacks hit 3+ S4", "Toughness"),
        ("10 attacks 3+ 4+ ap-1 ap-2", "two values for AP"),
        ("3 20d6 3+ lethal", "“20d6”"),
        ("10 wounds, fnp 5+ +1", "“+1”"),
        ("1001 attacks 3+", "1,000 dice"),
        ("900 attacks 3+ sustained 50 damage 90", "250,000"),
    ],
)
def test_an_attack_that_is_unclear_is_refused(text, says):
    with pytest.raises(Refusal) as refusal:
        parse(text)
    assert says in refusal.value.message


def test_names_are_set_aside_and_shown():
    assert parse("10 Bolt Rifle shots at Terminators, 3+").comment == "Bolt Rifle, Terminators"


def test_the_reply_says_how_it_was_read_and_shows_each_handful():
    text = "d3+1 shots 3+ r1 lethal, S5 v T4, AP-1, save 3+, damage d3, fnp 5+, W2"
    dice = ScriptedDice([3, 6, 1, 4, 2, 5, 3, 6, 1, 2, 3, 3, 1, 1, 5, 2, 2, 4, 1], LooseDice(0))
    assert describe(roll(parse(text), dice), limit=1400, markdown=False).splitlines() == [
        "d3+1 shots (a rolled number) → hit 3+, re-rolling 1s, 6s wound automatically → wound 3+ "
        "(S5 v T4) → save 4+ (3+ with AP −1) → d3 damage each → feel no pain 5+ for each point → "
        "models of 2 Wounds, excess damage lost",
        "d3+1: 3 → 4 dice",
        "hit 3+: 6 5 4 · 2 → 3 hits",
        "↳ re-rolled 1 → 5",
        "↳ 1 automatic wound",
        "wound 3+: 6 3 · none → 2 wounds",
        "save 4+: none · 3 2 1 → 3 unsaved",
        "damage: 3 1 1 → 5 in all",
        "feel no pain 5+: 5 · 4 2 2 1 → 4 unsaved",
        "= 2 slain",
    ]
