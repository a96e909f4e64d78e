"""A rule's questions, in a game that asks the shooter before a roll and the target after it."""

import random
from dataclasses import replace

import pytest

from rules.core.chance.events import Result
from rules.core.game.answers import Level
from rules.core.game.questions import Answer
from rules.core.game.standing_orders import ASK, StandingOrder
from rules.core.refusals import OutOfTurn, Refusal
from rules.core.sides import Side
from rules.play import adjusting, plan_text, plans
from rules.play.language import reading
from rules.play.plans import Plan
from tests.example_game.phases import Volley
from tests.example_game.ruleset import Volleys
from tests.support.game import Game, NoDice

AIM = StandingOrder("aim", "When shooting", {"high": "high", "low": "low", ASK: "ask me"}, "V3")
DUCK = StandingOrder(
    "duck", "When shot at", {"stand": "stand", "duck": "duck", ASK: "ask me"}, "V3"
)
PLAIN_ROLL = Volley.roll


class AskingVolleys(Volleys):
    standing_orders = (AIM, DUCK)


class Shootout(Game):
    ruleset = AskingVolleys()


def roll_with_questions(volley, referee):
    aims = {Answer("high", "Aim high"): "high", Answer("low", "Aim low"): "low"}
    referee.note(f"It aims {referee.ask(AIM, volley.unit, 'How does R1 aim?', aims)}.")
    PLAIN_ROLL(volley, referee)
    place = volley.target.stance
    ways = {Answer("stand", "Stand", (place,)): 0, Answer("duck", "Duck", (place.advanced(1),)): 1}
    if referee.ask(DUCK, volley.target, "Does B1 duck?", ways):
        referee.note(f"It ducks {referee.dice.roll()} inches.")


@pytest.fixture(autouse=True)
def _questions(monkeypatch):
    monkeypatch.setattr(Volley, "roll", roll_with_questions)


def shootout(**standing):
    places = {"R1": [10, 10], "R2": [20, 10], "B1": [10, 14]}
    units = ({"id": id, "entry": "Longbows", "at": at} for id, at in places.items())
    game = Shootout(*units, phase="shoot")
    sides = {"aim": "red", "duck": "blue"}
    game.state.standing = {f"{sides[topic]} {topic}": each for topic, each in standing.items()}
    return game


def reloaded(game):
    loaded = game.ruleset.load(game.ruleset.save(game.state))
    assert loaded == game.state
    return Shootout.at(loaded)


def test_play_goes_on_by_the_default_or_by_the_standing_order():
    assert "aims high" in shootout().play("R1 shoot B1").text
    game = shootout(aim="low", duck="duck").play("R1 shoot B1")
    assert "aims low" in game.text
    assert "ducks" in game.text
    assert not game.state.pause


def test_a_step_stops_at_each_question_and_tells_and_rolls_everything_once():
    game = shootout(aim=ASK, duck=ASK)
    models = game["B1"].models
    game.play("R1 shoot B1", dice=NoDice())
    assert (game.decision.sides, game.decision.prompt) == ((Side.RED,), "How does R1 aim?")
    assert game.decision.in_own_turn
    assert len(game.all("attack")) == 1

    game = reloaded(game).play("choose low", dice=[6])
    assert game.text.startswith("Red chooses for R1: Aim low.\nIt aims low.")
    assert (game.side, game["B1"].models, game.roll("hit").result) == (Side.BLUE, models - 1, 1)
    assert not game.decision.in_own_turn
    assert [option.label for option in game.options()] == ["1 · Stand", "2 · Duck"]
    assert [ghost.label for ghost in game.ruleset.scene(game.state, None).ghosts] == ["1", "2"]

    game = reloaded(game).play("choose 2", dice=[4])
    assert game.text.startswith("Blue chooses for B1: Duck.\nIt ducks 4 inches.")
    assert not game.all("roll")
    assert (game["B1"].models, game.state.pause, game.state.before_pause) == (
        models - 1,
        None,
        None,
    )


def test_a_standing_order_that_is_changed_at_a_question_holds_from_there_on():
    game = shootout(aim=ASK, duck=ASK).play("R1 shoot B1", "standing aim low")
    assert game.decision.prompt == "How does R1 aim?"
    game.play("choose high", "standing duck stand", "choose duck")
    assert "aims high" in game.text
    assert "ducks" in game.text
    assert game.state.standing == {"red aim": "low", "blue duck": "stand"}


def test_a_preview_asks_nothing_and_an_answers_preview_shows_its_place_alone():
    game = shootout(aim=ASK)
    assert not game.ruleset.dry_run(game.state, Side.RED, "R1 shoot B1").battle.pause
    preview = shootout(duck=ASK).play("R1 shoot B1").preview("choose duck")
    assert preview.lines == ("Does B1 duck?", "Duck.")
    assert [ghost.label for ghost in preview.scene.ghosts] == ["2"]


@pytest.mark.parametrize("order", ["pass", "R2 shoot B1", "choose", "choose 3", "choose not low"])
def test_nothing_but_an_answer_is_taken(order):
    shootout(aim=ASK).play("R1 shoot B1").refuses(order, "V3", "`choose high` or `choose low`")


def test_an_answer_needs_a_question_and_the_side_that_was_asked():
    shootout(aim=ASK).refuses("choose low", None, "no question")
    game = shootout(duck=ASK).play("R1 shoot B1")
    game.refuses("choose duck", None, "waiting for Blue", side=Side.RED)


@pytest.mark.parametrize("text", ["low", "2", "Choose 2.", "aim low", "R1 choose LOW", "R1 low"])
def test_an_answer_is_read_by_its_word_its_number_or_its_label(text):
    game = shootout(aim=ASK).play("R1 shoot B1")
    assert reading.read(game.ruleset, game.state, Side.RED, text) == reading.Reading("choose low")


@pytest.mark.parametrize("text", ["the low one", "I aim it low", "choose to aim R1 low, please"])
def test_an_answer_in_a_players_own_words_waits_to_be_confirmed(text):
    game = shootout(aim=ASK).play("R1 shoot B1")
    read = reading.read(game.ruleset, game.state, Side.RED, text)
    assert read == reading.Reading("choose low", inferred=True)


def test_a_questions_board_shows_the_units_that_it_names():
    game = shootout(duck=ASK).play("R1 shoot B1")
    pause = game.state.pause
    game.state.pause = replace(pause, question=replace(pause.question, text="R1 aims. Duck?"))
    focus = game.ruleset.scene(game.state, None).focus
    shown = [id for id in ("R1", "R2") if game[id].stance.corners[0] in focus]
    assert shown == ["R1"]


def test_a_standing_order_can_be_typed_as_its_menu_words_it():
    assert shootout().play("standing aim Ask me").state.standing == {"red aim": ASK}


@pytest.mark.parametrize("text", ["don't aim low", "aim", "the one", "low or high", "R2 low"])
def test_other_words_bring_back_the_answers_and_are_not_guessed_at(text):
    game = shootout(aim=ASK).play("R1 shoot B1")
    with pytest.raises(Refusal) as refused:
        reading.read(game.ruleset, game.state, Side.RED, text)
    assert refused.value.offers == ("choose high", "choose low")


def test_a_deadline_and_the_computer_give_the_default():
    game = shootout(aim=ASK).play("R1 shoot B1")
    advice = game.ruleset.advise(game.state, Side.RED, Level.NORMAL, random.Random(1))
    assert str(game.ruleset.late_order(game.state, Side.RED)) == str(advice) == "choose high"


def test_a_plan_can_be_made_at_a_question_and_waits_for_the_answer():
    game = shootout(aim=ASK).play("R1 shoot B1")
    plan = plan_text.extend(game.ruleset, game.state, Side.RED, Plan(), "R2 shoot B1")
    assert plans.follow(game.ruleset, game.state, game.decision, Side.RED, plan) == (None, plan)
    game.play("choose low")
    order, _ = plans.follow(game.ruleset, game.state, game.decision, Side.RED, plan)
    assert order == "R2 shoot B1"


def test_a_battle_can_be_conceded_at_a_question_but_not_adjusted():
    game = shootout(aim=ASK).play("R1 shoot B1")
    with pytest.raises(OutOfTurn, match="once Red has answered"):
        adjusting.adjust(game.ruleset, game.state, "remove B1")
    ended = game.ruleset.end(game.state, Result(winner=Side.BLUE, reason="Red concedes")).state
    assert (ended.pause, game.ruleset.decision(ended)) == (None, None)


@pytest.mark.parametrize("change", [{"faces": ()}, {"order": (Side.RED, "R1 shoot R2")}])
def test_a_step_that_no_longer_goes_the_same_way_is_taken_back_with_no_dice_rolled(change):
    game = shootout(duck=ASK)
    before = game.state
    pause = game.play("R1 shoot B1").state.pause
    game.state.pause = replace(pause, progress=replace(pause.progress, **change))
    assert game.play("choose duck", dice=NoDice()).state == before
    assert "The rules have changed" in game.text
