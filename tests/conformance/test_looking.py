"""What every ruleset shows: scenes, previews, cards, odds and rules."""

from contextlib import suppress
from itertools import islice, product

import pytest

from rules.core.chance.dice import LooseDice
from rules.core.chance.events import Roll
from rules.core.game.answers import Action, Lens, Nudge
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.registry import index
from tests.support.battles import offered, positions, states

PLACING = (Action.MOVE, Action.DEPLOY)


def test_every_piece_is_in_the_roster_and_on_the_table(ruleset):
    for state in states(ruleset)[::5]:
        scene = ruleset.scene(state, None)
        alive = {line.id for line in ruleset.views.roster(state, None) if line.alive}
        assert {piece.id for piece in scene.pieces} <= alive
        assert hash(scene)
        for piece in scene.pieces:
            assert piece.bases
            for base in piece.bases:
                assert scene.table.margin(piece.block.point(base.right, base.ahead)) >= 0


def test_every_option_has_a_preview_and_every_move_a_ghost(ruleset):
    ghosts = 0
    for state, decision, side in positions(ruleset):
        for option in offered(ruleset, state, decision, side, 1):
            preview = ruleset.preview(state, side, option.order)
            assert preview.lines, option
            if option.unit and option.action in PLACING:
                lens = Lens(option.unit, orders=(option.order,))
                ghosts += len(ruleset.scene(state, side, lens).ghosts)
    assert ghosts


def test_next_steps_are_legal_and_are_offered_if_a_move_can_lead_to_an_attack(ruleset):
    on_offer, attacks = [], []
    for state, decision, side in positions(ruleset, 3):
        moves = (o for o in offered(ruleset, state, decision, side, 1) if o.action is Action.MOVE)
        for move in islice((each for each in moves if each.unit), 2):
            for step in ruleset.options(state, side, move.unit, move.text):
                on_offer.append(ruleset.allows(state, side, f"{move.text}; {step.words}"))
            for verb, enemy in product(("shoot", "charge"), state.army(side.enemy)[:5]):
                attacks.append(ruleset.allows(state, side, f"{move.text}; {verb} {enemy.id}"))
    assert attacks
    assert all(on_offer)
    assert on_offer or not any(attacks), "A game that offers no next step must allow none."


def test_a_nudge_gives_a_legal_order_or_is_refused(ruleset):
    nudged = set()
    for state, decision, side in positions(ruleset):
        moves = [o for o in offered(ruleset, state, decision, side, 1) if o.action in PLACING]
        starts = [o.order for o in moves[:2] if ruleset.preview(state, side, o.order).can_nudge]
        with suppress(Refusal):  # A whole Move can go further only once it has been shortened.
            starts += [ruleset.nudge(state, side, order, Nudge.BACK) for order in starts[:1]]
        for start, nudge in product(starts, Nudge):
            try:
                order = ruleset.nudge(state, side, start, nudge)
            except Refusal:
                continue
            assert ruleset.allows(state, side, order), order
            nudged.add(nudge)
    assert nudged >= {Nudge.FORWARD, Nudge.BACK, Nudge.LEFT, Nudge.RIGHT}


def test_any_unit_can_be_looked_at_by_anybody(ruleset):
    shaded = 0
    for state in (*states(ruleset)[:: len(states(ruleset)) // 3], states(ruleset)[-1]):
        placed = {piece.id for piece in ruleset.scene(state, None).pieces}
        roster = ruleset.views.roster(state, None)
        for line, viewer in zip(roster, (None, *Side) * len(roster), strict=False):
            assert ruleset.views.card(state, viewer, line.id).title
            other = roster[-1 if line.side is Side.RED else 0].id
            with suppress(Refusal):
                assert ruleset.views.measure(state, viewer, line.id, other).title
            if line.id in placed:
                assert ruleset.views.measure(state, viewer, line.id, "10,10").title
        for unit in sorted(placed)[::4]:
            scene = ruleset.scene(state, None, Lens(unit, sight=True, threats=True))
            assert scene.focus
            shaded += len(scene.areas)
    assert shaded


def test_odds_between_any_two_units_are_given_or_refused(ruleset):
    given = 0
    for state in states(ruleset)[:: len(states(ruleset)) // 4]:
        ids = [line.id for line in ruleset.views.roster(state, None)]
        for unit, target in list(product(ids, ids))[:: len(ids) // 2 + 1]:
            with suppress(Refusal):
                odds = ruleset.views.odds(state, None, unit, target)
                assert not odds.distribution or odds.distribution.at_least(-999) == pytest.approx(1)
                given += 1
    assert given


def test_each_example_of_a_roll_resolves(ruleset):
    assert ruleset.forms
    for form in ruleset.forms:
        assert any(isinstance(e, Roll) for e in ruleset.resolve(form.example, LooseDice(1)))


def test_each_entry_is_found_by_its_title_in_its_own_ruleset(ruleset):
    for entry in ruleset.glossary():
        found = index().search(entry.title, ruleset.key)
        assert found.sure
        assert (found.articles[0].ruleset, found.articles[0].title) == (ruleset.key, entry.title)
