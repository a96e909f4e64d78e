"""The tables of published magic, and how the computer and a random player get on with them."""

import random

import pytest

from rules.brigades.special import published_magic
from rules.brigades.special.spells import Spell
from rules.brigades.vocabulary import VOCABULARY
from rules.core.game.answers import Action, Level
from rules.core.refusals import Malformed, Refusal
from rules.core.text import data_files
from rules.play.language import reading
from tests.conformance.test_mirror import check, settled
from tests.rules.brigades import invariants
from tests.rules.brigades.magic.wizards import carrying, knowing
from tests.rules.brigades.table import RULES, Game, bows, foot, general, horse, levy
from tests.rules.brigades.test_even_handed import mirrored
from tests.support.battles import offered

SPELLS = sorted({name for _, name in published_magic.table("spell")})
ITEMS = sorted(name for _, name in published_magic.table("item"))


def test_every_row_of_the_tables_uses_the_games_own_words():
    spells = [published_magic.spell(*key, 5, None) for key in published_magic.table("spell")]
    for rule in (*spells, *map(published_magic.item, ITEMS)):
        assert VOCABULARY.spelt(rule, ()) == rule
        assert rule.is_refereed or rule.partly
    assert all(spell.in_words.startswith("Cast on 5+") for spell in spells)


def test_a_spell_whose_keys_contradict_each_other_is_refused():
    with pytest.raises(Malformed, match="`targets` “friend” or “joined unit”"):
        data_files.validate(Spell, {"name": "Haste", "does": "move"})


@pytest.mark.parametrize(
    ("names", "things", "order"),
    [
        (("Icy Blast", "Plague"), [foot("B1", 50, 50)], "R9 cast plague on B1"),
        (("Unheard-of Charm", "Word of Fear"), [foot("R1", 50, 40)], "pass"),
        (
            ("Word of Fear", "Teleport"),
            [foot("R1", 70, 30), foot("R2", 50, 48), foot("B1", 50, 50)],
            "R9 cast word of fear on R2",
        ),
        (
            ("Voice of Command", "Dominion"),
            [horse("R1", 60, 36, stats={"armour": 4}), levy("B1", 60, 58)],
            "R9 cast voice of command on R1",
        ),
    ],
)
def test_the_computer_casts_what_is_worth_most(names, things, order):
    game = Game(knowing(*names), *things, phase="shooting")

    def advice():
        return str(RULES.computer.advise(game.state, game.side, Level.NORMAL, random.Random(0)))

    assert advice() == order
    if "voice" in order:
        game.apply(order, [5])
        assert advice() == "R1 charge B1"


def enchanted_position(luck):
    def spot(y):
        return 60 + luck.choice([0, 0, 4, -6, 12, -12]), y + luck.choice([0, 0, -2, 6])

    things = [
        luck.choice([foot, bows, horse])(id, *spot(y), **carrying(luck.choice(ITEMS)))
        for id, y in (("R1", 44), ("R2", 32), ("B1", 46), ("B2", 60))
    ]
    for side, y, back in (("R", 24, 12), ("B", 72, 84)):
        spells, item = luck.sample(SPELLS, 6), carrying(luck.choice(ITEMS))
        things += [knowing(*spells, id=f"{side}9", x=60, y=y, **item)]
        things += [general(f"{side}8", 60, back, **carrying(luck.choice(ITEMS)))]
    return things


@pytest.mark.parametrize("seed", range(3))
def test_magic_on_offer_is_legal_and_has_no_left_or_right(seed):
    luck = random.Random(seed)
    while True:
        things = enchanted_position(luck)
        try:
            state, twin = (
                settled(RULES, Game(*each, bystanders=False, phase="shooting").state)
                for each in (things, map(mirrored, things))
            )
            break
        except Refusal:
            continue  # They overlap.
    for _ in range(14):
        if not (decision := RULES.decision(state)):
            break
        side = decision.sides[0]
        options = offered(RULES, state, decision, side, 3)
        magic = [each for each in options if each.action is Action.ABILITY]
        assert all(RULES.preview(state, side, each.order) for each in magic)
        onward = [each for each in options if each.action in (Action.PASS, Action.CHARGE)]
        order = luck.choice(magic or [*onward, luck.choice(options)]).text
        state, twin = check(RULES, state, twin, side, order, luck.random())
        invariants.check(state)


@pytest.mark.parametrize(
    ("typed", "order"),
    [
        ("gerroff B1", "R9 cast gerroff!!! on B1"),
        ("the wizard casts Doom and Despair at B1", "R9 cast doom and despair on B1"),
        ("use the wand of power", "R9 use wand of power"),
    ],
)
def test_a_sentence_may_name_any_spell_or_item(typed, order):
    wizard = knowing("Gerroff!!!", "Doom and Despair", **carrying("Wand of Power"))
    game = Game(wizard, foot("B1", 50, 50), phase="shooting")
    assert reading.read(RULES, game.state, game.side, typed).text == order


@pytest.mark.parametrize(("y", "uses"), [(60, True), (100, False)])
def test_the_computer_announces_a_generals_item_once_the_enemy_is_near(y, uses):
    leader = general("R9", 50, 20, **carrying("Helm of Dominion"))
    game = Game(leader, foot("R1", 50, 30), foot("B1", 50, y))
    order = RULES.computer.advise(game.state, game.side, Level.NORMAL, random.Random(0))
    assert (str(order) == "R9 use helm of dominion") == uses
