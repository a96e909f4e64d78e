"""A stretch of play told as a story."""

import random

from bot.messages.text import MARKDOWN
from rules.core.chance.dice import LooseDice
from rules.core.chance.events import (
    Attacked,
    Declared,
    Destroyed,
    FightScored,
    Moved,
    Note,
    PhaseBegan,
    Roll,
    Wounded,
)
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.play.report import PLAIN, roll_line
from rules.play.self_play import random_player, random_setup
from rules.play.story.headlines import headlines
from rules.play.story.passages import Activation, passages
from rules.play.story.telling import Story
from rules.registry import FLAGSHIP
from tests.support.club import APART

UNITS = FLAGSHIP.position({"unit": APART}).units


def phase(name):
    return PhaseBegan(turn=1, phase=name, text=name)


def moves(unit, how="move"):
    return Moved(unit=unit, how=how, to=Point(0, 0), facing=0, text=f"{unit} Infantry: {how}.")


def holds(unit):
    return Declared(action="hold", unit=unit, text=f"{unit} Infantry holds.")


def attacks(unit, target, how):
    text = f"{unit} Infantry attacks {target} Infantry"
    return [
        Attacked(unit=unit, target=target, how=how, text=text),
        Roll(unit=unit, purpose="hit", dice=(6, 1), target=4, result=1, text="1 hit"),
        Wounded(unit=target, wounds=1, slain=1, text=f"{target} Infantry: 1 slain."),
    ]


def fight(unit, target):
    scores = {Side.RED: 1, Side.BLUE: 0}
    verdict = FightScored(units=(unit, target), scores=scores, winner=Side.RED, text="Won\nSums")
    return [*attacks(unit, target, "melee"), verdict]


def told(*activations, room=0, **how):
    story = Story([Activation(events) for events in activations], UNITS, phase("Moving"))
    return story.told(PLAIN, room, **how)


def test_each_action_has_a_line_under_its_phase_and_holds_share_one():
    passes = Declared(action="pass", text="Red passes.")
    assert told(
        [holds("B2")],
        [moves("R1"), *attacks("R1", "B1", "shot")],
        [holds("R2"), phase("Idling")],
        [passes, phase("Resting")],
        [moves("B1"), phase("Next")],
    ) == [
        "Moving\nR1 Infantry: move, then attacks B1 Infantry → 1 hit. B1: 1 slain.",
        "R2 and B2 hold.",
        "\nResting\nB1 Infantry: move.",
    ]
    assert told([passes, phase("Next")]) == ["Moving\nRed passes."]


def test_each_fight_is_one_paragraph_with_its_heading_and_its_aftermath():
    events = [*fight("R1", "B1"), moves("B1", "flight"), *fight("R2", "B2"), Note(text="Dusk.")]
    assert told(events) == [
        "Moving\nR1 Infantry against B1 Infantry\nR1 strikes B1. B1: 1 slain.\nWon\nB1: flight.",
        "\nR2 Infantry against B2 Infantry\nR2 strikes B2. B2: 1 slain.\nWon",
        "\nDusk.",
    ]


def test_fights_that_are_not_scored_are_told_apart_by_their_units():
    blows = [("R1", "B1"), ("B1", "R1"), ("R2", "B2")]
    first, second = told([event for pair in blows for event in attacks(*pair, "melee")])
    assert first.endswith(
        "R1 Infantry against B1 Infantry\nR1 strikes B1. B1: 1 slain.\nB1 strikes R1. R1: 1 slain."
    )
    assert "R2 Infantry against B2 Infantry" in second


def test_a_fight_is_told_whole_though_blows_elsewhere_fall_between_its_own():
    blows = [("R1", "B1"), ("R2", "B2"), ("B1", "R1")]
    assert told([event for pair in blows for event in attacks(*pair, "melee")]) == [
        "Moving\nR1 Infantry against B1 Infantry\n"
        "R1 strikes B1. B1: 1 slain.\nB1 strikes R1. R1: 1 slain.",
        "\nR2 Infantry against B2 Infantry\nR2 strikes B2. B2: 1 slain.",
    ]


def test_a_blow_that_links_two_fights_makes_them_one():
    blows = [("R1", "B1"), ("R2", "B2"), ("B2", "R1")]
    (whole,) = told([event for pair in blows for event in attacks(*pair, "melee")])
    assert whole.endswith(
        "R1 strikes B1. B1: 1 slain.\nR2 strikes B2. B2: 1 slain.\nB2 strikes R1. R1: 1 slain."
    )


def rounds(unit, target):
    first, second = (Note(text=f"Round {n}: {unit} against {target}.") for n in (1, 2))
    return [first, *fight(unit, target)], [moves(unit, "pursuit")], [second, *fight(unit, target)]


def test_the_rounds_of_one_fight_share_its_heading_though_each_is_an_order():
    assert told(*rounds("R1", "B1"), fight("R2", "B2")) == [
        "Moving\nRound 1: R1 Infantry against B1 Infantry\nR1 strikes B1. B1: 1 slain.\nWon\n"
        "R1 Infantry: pursuit.\n(Round 2: R1 against B1)\nR1 strikes B1. B1: 1 slain.\nWon",
        "\nR2 Infantry against B2 Infantry\nR2 strikes B2. B2: 1 slain.\nWon",
    ]


def test_a_fight_is_won_once_in_a_phase_however_many_rounds_it_has():
    orders = [*rounds("R1", "B1"), fight("R1", "B2"), [phase("Later")], fight("R1", "B2")]
    assert headlines([*map(Activation, orders)], UNITS, PLAIN) == ["Fights won: Red 3"]


def test_a_question_does_not_split_a_fight_or_say_that_its_blows_did_nothing():
    blow, roll, *after = fight("R1", "B1")
    answer = Declared(action="answer", unit="B1", text="Blue chooses.")
    heading = "Moving\nR1 Infantry against B1 Infantry"
    assert told([blow, roll]) == [f"{heading}\nR1 attacks B1 → 1 hit."]
    assert told([blow, roll], [answer, *after]) == [
        f"{heading}\nR1 strikes B1. Blue chooses. B1: 1 slain.\nWon"
    ]
    assert "Sums" in told([answer, *after], room=999)[-1]


def test_a_roll_is_not_told_as_part_of_another_unit_s_move():
    roll = Roll(unit="B1", purpose="fall back", dice=(3,), result=3, text="3 cm")
    assert told([moves("R1", "fall back"), roll]) == [
        "Moving\nR1 Infantry: fall back.",
        "B1 rolls (fall back) → 3 cm.",
    ]


def test_the_newest_dice_are_shown_while_there_is_room():
    shots = attacks("R1", "B1", "shot"), attacks("R2", "B2", "shot")
    full = len("\n".join(told(*shots, room=9999)))
    shown = [
        ["hit 4+: 6 · 1" in each for each in told(*shots, room=n)] for n in (0, full - 1, full)
    ]
    assert shown == [[False, False], [False, True], [True, True]]


def test_one_blank_line_ends_each_quote_of_dice():
    orders = attacks("B2", "R2", "shot")[:2], fight("R1", "B1"), [moves("B2")]
    text = "\n".join(Story([*map(Activation, orders)], UNITS, None).told(MARKDOWN, 9999))
    assert [line[:1] for line in text.splitlines()] == [*"🔵>", "", *"⚔R>", "", *"B*>", "", "🔵"]


def test_a_fight_keeps_its_dice_before_a_newer_shot_does():
    events = fight("R1", "B1"), attacks("B2", "R2", "shot")
    shown = told(*events, room=len("\n".join(told(*events, room=9999))) - 1)
    assert ["hit 4+: 6 · 1" in each for each in shown] == [True, False]


def test_a_blow_that_hurts_nobody_is_told_even_without_its_dice():
    blow, roll, _ = attacks("R1", "B1", "melee")
    (whole,) = told([blow, roll, roll, *attacks("B1", "R1", "melee")])
    assert whole.endswith("\nR1 attacks B1 → 1 hit.\nB1 strikes R1. R1: 1 slain.")


def test_each_harm_follows_all_who_struck_its_unit_and_blows_in_vain_share_a_sentence():
    (one, roll, harm), (other, _, _) = attacks("R1", "B1", "melee"), attacks("R2", "B1", "melee")
    back, *_, verdict = fight("B1", "R1")
    caught = Destroyed(unit="R1", models=1, text="R1 is caught.")
    (whole,) = told([one, roll, back, roll, other, roll, back, roll, harm, verdict, caught])
    assert whole.splitlines()[2:] == [
        "B1 strikes R1 in vain.",
        "R1 and R2 strike B1. B1: 1 slain.",
        "Won",
        "R1 is caught.",
    ]


def test_winners_that_stay_for_one_reason_share_it():
    *blows, verdict = fight("R1", "B1")
    second = attacks("R2", "B1", "melee")
    (whole,) = told([*blows, *second, verdict, holds("R1"), holds("R2")])
    assert whole.endswith("Won\nR1 holds. The same goes for R2.")


def test_units_that_go_on_at_half_pace_share_a_sentence():
    order = Declared(action="order", unit="R1", text="R1 and R2 are not obeyed.")
    events = [order, moves("R1", "half pace"), moves("R2", "half pace")]
    assert told(events) == ["Moving\nR1 and R2 are not obeyed. R1 and R2 go on at half pace."]


def test_plain_moves_are_folded_only_on_request():
    activations = [moves("R1")], [moves("R2")], [moves("B1", "charge")]
    assert len(told(*activations)) == 3
    assert told(*activations, fold_moves=True) == [
        "Moving\nR1 and R2 move.",
        "B1 Infantry: charge.",
    ]


def test_a_move_is_told_without_its_destination_and_a_group_moves_as_one():
    far = moves("R1").model_copy(update={"text": "R1 moves 20 cm to 110.6,81.5, facing 184°."})
    assert told([far]) == ["Moving\nR1 moves 20 cm."]
    order = Declared(action="order", unit="R1", text="The general orders R1 and R2.")
    assert told([order, far, moves("R2")]) == [
        "Moving\nThe general orders R1 and R2. R1 and R2 move."
    ]


def test_the_headlines_leave_out_what_is_secret_undone_or_mended():
    def falls(unit, **more):
        return Destroyed(unit=unit, models=1, text="", **more)

    activations = [
        Activation([*fight("R1", "B1"), moves("B1", "flight"), falls("B1"), moves("B2", "flight")]),
        Activation([moves("R2", "flight"), moves("R2", "rally"), falls("R2", secret=True)]),
        Activation([*fight("R2", "B2"), falls("R1")], undone=True),
    ]
    assert headlines(activations, UNITS, PLAIN) == [
        "Lost: B1 Infantry",
        "Fleeing: B2 Infantry",
        "Fights won: Red 1",
    ]


def test_what_was_taken_back_is_struck_out():
    story = Story([Activation([moves("R1"), phase("Next")], undone=True)], UNITS, None)
    assert story.told(MARKDOWN, 0) == ["~~🟥 R1 Infantry: move.~~"]


def test_no_public_event_or_die_is_dropped_in_any_game_and_the_scores_add_up(ruleset):
    luck, dice = random.Random(1), LooseDice(1)
    state = ruleset.start(random_setup(ruleset, min(ruleset.armoury().sizes), luck)).state
    while (decision := ruleset.decision(state)) and decision.moment.turn < 3:
        side = decision.sides[0]
        outcome = ruleset.play(state, side, str(random_player(ruleset, state, side, luck)), dice)
        state, activation = outcome.state, Activation(outcome.events)
        kept = [each.event for p in passages(activation, state.units) for each in p.sentences]
        assert all(e in kept for e in activation.public if e.event not in ("roll", "phase", "end"))
        text = "\n".join(Story([activation], state.units, None).told(PLAIN, 10**6))
        assert all(roll_line(e, PLAIN) in text for e in activation.public if isinstance(e, Roll))
        assert not any(event.text in text for event in outcome.events if event.secret)
        for side in Side:
            if parts := ruleset.views.score_parts(state, side):
                assert abs(sum(parts.values()) - ruleset.views.score(state, side)) < 1e-6
