"""What is shown is what happens: buttons, previews and ghosts agree with the order itself."""

import math
import random
import re
from contextlib import suppress
from functools import cache
from itertools import takewhile
from statistics import fmean

import pytest

from rules.core.chance.dice import LooseDice
from rules.core.chance.events import Destroyed, Roll, Wounded
from rules.core.game.answers import Action, Nudge
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.play.report import report
from rules.play.self_play import random_player, random_setup, self_play
from tests.support.battles import CountedDice, history, offered, smallest, states

PERCENT = re.compile(r"[0-9]+%")
TRIALS = 300


@cache
def offers(ruleset):
    """Options from two battles, each with its position and its preview."""
    setup = random_setup(ruleset, smallest(ruleset), random.Random(2))
    at_random = self_play(ruleset, setup, dict.fromkeys(Side, random_player), 2)
    found = []
    for number, state in enumerate([*states(ruleset), *(p.outcome.state for p in at_random)]):
        if not (decision := ruleset.decision(state)):
            continue
        side = decision.sides[0]
        fighting = any(ruleset.can(state, side, unit, Action.CHARGE) for unit in decision.units)
        if number % 5 == 0 or fighting or decision.reaction or not decision.units:
            options = reversed(offered(ruleset, state, decision, side, 1))
            by_action = {(each.action, each.unit is None): each for each in options}
            found += [
                (state, side, option, ruleset.preview(state, side, option.text))
                for option in by_action.values()
            ]
    return found


def places(pieces, side):
    return {piece.id: (piece.block, piece.bases) for piece in pieces if piece.side is side}


def test_a_button_gives_no_chance_that_its_preview_does_not(ruleset):
    compared = 0
    for _, _, option, preview in offers(ruleset):
        chances = set(PERCENT.findall(option.label))
        assert chances <= set(PERCENT.findall(" ".join(preview.lines))), (option, preview.lines)
        compared += len(chances)
    assert compared


def test_an_order_with_no_dice_leaves_the_table_as_its_preview_drew_it(ruleset):
    moved = 0
    for state, side, option, preview in offers(ruleset):
        dice = CountedDice(0)
        after = ruleset.scene(ruleset.apply(state, side, option.text, dice).state, side)
        if dice.rolled:
            continue
        assert preview.scene.table == after.table, option
        ghosts = [ghost.piece for ghost in preview.scene.ghosts]
        drawn = places([*preview.scene.pieces, *ghosts], side)
        for id, place in places(after.pieces, side).items():
            # A charge or a flight is drawn where it will end, though it is made later.
            if option.action not in (Action.CHARGE, Action.FLEE):
                assert drawn[id] == place, (option, id)
        moved += len(ghosts)
    assert moved


def test_a_move_that_depends_on_dice_can_end_on_its_ghost(ruleset):
    checked = 0
    for state, side, option, preview in offers(ruleset):
        ghosts = places((ghost.piece for ghost in preview.scene.ghosts), side)
        if option.action is Action.MOVE and option.unit in ghosts:
            ends = (ruleset.apply(state, side, option.text, LooseDice(n)).state for n in range(200))
            blocks = (
                places(ruleset.scene(end, side).pieces, side).get(option.unit) for end in ends
            )
            assert ghosts[option.unit] in blocks or "charge" in option.text, option
            checked += 1
    assert checked


def certain_losses(ruleset, state, side, order):
    """The side's units that the order destroys before any die is rolled."""
    outcome = ruleset.apply(state, side, order, LooseDice(0))
    events = list(outcome.events)
    if ruleset.decision(state).reaction and (then := ruleset.proceed(outcome.state, LooseDice(0))):
        events += then.events
    certain = takewhile(lambda event: not isinstance(event, Roll), events)
    return [e.unit for e in certain if isinstance(e, Destroyed) and Side.of(e.unit) is side]


def test_a_certain_loss_is_on_the_button_and_in_the_preview(ruleset):
    for state, side, option, preview in offers(ruleset):
        for unit in certain_losses(ruleset, state, side, option.text):
            assert any(unit in line and "destroyed" in line for line in preview.lines), option
            assert "destroyed" in option.label or not option.unit, option


def test_passing_names_every_unit_that_gives_up_its_action(ruleset):
    named = 0
    for state, _, option, preview in offers(ruleset):
        decision = ruleset.decision(state)
        if option.action is Action.PASS and not option.unit and decision.moment.turn:
            words = set(re.findall(r"\w+", " ".join(preview.lines)))
            assert set(decision.units) <= words, (option, preview.lines)
            named += len(decision.units)
    assert named


def test_the_harm_that_a_shot_promises_is_what_it_does_on_average(ruleset):
    shots = [each for each in offers(ruleset) if each[2].action is Action.SHOOT and each[2].target]
    for state, side, option, _ in shots[:2]:
        promised = re.search(r"([0-9.]+) (wound|slain|hit|damage)", option.label)
        dice, total = LooseDice(1), 0
        for _ in range(TRIALS):
            events = ruleset.apply(state, side, option.text, dice).events
            hurt = [e for e in events if isinstance(e, Wounded) and e.unit == option.target]
            total += sum(e.slain if promised[2] == "slain" else e.wounds for e in hurt)
        assert total / TRIALS == pytest.approx(float(promised[1]), abs=0.2, rel=0.12), option
    assert shots


def middle(piece):
    places = [piece.block.point(base.right, base.ahead) for base in piece.bases]
    return [fmean(axis) for axis in zip(*places, strict=True)]


def length_of_move(ruleset, state, side, order):
    preview = ruleset.preview(state, side, order)
    start = next(piece for piece in preview.scene.pieces if piece.id == preview.unit)
    end = next((g.piece for g in preview.scene.ghosts if g.piece.id == preview.unit), start)
    return math.dist(middle(start), middle(end))


def test_further_lengthens_a_move_and_shorter_shortens_it_whichever_way_it_goes(ruleset):
    nudged = 0
    moves = [(s, side, o) for s, side, o, p in offers(ruleset) if p.can_nudge and o.unit]
    for state, side, option in [each for each in moves if each[2].action is Action.MOVE][:6]:
        x, y = next(
            p for p in ruleset.scene(state, side).pieces if p.id == option.unit
        ).block.centre
        goals = [f"to {x + dx:.1f},{y + dy:.1f}" for dx, dy in ((0, -3), (0, 3), (3, 0), (-2, -2))]
        for order in (option.text, *(f"{option.unit} {goal}" for goal in goals)):
            for nudge, sign in ((Nudge.FORWARD, 1), (Nudge.BACK, -1)):
                with suppress(Refusal):
                    result = ruleset.nudge(state, side, order, nudge)
                    before, after = (
                        length_of_move(ruleset, state, side, o) for o in (order, result)
                    )
                    assert sign * (after - before) > -0.01, (order, nudge, result)
                    nudged += 1
    assert nudged


SLIPS = re.compile(
    r"\([CFGKQW][0-9]{1,2}\)"  # A rule's number means nothing without its link.
    r"|(?<![0-9.,/−-])\b1 (?:hit|model|wound|stand|base|save|shot|point|unit|attack)s\b|\b1 dice"
    r"|\b([0-9]+) to \1\b|\b0 cm\b|`"
)


def test_reports_buttons_and_previews_are_in_good_english(ruleset):
    lines = [line for each in history(ruleset)[1] for line in report(each.outcome.events)]
    for state, _, option, preview in offers(ruleset):
        lines += [option.label, *preview.lines, ruleset.decision(state).prompt]
    assert [line for line in lines if SLIPS.search(line)] == []
