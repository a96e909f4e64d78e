"""In every game, a typed order is read whole or refused, and what it is read as is legal."""

import random
from contextlib import suppress

from rules.core.refusals import Refusal
from rules.core.table.geometry import Point
from rules.play import several
from rules.play.language import reading, verb_words, vocabulary
from rules.play.language.vocabulary import Kind
from tests.conformance.test_mirror import mirrored
from tests.support import battles

LISTS = [
    *verb_words.VERBS.values(),
    *vocabulary.LANDMARKS.values(),
    *vocabulary.TROOP_TYPES.values(),
]
LISTS += [
    listed
    for kind, each in vocabulary.WORDS.items()
    if kind is not Kind.UNSUPPORTED
    for listed in each.values()
]
ODDITIES = [
    "3",
    "0",
    "45°",
    "9999",
    "-1",
    "1/2",
    "20,18",
    "0,0",
    "R1-99",
    "B99",
    "and",
    "\ud800",
    "ﷺ",
]
MEANINGFUL = [
    "not",
    "never",
    "or",
    "unless",
    "if",
    "except",
    "diagonally",
    "xyzzy",
    "sideways",
    "7",
    "❌",
]


def outcome(ruleset, state, side, text):
    """The reading, after checking that it and every offer would be accepted."""
    try:
        read = reading.read(ruleset, state, side, text)
    except Refusal as refusal:
        read, orders = None, refusal.offers
    else:
        orders = [read.text]
    for order in orders:
        several.check(ruleset, state, side, order)
    return read


def test_any_words_are_refused_or_come_to_legal_orders(ruleset):
    chance = random.Random(1)
    for state, decision, side in battles.positions(ruleset, 1):
        for _ in range(6):
            pools = [LISTS, LISTS, ODDITIES, list(state.units)]
            words = [
                chance.choice(chance.choice(chance.choice(pools)).split(", "))
                for _ in range(chance.randint(0, 3))
            ]
            verb = chance.choice(list(verb_words.VERBS.values())[:15]).split(", ")[0]
            outcome(ruleset, state, side, " ".join([*decision.units[:1], verb, *words]))
    for text in ("to " * 333, "ﷺ" * 1000, "all move;" * 100, "R1 R2 " * 160, "1," * 500):
        outcome(ruleset, state, side, text)


def after(ruleset, state, side, order):
    """The units of a brigade may move in any sequence."""
    battle = ruleset.dry_run(state, side, order).battle
    battle.arrows = set(battle.arrows)
    return battle


def test_an_order_on_offer_means_the_same_with_manners_and_never_with_a_word_that_matters(ruleset):
    chance = random.Random(2)
    for state, decision, side in battles.positions(ruleset, 1):
        for option in battles.offered(ruleset, state, decision, side, 1)[:3]:
            assert reading.read(ruleset, state, side, option.text) == reading.Reading(option.text)
            polite = outcome(ruleset, state, side, f"ok, {option.text} please")
            meant = after(ruleset, state, side, option.text)
            assert polite.inferred or after(ruleset, state, side, polite.text) == meant
            words = option.text.split()
            words.insert(chance.randint(0, len(words)), chance.choice(MEANINGFUL))
            if changed := outcome(ruleset, state, side, " ".join(words)):
                assert ruleset.read(changed.text) != ruleset.read(option.text), words


def test_an_intent_has_no_left_or_right(ruleset):
    state, decision, side = next(
        each
        for each in reversed(battles.positions(ruleset, 1))
        if each[0].turn and any(o.order[0].step.moves for o in battles.offered(ruleset, *each, 1))
    )
    width, unit = state.table.width, decision.units[0]
    enemy, friend = state.army(side.enemy)[0].id, state.army(side)[-1].id
    for intent in (
        f"toward {enemy} stop 6 away",
        f"flank {enemy}",
        f"next to {friend}",
        "into cover",
        "stay out of charge range",
    ):
        ends = []
        for battle in (state, mirrored(state, width)):
            ends.append(None)
            with suppress(Refusal):
                text = reading.read(ruleset, battle, side, f"{unit} {intent}").text
                ends[-1] = (
                    several.check(ruleset, battle, side, text).battle.units[unit].stance.centre
                )
        one, other = ends
        assert (
            one == other if None in ends else Point(width - one.x, one.y).distance_to(other) < 0.2
        ), intent


def test_nothing_is_read_from_where_a_hidden_unit_stands(ruleset):
    for state in battles.states(ruleset):
        if not (decision := ruleset.decision(state)) or state.turn:
            return
        side = decision.sides[-1]
        shown = {piece.id for piece in ruleset.scene(state, side).pieces}
        for hidden in [u.id for u in state.army(side.enemy) if u.on_table and u.id not in shown][
            :1
        ]:
            for where in ("opposite", "next to", "behind"):
                assert not outcome(
                    ruleset, state, side, f"{side.unit_id(1)} deploy {where} {hidden}"
                )
